"""The derivations that ship with symeig, one topic a module."""
