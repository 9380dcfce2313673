"""Finding the lines that a person would write between a claim and its grounds. The kernel then checks each of them."""
