"""What chapters/04-shrink-then-update.md shows."""
