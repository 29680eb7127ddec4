"""What chapters/08-normal-equation.md shows."""
