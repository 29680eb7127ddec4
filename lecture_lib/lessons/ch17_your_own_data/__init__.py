"""What chapters/17-your-own-data.md shows."""
