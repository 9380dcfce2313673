"""Infinite series and factorials, and sums that are triangular or run backwards."""
