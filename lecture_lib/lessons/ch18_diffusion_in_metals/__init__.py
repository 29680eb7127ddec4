"""What chapters/18-diffusion-in-metals.md shows."""
