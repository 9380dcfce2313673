"""Real and imaginary parts, and conjugates."""
