"""What chapters/19-a-small-network.md shows."""
