"""Ways to prove a goal. `goals` chooses among them."""
