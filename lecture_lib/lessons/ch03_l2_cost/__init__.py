"""What chapters/03-l2-cost.md shows."""
