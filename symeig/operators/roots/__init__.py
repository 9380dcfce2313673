"""Square roots, and what is defined by them: norms and absolute values."""
