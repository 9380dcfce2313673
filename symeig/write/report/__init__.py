"""A checked document as HTML: its slips first, and then its own text typeset, with each relation marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from itertools import groupby

from symeig.notation.choices import chosen_notation
from symeig.notation.page import Page
from symeig.proof.entries import Step
from symeig.proof.verdict import Status
from symeig.read.reader import CheckedDocument
from symeig.write import evidence
from symeig.write.composing import sides
from symeig.write.html import phrase
from symeig.write.mathml import wrappable
from symeig.write.phrases import counted, prose, sentence
from symeig.write.report.flow import Flow
from symeig.write.report.from_markdown import from_markdown
from symeig.write.report.from_tex import from_tex
from symeig.write.report.marks import GLYPHS, PROVISIONAL, Marks
from symeig.write.terminal import WRONG

_MEANINGS = {
    Status.PROVED: "for every size",
    Status.REFUTED: "by an exact counterexample",
    Status.ILL_FORMED: "as shapes or hypotheses clash",
    Status.OPEN: "neither proved nor refuted",
    Status.GIVEN: "a hypothesis or a definition",
    Status.UNREAD: "not checked",
}
_FEWEST_HEADINGS = 8  # for a table of contents


def _tally(steps: Sequence[Step]) -> str:
    counts = Counter(step.status for step in steps)
    items = "".join(
        f'<li><span class="mark {status}">{GLYPHS[status]} {counts[status]} {status}</span> {meaning}</li>'
        for status, meaning in _MEANINGS.items()
        if counts[status]
    )
    if provisional := sum(bool(step.premises) for step in steps):
        mark = f'<span class="mark proved">{PROVISIONAL} {provisional} of the proved</span>'
        items += f"<li>{mark} only given unproved steps</li>"
    opening = f"symeig found {counted(len(steps), 'step')}." + " Select a marked sign for its verdict." * bool(steps)
    return f'<p>{opening}</p><ul class="tally">{items}</ul>'


def _slip(step: Step, followers: Sequence[Step], marks: Marks) -> Iterator[str]:
    verdict, claim = step.verdict, step.claim
    page = Page([] if claim is None else [claim], chosen_notation())
    yield f'<p><span class="mark">{GLYPHS[step.status]} {step.status}</span> {marks.link(step)}</p>'
    if row := marks.rows.get(step):
        yield f'<p class="claim">{row}</p>'
    elif claim is not None:
        yield f'<p class="claim">{wrappable(sum(sides(claim, page), ()), True)}</p>'
    yield f"<p>{phrase(sentence(prose(verdict.reason)))}</p>"
    if found := evidence.counterexample(verdict, page):
        yield f"<p><b>Counterexample.</b> {phrase(found)}</p>"
    if mend := step.mend or verdict.hint:
        yield f"<p><b>Mend.</b> {phrase(sentence(prose(mend)))}</p>"
    if followers:
        yield f"<p>It is carried forward to {', '.join(map(marks.link, followers))}.</p>"


def _slips(steps: Sequence[Step], marks: Marks) -> Iterator[str]:
    for step in steps:
        if step.status in WRONG and step.carries is None:
            followers = [other for other in steps if other.carries is step]
            yield f'<li class="{step.status}">{"".join(_slip(step, followers, marks))}</li>'


def _text(flow: Flow) -> Iterator[str]:
    """Macros and environments reach across TeX's files, but each Markdown file or cell stands alone."""
    for owner, stretches in groupby(flow.stretches, lambda stretch: None if stretch.is_tex else stretch.source):
        text = "".join(stretch.text for stretch in stretches)
        yield from_tex(text, flow) if owner is None else from_markdown(text, flow)
        if owner is not None and (code := flow.code_of(owner)):
            yield f"<details><summary>Code, cell {owner.cell}</summary><pre>{escape(code)}</pre></details>"


def marked_up(checked: CheckedDocument, anchor: str, level: int) -> str:
    """What goes under the title of a document, which is a heading of this level."""
    steps, marks = checked.steps, Marks(checked, anchor)
    flow, tag = Flow(checked.document, marks, level), f"h{level + 1}"
    text = flow.filled("\n".join(_text(flow)))
    parts = [f"<style>\n{files(__name__).joinpath('report.css').read_text(encoding='utf-8')}</style>", _tally(steps)]
    if slips := list(_slips(steps, marks)):
        parts += f"<{tag}>{counted(len(slips), 'slip')}</{tag}>", '<ol class="slips">', *slips, "</ol>"
    if len(contents := flow.contents()) >= _FEWEST_HEADINGS:
        parts.append(f'<details class="contents"><summary>Contents</summary>{"".join(contents)}</details>')
    parts.append(f'<article class="typeset">{text}</article>')
    if unplaced := marks.missing_from(text):
        parts += f"<{tag}>Steps from outside the text</{tag}>", *(f"<p>{marks.aside(step)}</p>" for step in unplaced)
    return "\n".join([*parts, *map(marks.card, steps)])
