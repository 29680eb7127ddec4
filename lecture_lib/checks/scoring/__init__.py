"""What a wrong answer earns."""
