"""What each name means at one spot of a document."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

from symeig.core.substitution import Lambda
from symeig.core.symbols import size
from symeig.core.term import Term
from symeig.proof.entries import Place
from symeig.read.evidence.sorts import Sort, Sorts
from symeig.read.meaning.sizes import Sizes
from symeig.read.notation.habits import Habits
from symeig.read.notation.names import Name, pattern, patterns
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import Run, Token, is_bold
from symeig.read.notation.words import Vocabulary

Key = tuple[str, ...]


class Origin(Enum):
    DIRECTIVE = "directive"
    DERIVED = "derived"  # defined in terms of symbols that directives declare
    TEXT = "text"  # the author wrote x \in \mathbb{R}^n, or "an m × n matrix"
    INFERRED = "inferred"  # from its sort, with the sizes that its formulas need


@dataclass(frozen=True)
class Meaning:
    """The value of a name is `whole`, with its holes and parameters filled in."""

    name: Name
    whole: Term
    origin: Origin
    holes: tuple[Term | int, ...] = ()  # for each index, the symbol that stands for it, or the axis that it runs along
    parameters: tuple[Term, ...] = ()
    arguments: tuple[Node, ...] = ()  # what the parameters are when none are written
    symbol: Term | None = None  # the symbol that was made for it; a part or a second spelling has none
    offsets: tuple[Run, ...] = ()  # the +1 of a family that was declared as x_{k+1}
    undefined: Term | None = None  # for a function whose `whole` is its definition, what `whole` was before
    domain: tuple[Term, ...] = ()  # the constraints on the parameters under which it was defined
    sort: Sort | None = None  # the evidence for its shape
    place: Place | None = None  # of its declaration
    traits: frozenset[str] = frozenset()  # the properties that the prose has given it
    depth: int = 0  # of the section or block with which it ends


@dataclass
class Scope:
    habits: Habits = field(default_factory=Habits)
    sorts: Sorts = field(default_factory=Sorts)
    sizes: Sizes = field(default_factory=Sizes)
    meanings: dict[Key, Meaning] = field(default_factory=dict)
    index_letters: set[str] = field(default_factory=lambda: {"i", "j"})
    counters: set[str] = field(default_factory=set)  # the letters that number the members of sequences in this section
    script_letters: set[str] = field(default_factory=set)  # in the scripts of any name that a directive declares
    size_symbols: dict[Key, Term] = field(default_factory=dict)
    stated_sizes: set[Term] = field(default_factory=set)  # those that a declaration mentions
    ranges: dict[str, Term] = field(default_factory=dict)  # of a sum that leaves its range out
    equations: dict[str, tuple[Term, Term | Lambda]] = field(default_factory=dict)  # for lone symbols, by name
    mentioned: set[str] = field(default_factory=set)  # the names of the symbols that hypotheses mention
    symmetric: set[str] = field(default_factory=set)  # those of them that are said to be symmetric
    naturals: set[str] = field(default_factory=set)  # and those that are whole numbers, as the k of an earlier pᵏ
    own_brackets: set[str] = field(default_factory=set)  # of a norm or an inner product that the section defines
    normals: dict[tuple[Node, ...], Sequence[Node]] = field(default_factory=dict)  # the μ and Σ of a p = 𝒩(μ, Σ)
    notation: dict[str, str] = field(default_factory=dict)
    calls: dict[tuple[Node, ...], Term] = field(default_factory=dict)  # of functions defined in Python, as printed
    ways: dict[str, bool] = field(default_factory=dict)  # the conventions that shapes have shown the author to keep
    _identifiers: dict[Key, str] = field(default_factory=dict)
    has_prose: bool = False  # which may say more than was taken in, as that of a lone claim cannot
    taken: set[str] = field(default_factory=set)

    def take_habits(
        self, formulas: Sequence[Sequence[Token]], directives: Sequence[Run], vocabulary: Vocabulary
    ) -> None:
        """A letter is an index wherever it is a script, if some declared name is summed over it."""
        self.habits, self.script_letters = Habits(formulas, directives), set(vocabulary.scripts)
        summed = set[str]().union(*self.habits.summed.values())
        for letter, names in vocabulary.scripts.items():
            if names & self.habits.summed.get(letter, summed if letter in "klm" else set()):
                self.index_letters.add(letter)

    def enter_section(self, habits: Habits, sorts: Sorts) -> None:
        """Take up the notation of a section of a document that has no directives to say which letters are indices."""
        self.habits, self.sorts = habits, sorts
        self.counters, self.own_brackets = habits.counters, set()
        for passing in ("measure", "variables", "fixed", "integrated", "distribution"):
            self.notation.pop(passing, None)
        self.index_letters = {"i", "j", *habits.summed}

    def start_over(self) -> None:
        """Free the letters that stood for sizes, once no symbol is left that has them."""
        self.size_symbols, self.stated_sizes, self.ranges, self._identifiers = {}, set(), {}, {}
        self.taken.clear()

    def release(self, key: Key) -> None:
        """Let another name have the identifier of a forgotten one."""
        if key not in self.size_symbols:
            self.taken.discard(self._identifiers.pop(key, ""))

    def identifier(self, name: Name) -> str:
        """The name of the symbol for an author's name. No two share one."""
        if name.key not in self._identifiers:
            word = name.plain + "_bold" * (name.plain in self.taken and is_bold(name.base))
            while word in self.taken:
                word += "'"
            self._identifiers[name.key] = word
            self.taken.add(word)
        return self._identifiers[name.key]

    def size(self, name: Name) -> Term:
        if name.key not in self.size_symbols:
            self.size_symbols[name.key] = size(word := self.identifier(name), look=own_look(name, word))
        return self.size_symbols[name.key]

    def find(self, name: Name) -> list[tuple[Meaning, list[Run]]]:
        """The symbol with this name and the families that have it as a member, with what fills their holes."""
        return [(self.meanings[key], filling) for key, filling in patterns(name) if key in self.meanings]

    def family(self, name: Name, is_index: Callable[[str], bool]) -> tuple[Name, list[Run]]:
        """The name with holes for its indices, and what fills them. x₀ is the start of a sequence, if there is one."""
        is_start = self.has_prose and any(map(self.is_natural, self.habits.stepping.get(name.base, ())))
        return pattern(name, is_index, "0" if is_start else "")

    def is_natural(self, letter: str) -> bool:
        meaning = self.meanings.get(Name(letter).key)
        if meaning is None or meaning.origin is Origin.INFERRED:
            return letter in self.counters
        return meaning.whole.op == "natural"

    def leads_to(self, value: Term | Lambda, word: str) -> bool:
        """Whether a value mentions a symbol, itself or through the equations of the symbols in it."""
        seen, waiting = set[str](), set(map(whole_name, value.symbols))
        while word in self.mentioned and waiting:
            seen.add(other := waiting.pop())
            if other in self.equations:
                waiting |= set(map(whole_name, self.equations[other][1].symbols)) - seen
        return word in seen | waiting

    def undefine(self, word: str) -> None:
        """Forget the equation or the definition of a symbol."""
        for part in ("Re", "Im"):
            self.equations.pop(f"{part}({word})", None)
        if self.equations.pop(word, None) is None and word:
            for key, meaning in self.meanings.items():
                if meaning.undefined and meaning.symbol and meaning.symbol.name == word:
                    self.meanings[key] = replace(meaning, whole=meaning.undefined, undefined=None, domain=())

    def drop_parts(self, symbol: Term) -> None:
        """Forget the names for the parts of a symbol, and its second spellings."""
        for key, meaning in list(self.meanings.items()):
            if meaning.symbol is None and _mentions(meaning.whole, symbol.name):
                del self.meanings[key]


def whole_name(symbol: Term) -> str:
    """The name of a symbol, or of the complex one of which it is a part."""
    return symbol.name[3:-1] if symbol.name.startswith(("Re(", "Im(")) else symbol.name


def _mentions(value: Term | Lambda, word: str) -> bool:
    return any(whole_name(symbol) == word for symbol in value.symbols)


def own_look(name: Name, word: str) -> str | None:
    """A plain letter needs no look, so that it is the symbol that Python's `size("n")` gives."""
    return None if name.look == word else name.look
