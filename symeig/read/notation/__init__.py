"""A formula as it is written: its tokens, its chains of relations, and the tree of each side."""
