"""What chapters/10-bias-variance.md shows."""
