"""What chapters/07-vectorization.md shows."""
