"""Accurate, fast linear algebra behind `fit`. Start with `ridge`; docs/solvers.md has the map."""
