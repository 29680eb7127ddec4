"""What chapters/06-multiple-regression.md shows."""
