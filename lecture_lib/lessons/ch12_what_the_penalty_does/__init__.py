"""What chapters/12-what-the-penalty-does.md shows."""
