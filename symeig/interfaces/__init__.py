"""The ways in: Python functions that take any spelling of a claim, the command line, pytest and the REPL."""
