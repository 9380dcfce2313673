"""LaTeX, Markdown and notebooks to steps. Each name loads on first use, so that listing files reads no grammar."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
