"""What a document says, as a list of statements that wait to be checked."""

from dataclasses import dataclass, field
from enum import Enum, auto

from symeig.core.term import Formula, Term
from symeig.proof.entries import Place
from symeig.read.meaning.relations import OtherWay
from symeig.read.notation.tokens import Run


class Kind(Enum):
    CLAIM = auto()
    HYPOTHESIS = auto()
    DEFINITION = auto()  # of a function, which unfolds wherever it is called
    MISFIT = auto()  # the shapes do not fit
    UNREAD = auto()


@dataclass
class Statement:
    kind: Kind
    place: Place
    text: str
    formula: Formula | None = None
    problem: str = ""
    other_ways: list[OtherWay] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # why a refutation would not be trusted
    names: frozenset[str] = frozenset()  # of the symbols that it is about, if it has no formula
    clouds: frozenset[str] = frozenset()  # the symbols of which it says something that cannot be assumed as meant
    families: dict[tuple[Term, int], str] = field(default_factory=dict)  # the look of a matrix's rows (0) or columns
    sides: tuple[Run, Run] = ((), ())  # as written
    continues: bool = False
    is_definition: bool = False  # taken as one without a directive
    is_inline: bool = False
    cue: str = ""  # words before it that make it a condition, such as "if"
    rests_on_text: bool = False  # a symbol in it is declared by the author's text, which may say more of it


@dataclass(frozen=True)
class Forgetting:
    symbol: Term
