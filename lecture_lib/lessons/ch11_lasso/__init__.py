"""What chapters/11-lasso.md shows."""
