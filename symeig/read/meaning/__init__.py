"""From trees to terms. Declarations and shapes settle what the notation leaves open."""
