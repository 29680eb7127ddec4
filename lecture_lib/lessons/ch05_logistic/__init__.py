"""What chapters/05-logistic.md shows."""
