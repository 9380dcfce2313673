"""Eigenvalues."""
