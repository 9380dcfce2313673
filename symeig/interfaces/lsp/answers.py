"""Steps as the protocol's diagnostics, hovers and code actions."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from lsprotocol import types

from symeig.interfaces.lsp.pages import Page, moved
from symeig.interfaces.lsp.workspace import Check, has_hint
from symeig.proof.entries import Place, Step
from symeig.read.editing.fixes import Fix, may_be_fixed
from symeig.read.editing.symbols import symbol_at
from symeig.write.accounts import account, sourced
from symeig.write.terminal import WRONG, headline, notes, printable

_MOST_FIXED = 4  # steps for one request
_Severity = types.DiagnosticSeverity


def _diagnostics(
    check: Check, file: str, page_of: Callable[[str], Page], uri_of: Callable[[str], str]
) -> Iterator[types.Diagnostic]:
    page = page_of(check.texts[file])

    def rest_of_line(place: Place) -> types.Range:
        return page.range(
            *(page.source.offset(place.line, column) for column in (place.column, len(page.source.text) + 1))
        )

    if check.failure and os.path.realpath(check.failure[0].file) == file:
        yield types.Diagnostic(
            rest_of_line(check.failure[0]), printable(check.failure[1]), _Severity.Error, source="symeig"
        )
    for step in check.steps.get(file, ()):
        if step.is_fault:
            words = printable(step.verdict.reason)
            yield types.Diagnostic(
                rest_of_line(step.place), words, _Severity.Warning, str(step.status), source="symeig"
            )
        elif step.status in WRONG:
            facts = [
                text if label == "note" else f"{label}: {text}" for label, text in notes(step.verdict, hints=False)
            ]
            words = "\n".join(map(printable, [f"{step.status}: {headline(step.verdict)}", *facts]))
            found = types.Diagnostic(
                page.range(*page.sign(step.place)), words, _Severity.Error, str(step.status), source="symeig"
            )
            if cause := step.carries:
                other = page_of(check.texts[os.path.realpath(cause.place.file)])
                there = types.Location(uri_of(cause.place.file), other.range(*other.sign(cause.place)))
                found.message += f"\nit carries forward the slip at line {cause.place.line}"
                found.related_information = [types.DiagnosticRelatedInformation(there, "the first slip")]
            yield found


def diagnostics(
    checks: Sequence[Check], file: str, page_of: Callable[[str], Page], uri_of: Callable[[str], str]
) -> list[types.Diagnostic]:
    """The slips in a file, and any directive or input of it that could not be followed."""
    found = (each for check in checks for each in _diagnostics(check, file, page_of, uri_of))
    return list({(repr(each.range), each.message): each for each in found}.values())


def _as_markdown(text: str) -> str:
    """Text in which only `code` is markup."""
    parts = re.split("(`[^`]+`)", printable(text))
    return "".join(part if k % 2 else re.sub(r"[\\`*_\[\]<>&$~|]", r"\\\g<0>", part) for k, part in enumerate(parts))


def hover(check: Check, file: str, page: Page, at: types.Position) -> types.Hover | None:
    """`page` is the text in the editor, which may be some edits ahead of the check."""
    now, text = page.offset(at), check.texts[file]
    if not check.version or (offset := moved(now, page.source.text, text)) is None:
        return None

    def where(place: Place) -> str:
        name = f"{os.path.basename(place.file)}, " * (os.path.realpath(place.file) != file)
        return f"{name}line {place.line}"

    def shown(start: int, end: int, lines: list[str]) -> types.Hover:
        content = types.MarkupContent(types.MarkupKind.Markdown, "\n".join(lines))
        return types.Hover(
            content, page.range(*(min(max(k + now - offset, 0), len(page.source.text)) for k in (start, end)))
        )

    checked = page.of(text)
    for step in check.steps.get(file, ()):
        start, end = checked.sign(step.place)
        if start <= offset < end:
            lines = [f"**{step.status}**", ""]
            for label, facts in groupby(account(step, where, hints=has_hint(step)), lambda fact: fact[0]):
                first, *rest = (_as_markdown(fact) for _, fact in facts)
                lines += (
                    [f"- {label}:", *(f"  - {each}" for each in (first, *rest))] if rest else [f"- {label}: {first}"]
                )
            return shown(start, end, lines)
    for source in check.version.checked.document.manuscript.live:
        if os.path.realpath(source.file) == file and (found := symbol_at(check.version, source, offset)):
            span, grounds = found
            return shown(span.start, span.end, [f"- {_as_markdown(sourced(each, where))}" for each in grounds])
    return None


def fixable(check: Check, file: str, within: types.Range) -> list[Step]:
    """The steps on some lines that may have a fix, those nearest to the start first."""
    start, end = within.start, within.end
    steps = [step for step in check.steps.get(file, ()) if start.line <= step.place.line - 1 <= end.line]
    steps = [step for step in steps if check.version and may_be_fixed(check.version, step)]
    return sorted(steps, key=lambda step: (step.place.line, abs(step.place.column - 1 - start.character)))[:_MOST_FIXED]


def action(fix: Fix, step: Step, page: Page, params: types.CodeActionParams, line_end: str) -> types.CodeAction:
    start, end, text = fix.change
    edit = types.TextEdit(page.range(start, end), text.replace("\n", line_end))
    return types.CodeAction(
        printable(fix.title),
        types.CodeActionKind.QuickFix,
        diagnostics=[each for each in params.context.diagnostics if each.range == page.range(*page.sign(step.place))],
        is_preferred=fix.is_mend,
        edit=types.WorkspaceEdit({params.text_document.uri: [edit]}),
    )
