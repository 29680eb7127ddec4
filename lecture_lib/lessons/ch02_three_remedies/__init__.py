"""What chapters/02-three-remedies.md shows."""
