"""Running text: users' prose with its inline mathematics, and lists and numbers in words."""

import re
from collections.abc import Iterable

from symeig.notation.as_unicode import as_unicode
from symeig.notation.parse import parse
from symeig.notation.tree import Command, Row, Script, Text
from symeig.write.outline import Label, Mark, Math, Phrase, Span, Styled, Target
from symeig.write.terminal import printable

# As in Pandoc, a dollar with a space on its inner side, or a closing one before a digit, is only a dollar.
_INLINE = re.compile(r"\\\$|`([^`]+)`|\$\$(.+?)\$\$|\$(?!\s)((?:\\.|[^\\$])+?)(?<!\s)\$(?!\d)")


def prose(text: str) -> Phrase:
    """Text in which $…$ is mathematics, `…` is code, and everything else is as typed."""
    text, start = printable(" ".join(text.split())), 0
    spans: list[Span] = []
    for match in _INLINE.finditer(text):
        code, mathematics = match[1], match[2] or match[3]
        special = Styled(code, "code") if code else Math(parse(mathematics)) if mathematics else "$"
        spans += (text[start : match.start()], special)
        start = match.end()
    return tuple(span for span in (*spans, text[start:]) if span != "")


def paragraphs(text: str) -> list[Phrase]:
    return [phrase for part in re.split(r"\n\s*\n", text) if (phrase := prose(part))]


def separated(phrases: Iterable[Phrase], separator: str) -> Phrase:
    return tuple(span for phrase in phrases if phrase for span in (separator, *phrase))[1:]


def listed(phrases: Iterable[Phrase]) -> Phrase:
    """a, b and c."""
    items = list(phrases)
    return separated([separated(items[:-1], ", "), *items[-1:]], " and ")


def sentence(phrase: Phrase) -> Phrase:
    """The phrase with a capital and a full stop."""
    if not phrase:
        return ()
    first = phrase[0]
    opening = first[:1].upper() + first[1:] if isinstance(first, str) and first[:1].isascii() else first
    return opening, *phrase[1:], *(() if plain(phrase[-1:]).endswith((".", "?", "!")) else (".",))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def decimal(value: float, digits: int = 4) -> Row:
    mantissa, _, exponent = f"{abs(value):.{digits}g}".partition("e")
    sign = ("-",) if value < 0 else ()
    if not exponent:
        return *sign, mantissa
    power = Script(("10",), sup=parse(str(int(exponent))))
    return (*sign, power) if mantissa == "1" else (*sign, mantissa, r"\times", power)


def plain(phrase: Phrase) -> str:
    """The phrase without markup, for titles of windows, bookmarks and descriptions of figures."""
    return "".join(map(_plain, phrase))


def _plain(span: Span) -> str:
    match span:
        case str(text) | Styled(text):
            return text
        case Math(row):
            return as_unicode(row)
        case Label(number) | Target(Label(number)):
            return f"({number})"
        case Mark():
            return f"[{span.words}]"


def as_row(phrase: Phrase) -> Row:
    """The phrase inside a formula, word by word so that it can break."""
    row: Row = ()
    for span in phrase:
        if isinstance(span, Mark):
            row += (Command(r"\boxed", ((Text(span.words),),)),)
        else:
            row += span.row if isinstance(span, Math) else tuple(map(Text, re.findall(r" ?[^ ]+| ", _plain(span))))
    return row


def slug(text: str) -> str:
    """Letters, digits and hyphens only, which are safe in a label, a link or a file name."""
    return "-".join(re.findall("[a-z0-9]+", text.lower()))[:40].rstrip("-")
