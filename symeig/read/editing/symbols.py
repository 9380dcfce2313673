"""What the symbol at a place was taken to be, and where the text says so."""

from collections.abc import Iterator
from contextlib import suppress

from symeig.core.errors import SymeigError
from symeig.proof.entries import Ground
from symeig.read.editing.rereading import InForce, Version
from symeig.read.editing.spans import Span, spans_of, tokens_of
from symeig.read.meaning.scope import Meaning
from symeig.read.meaning.sizes import Lettering
from symeig.read.notation.brackets import flat, paired
from symeig.read.notation.names import patterns, readings
from symeig.read.notation.syntax import parse
from symeig.read.steps.grounds import grounds
from symeig.read.text.source import Source


def _meanings(version: Version, text: str, in_force: InForce) -> Iterator[Meaning]:
    with suppress(SymeigError):
        factor = parse(flat(paired(tokens_of(version.checked.document, text)))).lone
        for name, _ in readings(factor) if factor and factor.is_name else ():
            yield from (in_force.meanings[key] for key, _ in patterns(name) if key in in_force.meanings)


def _holding(spans: list[Span], at: int) -> Iterator[Span]:
    r"""The factors round an offset, the outermost first, as \hat{x}_k is a name before the x in it is."""
    for span in spans:
        if span.start <= at < span.end:
            in_script = [inner for script in span.scripts for run in script.inner for inner in _holding(run, at)]
            yield from (*in_script, span) if span.kind == "factor" else in_script
            yield from (inner for run in span.inner for inner in _holding(run, at))


def _grounds(version: Version, meaning: Meaning, in_force: InForce) -> tuple[Ground, ...]:
    """A part, such as xᵢ, is told by its whole."""
    names = {meaning.symbol.name} if meaning.symbol else {symbol.name for symbol in meaning.whole.symbols}
    own = [each for each in in_force.meanings.values() if each.symbol and each.symbol.name in names]
    facts = [fact for fact in in_force.facts if fact.subject in names or (fact.is_property and fact.names & names)]
    return grounds(own, facts, Lettering(version.walk.knowledge.scope.sizes, in_force.taken))


def symbol_at(version: Version, source: Source, at: int) -> tuple[Span, tuple[Ground, ...]] | None:
    for section in version.walk.sections:
        for serial, display in section.displays.items():
            maths = display.maths
            if maths.source is source and maths.start <= at < maths.end and (in_force := version.walk.in_force(serial)):
                for span in _holding(spans_of(version.checked.document, maths), at):
                    for meaning in _meanings(version, source.text[span.start : span.end], in_force):
                        if found := _grounds(version, meaning, in_force):
                            return span, found
    return None
