"""What chapters/15-materials-and-spectra.md shows."""
