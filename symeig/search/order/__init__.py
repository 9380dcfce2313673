"""Certificates for inequalities, from signs and sums of squares."""
