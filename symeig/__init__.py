"""A proof checker for everyday matrix mathematics. Start with `help(symeig.prove)` and `help(symeig.Derivation)`."""

import lazy_loader

# The names are listed in __init__.pyi. Each loads on first use, so the command line and pytest start at once.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
