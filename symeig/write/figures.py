"""Drawing a derivation's figures, to the same bytes every time."""

import re
from io import BytesIO
from typing import Any

from symeig.write.examples import blaming
from symeig.write.outline import Picture

_STYLE: dict[str, Any] = {
    "font.family": "serif",
    "font.serif": ["STIXGeneral"],
    "font.size": 10,
    "mathtext.fontset": "cm",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "symeig",
}
_UNDATED = {"pdf": {"CreationDate": None}, "svg": dict.fromkeys(("Date", "Creator", "Format", "Type"))}


def drawn(picture: Picture, form: str) -> bytes:
    """The picture as a "pdf" or "svg" file."""
    from matplotlib import style
    from matplotlib.figure import Figure

    buffer = BytesIO()
    with style.context(["default", _STYLE]), blaming("the figure cannot be drawn", picture.figure.place):
        figure = Figure(figsize=(6.2, 2.8), layout="constrained")
        picture.figure.draw(figure)
        figure.savefig(buffer, format=form, metadata=_UNDATED[form])
    return buffer.getvalue()


def inline_svg(picture: Picture) -> str:
    """The picture as an element whose ids clash with no other picture's."""
    text = drawn(picture, "svg").decode()
    element = re.sub(r"<style.*?</style>|<!--.*?-->", "", text[text.index("<svg") :], flags=re.DOTALL)
    return re.sub(r'( id="|href="#|url\(#)', rf"\1figure{picture.number}-", element)
