"""Re z, Im z, z̄ and Aᴴ."""

from symeig.core.building import IMAGINARY_UNIT
from symeig.notation.page import Box, Level
from symeig.notation.tables import FROM_SYMPY, LAYOUTS, TO_SYMPY, in_sympy, written_as
from symeig.notation.tree import Command
from symeig.operators.complex_parts.meaning import conj

written_as("re", "Re", "any")
written_as("im", "Im", "any")
LAYOUTS.add(
    conj=lambda layout, z: Box((Command(r"\overline", (layout.box(z).row,)),), Level.CLOSED),
    adjoint=lambda layout, z: layout.box(z).raised((Command(r"\mathsf", (("H",),)),)),
)
in_sympy("re", "re")
in_sympy("im", "im")
FROM_SYMPY.add(conjugate=conj, Adjoint=lambda z: z.H, ImaginaryUnit=lambda: IMAGINARY_UNIT)
TO_SYMPY.add(
    conj=lambda write, z: write.by_class("conjugate", z) if z.is_scalar else write(z.H.T),
    adjoint=lambda write, z: write.by_class("conjugate" if z.is_scalar else "Adjoint", z),
)
