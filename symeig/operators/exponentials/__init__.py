"""Exponentials, logarithms, and powers whose exponent is no fixed whole number."""
