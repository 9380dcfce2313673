"""Integrals over the whole space, and between two ends."""
