"""What sort of thing each name is, from the prose, from how its section uses it, and last from convention."""
