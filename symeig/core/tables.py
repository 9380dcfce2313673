"""Tables, which an engine owns and the families of operators fill.

Each engine calls `load_families` when it has loaded. That imports one file of each family, and closes its tables.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NoReturn, TypeVar

import symeig

V = TypeVar("V")

_FAMILIES = Path(__file__).parents[1] / "operators"
_open: dict[str, list[object]] = {}


class Table(dict[str, V]):
    """What one engine knows of each operator. `concern` names the file of a family that may add to it."""

    def __init__(self, concern: str) -> None:
        self._concern = concern
        _open.setdefault(concern, []).append(self)

    def add(self, **entries: V) -> None:
        if not any(table is self for table in _open.get(self._concern, ())) or entries.keys() & self.keys():
            self._refuse()
        super().update(entries)

    def of(self, names: str) -> Callable[[V], V]:
        """Enter one value, often a decorated function, under each of these names."""

        def enter(value: V) -> V:
            self.add(**dict.fromkeys(names.split(), value))
            return value

        return enter

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("each entry of a table is made once, while symeig loads")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


def load_families(concern: str) -> None:
    for file in sorted(_FAMILIES.glob(f"*/{concern}.py")):
        import_module(f"symeig.operators.{file.parent.name}.{concern}")
    del _open[concern]


@cache
def hook(name: str) -> Callable[[object], Any]:
    """What the package's top has bound to this name. It loads on first use."""
    function: Callable[[object], Any] = resolve_name(vars(symeig)["_HOOKS"][name])
    return function
