"""Determinants, and through them invertibility."""
