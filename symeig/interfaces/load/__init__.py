"""From the paths that a user names to checked derivations: finding the files, and running or reading each."""
