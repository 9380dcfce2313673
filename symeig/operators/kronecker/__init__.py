"""Kronecker products, and matrices as columns."""
