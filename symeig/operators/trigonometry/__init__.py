"""Circular and hyperbolic functions, and π."""
