"""Re z, Im z, z̄ and Aᴴ."""

from symeig.core.building import IMAGINARY_UNIT, identity
from symeig.core.formulas import eq
from symeig.notation.page import Box, Level
from symeig.notation.tables import FROM_SYMPY, LAYOUTS, OF_EXPLICIT, TO_SYMPY, in_sympy, written_as
from symeig.notation.tree import Command, Text
from symeig.operators.complex_parts.meaning import conj

written_as("re", "Re", "any")
written_as("im", "Im", "any")
LAYOUTS.add(
    conj=lambda layout, z: Box((Command(r"\overline", (layout.box(z).row,)),), Level.CLOSED),
    adjoint=lambda layout, z: layout.box(z).raised((Command(r"\mathsf", (("H",),)),)),
    hermitian=lambda layout, A: Box((*layout.box(A).row, Text(" is Hermitian")), Level.RELATION),
    unitary=lambda layout, A: Box((*layout.box(A).row, Text(" is unitary")), Level.RELATION),
)
in_sympy("re", "re")
in_sympy("im", "im")
FROM_SYMPY.add(conjugate=conj, Adjoint=lambda z: z.H, ImaginaryUnit=lambda: IMAGINARY_UNIT)
TO_SYMPY.add(
    hermitian=lambda write, A: write(eq(A.H, A)),
    unitary=lambda write, A: write(eq(A.H @ A, identity(A.rows))),
    conj=lambda write, z: write.by_class("conjugate", z) if z.is_scalar else write(z.H.T),
    adjoint=lambda write, z: write.by_class("conjugate" if z.is_scalar else "Adjoint", z),
)
OF_EXPLICIT.add(re=lambda sympy, Z: Z.applyfunc(sympy.re), im=lambda sympy, Z: Z.applyfunc(sympy.im))
