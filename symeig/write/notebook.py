"""Verdicts and derivations as Jupyter shows them."""

from symeig.notation import typeset
from symeig.notation.as_latex import as_latex
from symeig.notation.choices import chosen_notation
from symeig.notation.page import Page
from symeig.notation.tree import Command, Row, Text
from symeig.proof.derivation import Derivation
from symeig.proof.verdict import Status, Verdict
from symeig.write import evidence, html
from symeig.write.breaking import broken
from symeig.write.composing import compose
from symeig.write.phrases import as_row, listed, sentence
from symeig.write.terminal import cited_titles

_ROOM = 45.0  # ems


def verdict_latex(verdict: Verdict) -> str:
    """The status and the claim, and beneath them what the reader must know of it."""
    claim = verdict.claim
    page = Page([] if claim is None else [claim], chosen_notation())
    status = Command(r"\boxed", ((Text(verdict.status),),))
    rows: list[Row] = [(status, r"\quad", *(() if claim is None else typeset(claim, page)))]
    if verdict.status in evidence.UNPROVED:
        rows.append(as_row(evidence.failure(verdict, page)))
    elif verdict.status is Status.PROVED:
        cited = listed((title,) for title in cited_titles(verdict.cited))
        notes = (evidence.provided(verdict.conditions, page), ("cites ", *cited) if cited else ())
        rows += (as_row(sentence(note)) for note in notes if note)
    lines = r" \\ ".join("&" + as_latex(line) for row in rows for line in broken(row, _ROOM))
    return rf"$\displaystyle \begin{{aligned}} {lines} \end{{aligned}}$"


def derivation_html(derivation: Derivation) -> str:
    (chapter,) = compose([derivation])
    section = html.section(chapter, 3, html.body(chapter, 3))
    return f'{html.style()}<div class="symeig tex2jax_ignore mathjax_ignore">{section}</div>'
