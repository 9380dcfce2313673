"""Products, maxima and minima over the range of an index."""
