"""Speed, measured against SymPy and against the cost of importing it."""
