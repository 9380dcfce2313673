"""A proof checker for everyday matrix mathematics. Start with `help(symeig.prove)` and `help(symeig.Derivation)`."""

import gc

import lazy_loader

# The names are listed in __init__.pyi. Each loads on first use, so the command line and pytest start at once.
_load, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def __getattr__(name: str) -> object:
    """Loading makes no garbage, and with SymPy in memory the collector would take as long as the rest."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return _load(name)
    finally:
        if was_enabled:
            gc.enable()


# Python asks a term or a verdict for its own repr, which is the work of a higher layer. The two are joined here, at
# the top, so that no layer imports one above it. See `core.tables.hook`.
_HOOKS = {
    "term as text": "symeig.notation:unicode",
    "term as LaTeX": "symeig.notation:latex",
    "term as SymPy": "symeig.notation.sympy_out:to_sympy",
    "SymPy as term": "symeig.notation.sympy_in:from_sympy",
    "LaTeX as terms": "symeig.interfaces.arguments:in_derivation",
    "worked proof as text": "symeig.write.board:worked_text",
    "verdict as text": "symeig.write.terminal:verdict_text",
    "verdict as LaTeX": "symeig.write.notebook:verdict_latex",
    "step explained": "symeig.write.terminal:explanation",
    "derivation as text": "symeig.write.terminal:derivation_text",
    "derivation as LaTeX": "symeig.write.latex:fragment",
    "derivation as HTML": "symeig.write.notebook:derivation_html",
}
