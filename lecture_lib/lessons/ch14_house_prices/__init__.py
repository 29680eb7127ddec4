"""What chapters/14-house-prices.md shows."""
