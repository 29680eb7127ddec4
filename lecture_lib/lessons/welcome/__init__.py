"""What index.md shows."""
