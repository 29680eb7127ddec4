"""What chapters/09-choosing-lambda.md shows."""
