"""Name the mistakes of a function, from what was seen of it. `diagnose` gives the order."""
