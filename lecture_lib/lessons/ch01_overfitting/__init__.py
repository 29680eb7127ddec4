"""What chapters/01-overfitting.md shows."""
