"""Ways to prove a goal. Each enters itself in `TACTICS`, from which the scheduler chooses."""
