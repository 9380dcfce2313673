"""A worked proof as text, laid out as on a blackboard."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from textwrap import fill

from click import style, unstyle
from wcwidth import wcswidth

from symeig.notation.as_unicode import as_unicode
from symeig.notation.choices import Notation
from symeig.notation.page import Page
from symeig.proof.entries import Prose, Role, Step
from symeig.proof.worked import Worked
from symeig.write.composing import sides
from symeig.write.phrases import plain, prose
from symeig.write.terminal import printable, verdict_text

_WIDTH, _WIDEST_ALIGNED = 100, 64  # columns: of a sentence, and of a formula after which reasons line up
_WIDEST_LEAD = 10
_LEAD_INS = {Role.HYPOTHESIS: "given ", Role.SUPPOSITION: "suppose ", Role.DEFINITION: "define "}


def _rows(chain: Sequence[Step], page: Page) -> Iterator[tuple[str, str]]:
    """The formulas of a step or a chain, each with its reason. A long first term has a line to itself."""
    indent, margin = "  " + "│ " * len(chain[0].within), ""
    for step in chain:
        if step.claim is not None:
            left, right = (printable(as_unicode(row)).strip() for row in sides(step.claim, page))
            right = f"{right[0]} {right[1:].lstrip()}" if left else right
            if step is chain[0] and len(chain) > 1 and wcswidth(left) > _WIDEST_LEAD:
                yield f"{indent}  {left}", ""
            elif step is chain[0]:
                margin = _LEAD_INS.get(step.role, "") + f"{left} " * bool(left)
            yield indent + margin + right, plain(prose(step.reason))
            margin = " " * wcswidth(margin)


def _aligned(rows: Sequence[tuple[str, str]]) -> Iterator[str]:
    column = max((width for formula, _ in rows if (width := wcswidth(formula)) <= _WIDEST_ALIGNED), default=0)
    for formula, reason in rows:
        gap = " " * (max(column - wcswidth(formula), 0) + 4)
        yield formula + (gap + style(reason, dim=True) if reason else "")


def worked_text(proof: Worked, colour: bool = False) -> str:
    """The verdict, and beneath it the working."""
    steps = proof.written_steps
    head, *notes = verdict_text(proof.verdict, colour=True).split("\n")
    lines, rows = [], list[tuple[str, str]]()
    page = Page([step.claim for step in steps if step.claim is not None], Notation())
    for place, entry in enumerate(proof.entries if proof and (proof.step.reason or proof.step.links) else ()):
        if isinstance(entry, Step) and not entry.continues:
            rows += _rows([entry, *takewhile(lambda step: step.continues, steps[steps.index(entry) + 1 :])], page)
        elif isinstance(entry, Prose) and entry is not proof.announcement:
            later = (step for step in proof.entries[place:] if isinstance(step, Step))
            indent = "  " + "│ " * len(next(later, proof.step).within)
            lines += [
                *_aligned(rows),
                fill(plain(prose(entry.text)), _WIDTH, initial_indent=indent, subsequent_indent=indent),
            ]
            rows = []
    if lines := [*lines, *_aligned(rows)]:
        lines = ["", *lines, *[""] * bool(notes)]
    text = "\n".join([head, *lines, *notes])
    return text if colour else unstyle(text)
