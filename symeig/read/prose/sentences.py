"""A document as sentences, in which a formula is one word, with the headings and blocks that part them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from symeig.read.document import Command, Display, Failure, Part
from symeig.read.notation.tokens import PLAIN, spelled
from symeig.read.prose.asides import Asides
from symeig.read.prose.boxes import Box, Boxes
from symeig.read.prose.vocabulary import LONGEST, block_kind, find_all, letters, look_up

FORMULA = "$"  # what stands for a formula among the words
BLOCK = 20  # the level of a theorem or an example, below that of any heading
CLAUSE_ENDS = (",", ";", ":", "but", "then", "so", "since", "because", "where", "and", "with", "if")
_INSERTED = re.compile(r"(?<=not|n't) , [a-z ]{1,20} ,")  # "we do not, in general, have"
_SPELLINGS = str.maketrans("’✗✘", "'❌❌")
_NEGATIONS = frozenset(("not", "n't", "cannot", "never"))
_ASKING = (("asking", 1), ("aim", 1))
# The hedges that are moods.
_OF_SENTENCES = {"momentary", "unreal", "somewhere", "lasting", "every", "another", "conditioned", "answer", "seldom"}
_OVER_A_SET = re.compile(r"\bm(?:in|ax)imi(?:.{0,60}\$|[sz]er) (?:, )?(?:over|among|on|along) (?!(?:all )?\$)")
_RECASTS = re.compile(  # the letters stand for something else than they seem to
    r"(for (real )?(scalars|numbers)|in one dimension) (,|we |this |it )"
    r"|(after |by )?((swapp|interchang|exchang)ing (the roles of|\$ and \$)|rescaling \$|writing \$ for \$)"
    r"|with a new (\$|constant)"
)
_QUESTIONED = re.compile(
    r"^for (which|what)\b|\$ should (be|read) \$|\b(change|correct) \$ to \$|\bedition (had|has) \$"
)
_MOST_FORMULAS = 200  # in a sentence. More are a table or a list, and each would be held against all before it
_LEVELS = {"part": 0, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}
_TOKEN = re.compile(
    r"""^[ \t]{0,3}(?P<hashes>\#{1,6})[ \t]+(?P<title>[^\n]*)
    |\\(?P<heading>part|chapter|(?:sub){0,2}section|paragraph)\b\*?(?:\{(?P<braced>[^{}\n]{0,200})\})?
    |\\begin\s*\{(?P<begin>[A-Za-z]+)\*?\}(?:\[[^\]\n]{0,200}\])?|\\end\s*\{(?P<end>[A-Za-z]+)\*?\}
    |^[ \t]*(?:[*_]{1,2}|\\(?:textbf|textit|emph)\{|\\noindent\s*)*(?P<lead>[A-Z][a-z]+)(?:[ ~][\d.]*\d)?
        (?:[ ]\([^)\n]{0,80}\))?(?:[*_]{1,2}|\}|[.:])[*_}.:]*
    |(?<=\n\n)(?:\*\*)?(?P<plain>[A-Z][\w-]+(?:[ ](?:[A-Z][\w-]*|[a-z]{1,4})){0,4}[ ][A-Z][\w-]+)(?:\*\*)?(?=[ ]*\n\n)
    |(?P<paragraph>\n[ \t]*(?=\n)|\\par\b|<br>|(?P<item>\\item\b|^[ \t]*(?:[-*+•]|\d{1,2}[.)])[ \t]))
    |^[ \t]*:[\w-]+:[^\n]*|\]\([^)\n]{0,300}\)|</?(?P<tag>[a-z]+)[^<>\n]{0,200}>|\{[a-z:]+\}`[^`\n]{0,200}`
    |\\(?:label|[a-zA-Z]*ref|cite[a-z]*|index|includegraphics|[vh]space|url|color|textcolor)\*?
        (?:\[[^\]\n]{0,200}\])?\{[^{}]{0,300}\}
    |(?P<either>(?<=[a-z]{3})/(?=[a-z]{3})|(?<=[a-z])-(?=\)))
    |(?P<cell>(?<=\s)[&|](?=\s))|(?P<row>\\\\|^\|)
    |(?P<aside>\\(?:footnote|marginpar|sidenote)\{|[!^]\[|^[ ]{0,3}\[\^[^\]\n]{1,40}\]:)
    |\\[A-Za-z]+|\\.|[][{}]
    |(?P<word>(?:i\.i\.d|r\.v|w\.r\.t)\.(?=,?\s+(?:[a-z]|Gaussian|Normal))
        |(?:i\.e|e\.g)\.|(?:[A-Za-z]\.){1,4}[A-Za-z]\b|(?i:eqs?|eqn|figs?|sec|cf|resp|vs|al)\.|n['’]t\b
        |[^\W\d_\u3000-\u9fff]+?(?=n['’]t\b)|[^\W\d_\u3000-\u9fff]+|\d+(?:\.\d+)*
        |如果|假设|满足|因为|由于|其中|所以|因此|定义|[\u4e00-\u9fff]|[,:;()×，：❌✗✘])
    |(?P<stop>[.?!](?:(?![^\s*_})\]'"])|(?=\\(?:footnote|marginpar|sidenote|cite|label|index|end)|\^\[|\[\^))|。)""",
    re.VERBOSE | re.MULTILINE,
)


class Break(NamedTuple):
    kind: str  # "paragraph", "heading", "end", that of a turn, or that of a block: "statement", "proof" or "other"
    level: int = BLOCK
    title: str = ""


@dataclass(eq=False)
class Sentence:
    breaks: list[Break] = field(default_factory=list)  # before it
    words: list[str] = field(default_factory=list)
    displays: dict[int, Display] = field(default_factory=dict)  # by their place among the words
    parts: list[Command | Display | Failure] = field(default_factory=list)
    is_question: bool = False
    item: int = 0  # the number of the item of a list, or the row of a table, in which it stands
    asides: set[int] = field(default_factory=set)  # the places of its words in a footnote or in brackets
    boxes: Sequence[Box] = ()  # in which it stands, at its first formula

    @property
    def is_aside(self) -> bool:
        """Whether it stands wholly in a footnote or in brackets."""
        return self.asides.issuperset(at for at, word in enumerate(self.words) if word != ")")

    def withholds(self, at: int) -> bool:
        """Whether a formula is named but not granted: it is negated, or is one side of an "or"."""
        before = _INSERTED.sub("", " ".join(self.words[max(at - 10, 0) : at])).split()[-8:]
        clause = list(takewhile(lambda word: word not in CLAUSE_ENDS, reversed(before)))[::-1]
        kinds = {kind for table in ("moods", "hedges") for kind, *_ in find_all(table, clause)}
        rest = list(takewhile(lambda word: word not in (*CLAUSE_ENDS, FORMULA), self.words[at + 1 : at + 8]))
        is_refused = any(kind == "refused" for kind, *_ in find_all("hedges", rest))
        is_refused |= self.words[at - 1] in ("with", "satisfying") and rest[1:2] == ["called"]  # it defines a word
        is_refused |= self.hedges_before(at, "forgone", reach=0)
        is_refused |= clause[:2] == ["no", FORMULA] or clause[-2:] == ["apart", "from"]
        if is_refused or not kinds.isdisjoint(("withheld", "mistaken")):
            return True
        others = (
            self.displays.get(at + 2 * step) for step in (-1, 1) if self.words[at + step : at + step + 1] == ["or"]
        )
        is_inline = not self.displays[at].maths.is_display
        return any(is_inline and other and any(chain.signs for chain in other.chains) for other in others)

    def hedge_at(self, at: int) -> str:
        """The kind of hedge that starts at a word, if any does."""
        return (look_up("hedges", [*self.words[at : at + LONGEST], ""]) or ("",))[0]

    def hedges_before(self, at: int, kind: str, reach: int) -> bool:
        """Whether a hedge of a kind ends in the same clause, at most some words and an article before a word."""
        before = reversed(self.words[max(at - reach - LONGEST, 0) : at])
        clause = [word for word in takewhile(lambda word: word not in (*CLAUSE_ENDS, FORMULA), before) if word != "the"]
        return any(each == kind and len(clause) - end <= reach for each, _, end in find_all("hedges", clause[::-1]))

    @property
    def turn(self) -> str:
        """The kind of break with which it turns the argument, if it does."""
        start = " ".join(self.words[:3])
        titles = (word for each in self.breaks for word in re.findall(r"[a-z]+|⇐", each.title.lower()))
        has_arrow = any(display.tokens == [PLAIN[r"\impliedby"]] for display in self.displays.values())
        if has_arrow or "converse" in self.moods or not {"conversely", "converse", "⇐"}.isdisjoint(titles):
            return "converse"
        if "contrary" in self.moods:
            return "contrary"
        if "released" in self.moods or re.match(r"otherwise|if not\b", start):
            return "release"
        return "case" if re.match(r"case\b|\(? ?[a-f] \)", start) else ""

    @property
    def sets_goal(self) -> bool:
        return ("goal" in self.moods or self.words[:1] == ["show"]) and not self.is_waived

    @property
    def is_waived(self) -> bool:
        """Whether it is like "one can show that", after which no proof comes."""
        return not {"can", "easy", "easily", "readily"}.isdisjoint(self.words)

    @property
    def _last_if(self) -> int | None:
        """Where its "if" stands, unless a consequence follows that."""
        starts = [start for kind, start, _ in find_all("cues", self.words) if kind in ("if", "claim")]
        return starts[-1] if starts and self.words[starts[-1]] in ("if", "when", "whenever", "provided") else None

    @property
    def has_closing_if(self) -> bool:
        return (self._last_if or 0) > 2 and self.moods.isdisjoint(("zero", "optimum"))

    @property
    def ends_in_condition(self) -> bool:
        """Whether it is like "x = 0 if y = 0", which supposes nothing for the sentences after it."""
        if "were" in self.words and "would" in self.words:  # nor does what is contrary to fact
            return True
        if self.words[:2] in (["equality", "holds"], ["even", "if"], ["even", "when"]):
            return True
        if (start := self._last_if) is None:
            return False
        before = (display for at, display in self.displays.items() if at < start)
        is_criterion = "only" in self.words or "zero" in self.moods
        return not is_criterion and any(chain.signs for display in before for chain in display.chains)

    @cached_property
    def moods(self) -> frozenset[str]:
        found = {mood for mood, *_ in find_all("moods", self.words)} | ({"denied"} if self.is_question else set())
        for place, display in self.displays.items():  # "equal to $0$"
            is_zero = [token.text.strip("}")[-1:] for token in display.tokens] == ["0"]
            found |= {"zero"} if is_zero and self.words[place - 1] in ("to", "be", "is", "equals") else set()
        found |= {kind for kind, *_ in find_all("hedges", self.words)} & _OF_SENTENCES
        found |= {"reasoned"} if "commuting" in found else set()
        found |= {"anew"} if "released" in found else set()
        found |= {"denied"} if "absurd" in found and "supposed" not in found else set()
        found |= {"unreal"} if "would" in self.words and self.words[0].endswith("ing") else set()
        found |= {"momentary"} if self.words[:2] in (["at", FORMULA], ["as", FORMULA]) else set()
        is_of_logarithms = any(word.startswith("log") for word in self.words) and "if" not in self.words
        found -= set() if is_of_logarithms else {"base_2", "base_10"}
        found = {"partial" if mood == "withheld" else mood for mood in found}  # that is about one clause
        ranges = (chain for display in self.displays.values() for chain in display.chains if not chain.is_guard)
        is_subset = any(
            c.signs
            and c.signs[0].text == r"\in"
            and spelled(c.sides[0]) in "ijk"
            and r"\mathbb" not in spelled(c.sides[1])
            for c in ranges
        )
        found |= {"partial"} if is_subset else set()
        found |= (
            {"zero" if "derivative" in found and "partly" not in found else "reasoned"}
            if "vanishing" in found
            else set()
        )
        found |= {"derivative"} if "zero" in found and {"condition", "conditions", "normal"} & {*self.words} else set()
        found |= {"plural"} if {"conditions", "derivatives", "gradients"} & {*self.words} else set()
        found |= {"terse"} if letters("terse").issuperset(self.words) else set()
        found |= {"anew"} if "instead" in self.words else set()
        found |= {"constrained"} if _OVER_A_SET.search(" ".join(self.words)) else set()
        found |= {"particular"} if _RECASTS.match(" ".join(self.words[:6])) else set()
        found |= {"denied"} if _QUESTIONED.search(" ".join(self.words)) else set()
        found |= {"example", "anew"} if "example" in found else set()
        found |= {"zero"} if re.search(r"\b(to|be|equals?) 0( |$)", " ".join(self.words)) else set()
        found -= {"optimum"} if {"far", "away"} & {*self.words} else set()
        return frozenset(found if _NEGATIONS.isdisjoint(self.words) else found - {"zero", "commuting"})


def _break(match: re.Match[str]) -> Iterator[Break]:
    if match["hashes"] or match["heading"]:
        title = re.search("[A-Za-z]+", match["title"] or match["braced"] or "")
        kind = block_kind(title[0]) if title else None
        level = len(match["hashes"]) if match["hashes"] else _LEVELS[match["heading"]]
        yield (
            Break("proof")
            if kind == "proof"
            else Break(kind if kind == "setting" else "heading", level, match["title"] or match["braced"] or "")
        )
    elif match["plain"]:  # a title on a line of its own
        yield Break("setting" if block_kind(match["plain"].split()[0]) == "setting" else "heading", 7)
    elif kind := block_kind(match["begin"] or match["lead"] or ""):
        yield Break("paragraph" if kind == "setting" else kind, title=(match["begin"] or match["lead"]).lower())
    elif block_kind(match["end"] or ""):
        yield Break("end")
    elif match["paragraph"] or (match["begin"] or match["end"] or "").endswith(("frame", "framei", "itemize")):
        yield Break("paragraph")


class _Splitter:
    def __init__(self) -> None:
        self.sentences = [Sentence()]
        self._items = self._item = 0
        self._asides, self._boxes = Asides(), Boxes()
        self._gap = False  # a blank line, which ends no sentence that a display goes on with or interrupts

    def _end(self, *breaks: Break) -> None:
        if self.sentences[-1].words:
            self.sentences.append(Sentence())
        self.sentences[-1].breaks += breaks
        self.sentences[-1].item, self._gap = self._item, False

    def _word(self, word: str) -> None:
        last = self.sentences[-1]
        follows_display = (found := last.displays.get(len(last.words) - 1)) is not None and found.maths.is_display
        if self._gap and word[0].isupper():
            self._boxes.new_paragraph(word.lower())
        self._boxes.word(word.lower())
        if follows_display and word[0].isupper():
            self._end(*[Break("paragraph")] * self._gap)
        elif self._gap and not follows_display and (word[0].isupper() or not last.words):
            self._end(Break("paragraph"))
        self._gap = False
        words, word = self.sentences[-1].words, word.lower().rstrip(".").translate(_SPELLINGS)
        word = "if" if word == "suppose" and self._asides.is_open else word  # it lasts no longer than its aside
        self._append("whether" if word == "if" and words and look_up("hedges", words[-1:]) in _ASKING else word)

    def _append(self, word: str) -> None:
        last = self.sentences[-1]
        if self._asides.is_open:
            last.asides.add(len(last.words))
        last.words.append(word)
        last.boxes = last.boxes if last.displays else self._boxes.current

    def _lead(self, word: str, breaks: list[Break]) -> None:
        if breaks:
            self._end(*breaks)
        else:
            self._word(word)
        self._boxes.lead(word.lower())

    def _follow_boxes(self, match: re.Match[str], breaks: list[Break]) -> None:
        if any(each.kind != "paragraph" for each in breaks):
            self._boxes.new_paragraph()
        if match["end"] or (match[0].startswith("</") and match["tag"]):
            self._boxes.end(match["end"] or match["tag"])
        elif name := match["begin"] or match["tag"]:
            self._boxes.begin(name)

    def text(self, text: str) -> None:
        text = re.sub(r"^['’]?s\b", "", text)  # the plural of a symbol
        for match in _TOKEN.finditer(
            ("." if self.sentences[-1].displays and not text.startswith("\n") else "\n") + text, 1
        ):  # a formula ends no line
            if match["aside"] or match[0] == "(":
                self._asides.begin()
            elif self._asides.is_open:
                self._asides.follow(match[0])
            if match.lastgroup in ("word", "either"):
                self._word(match["word"] or "or")
                continue
            breaks = list(_break(match)) if match.lastgroup not in (None, "stop", "cell", "row", "aside") else []
            if breaks:
                self._asides.end_paragraph()
            self._follow_boxes(match, breaks)
            if match["item"] or (match["row"] and match[0] == "|"):
                self._item = self._items = self._items + 1
            elif breaks:
                self._item = 0
            if match["lead"]:
                self._lead(match["lead"], breaks)
            elif match["cell"] and self.sentences[-1].words == [FORMULA]:  # a table of symbols
                self._word("is")
            elif match["cell"] or match[0] == "|" or (match["row"] and self.sentences[-1].words[:2] == [FORMULA, "is"]):
                self._end()
            elif match["stop"]:
                self.sentences[-1].is_question = match["stop"] == "?"
                self._end()
            elif match["paragraph"] and match["paragraph"][0] == "\n":
                self._gap = True
            elif breaks:
                self._end(*breaks)

    def formula(self, display: Display) -> None:
        last = self.sentences[-1]
        if self._gap and not display.maths.is_display and last.words[-1:] != [":"]:
            self._boxes.new_paragraph()
            self._end(Break("paragraph"))
        if len(self.sentences[-1].displays) >= _MOST_FORMULAS:
            self._end()
        last, self._gap = self.sentences[-1], False
        self._append(FORMULA)
        last.displays[len(last.words) - 1] = display
        last.parts.append(display)
        ending = next((token.text for token in reversed(display.tokens) if token.kind not in ("ROW", "GAP", "AMP")), "")
        if ending == ".":
            self._end()
        elif ending == ",":
            last.words.append(",")


def sentences(parts: Iterable[Part]) -> list[Sentence]:
    splitter = _Splitter()
    for part in parts:
        if isinstance(part, str):
            splitter.text(part)
        elif isinstance(part, Display):
            splitter.formula(part)
        else:
            splitter.sentences[-1].parts.append(part)
    for sentence, following in pairwise([*splitter.sentences, Sentence()]):
        for box in sentence.boxes:
            box.sentences.append(sentence.words)
            box.following = following.words
    return splitter.sentences
