"""What chapters/13-more-features-than-examples.md shows."""
