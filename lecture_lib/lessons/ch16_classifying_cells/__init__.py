"""What chapters/16-classifying-cells.md shows."""
