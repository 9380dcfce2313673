"""Equations as rewriting rules on normal forms, and their completion."""
