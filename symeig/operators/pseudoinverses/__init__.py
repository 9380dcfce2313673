"""The Moore–Penrose pseudoinverse, and through it the rank."""
