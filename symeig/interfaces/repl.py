"""IPython with the API, some symbols and the shipped derivations at hand."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

from IPython.terminal.ipapp import TerminalIPythonApp
from traitlets.config import Config

import symeig
from symeig.interfaces.load.finding import SHIPPED_PACKAGE, shipped
from symeig.write.terminal import printable

_PUBLIC: list[str] = vars(symeig)["__all__"]
BANNER = """\
symeig: every step proved for all sizes, or refuted by a small example.
Symbols: sizes m, n; n×n A, B, C, I; m×n X; n-vectors x, v, w; m-vector y; scalars c, t; indices i, j.
Derivations: pca, springs, rayleigh_quotient and the rest of `derivations`.
Help: help(prove), help(Derivation). Ctrl-C stops a search, and Ctrl-D leaves.
Try: prove(eq((A @ B).T, A.T @ B.T))
"""


class _Shipped:
    """A shipped derivation with the names of its module, which is imported, and so proved, on first use."""

    def __init__(self, name: str) -> None:
        self._name = name

    @property
    def _module(self) -> ModuleType:
        return import_module(f"{SHIPPED_PACKAGE}.{self._name}")

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # IPython probes for these, which must not start the proofs
            raise AttributeError(name)
        return getattr(self._module if hasattr(self._module, name) else self._module.derivation, name)

    def __dir__(self) -> list[str]:
        return [name for name in (*vars(self._module), *dir(self._module.derivation)) if name not in _PUBLIC]

    def __repr__(self) -> str:
        return repr(self._module.derivation)


def _namespace() -> dict[str, Any]:
    m, n = symeig.sizes("m n")
    symbols = [
        m,
        n,
        *(symeig.matrix(name, n, n) for name in "ABC"),
        symeig.matrix("X", m, n),
        *(symeig.vector(name, n) for name in "xvw"),
        symeig.vector("y", m),
        *map(symeig.scalar, "ct"),
        *(symeig.index(name, n) for name in "ij"),
    ]
    return {
        **{name: getattr(symeig, name) for name in _PUBLIC},
        **{symbol.name: symbol for symbol in symbols},
        **{name: _Shipped(name) for name in shipped()},
        "I": symeig.identity(n),
        "derivations": list(shipped()),
        "symeig": symeig,
    }


def _in_a_sentence(shell: Any, kind: type, error: BaseException, traceback: object, tb_offset: object = None) -> None:
    """A traceback through symeig's internals would only bury the cause."""
    interrupted = isinstance(error, KeyboardInterrupt)
    print("\ninterrupted" if interrupted else f"{kind.__name__}: {printable(str(error))}")


def start() -> None:
    """Run until the input ends."""
    config = Config()
    config.TerminalInteractiveShell.banner1 = BANNER
    config.TerminalInteractiveShell.confirm_exit = False
    config.TerminalInteractiveShell.enable_tip = False
    if not sys.stdin.isatty():
        config.HistoryManager.enabled = False
        config.TerminalInteractiveShell.colors = "nocolor"
        config.TerminalInteractiveShell.term_title = False
    application: Any = TerminalIPythonApp.instance(config=config, user_ns=_namespace())
    application.initialize([])
    application.shell.set_custom_exc((symeig.SymeigError, KeyboardInterrupt), _in_a_sentence)
    application.start()
