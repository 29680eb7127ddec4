"""Slides: the Markdown in slides/, filled from the chapters and presented by reveal.js."""
