"""Complex matrices: their parts and conjugates, and two ways to prove of them what is proved of real ones."""
