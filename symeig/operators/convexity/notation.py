"""f is convex."""

from symeig.core.term import Term
from symeig.notation.layout import Layout
from symeig.notation.page import Box, Level
from symeig.notation.tables import LAYOUTS
from symeig.notation.tree import Text, bracketed


@LAYOUTS.of("convex")
def _convex(layout: Layout, variable: Term, body: Term) -> Box:
    name, call = layout.box(variable).row, layout.box(body)
    if body.op in ("named", "apply") and call.arguments == bracketed(name):
        return Box((*call.head, Text(" is convex")), Level.RELATION)
    return Box((*call.row, Text(" is convex in "), *name), Level.RELATION)
