"""A ⊙ B."""

from functools import reduce

from symeig.core.building import hadamard
from symeig.notation.tables import FROM_SYMPY, LAYOUTS, TO_SYMPY

LAYOUTS.add(hadamard=lambda layout, a, b: layout.infix(r"\odot", a, b))
FROM_SYMPY.add(HadamardProduct=lambda *factors: reduce(hadamard, factors))
TO_SYMPY.add(hadamard=lambda write, a, b: write.by_class("Mul" if a.is_scalar else "HadamardProduct", a, b))
