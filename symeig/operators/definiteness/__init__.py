"""What the search knows of semidefinite matrices, by way of their roots."""
