"""What is done to matrices entry by entry."""
