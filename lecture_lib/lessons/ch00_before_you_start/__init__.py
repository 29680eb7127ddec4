"""What chapters/00-before-you-start.md shows."""
