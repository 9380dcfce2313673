"""Integrals over the whole space."""
