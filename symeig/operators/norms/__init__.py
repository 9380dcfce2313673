"""The norms beyond the Euclidean one, and singular values."""
