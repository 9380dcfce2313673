"""Gaussian random vectors, and their density."""
