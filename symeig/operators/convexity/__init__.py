"""Convex functions."""
