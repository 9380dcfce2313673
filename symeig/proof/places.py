"""Where in the author's own file a call was made."""

import linecache
import sys
from itertools import islice
from pathlib import Path
from types import FrameType

from symeig.proof.entries import Place

_OURS = (str(Path(__file__).parent), str(Path(__file__).parents[1] / "interfaces" / "results.py"))


def caller() -> Place:
    frame: FrameType = sys._getframe(1)
    while frame.f_code.co_filename.startswith(_OURS) and frame.f_back:
        frame = frame.f_back
    file = frame.f_code.co_filename
    line, _, offset, _ = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    text = linecache.getline(file, line or frame.f_lineno)
    column = len(text.encode()[: offset or 0].decode(errors="ignore")) + 1  # Python counts columns in bytes
    return Place(file, line or frame.f_lineno, column)
