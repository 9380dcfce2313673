"""Which symbols of a claim are random. They are read as plain symbols, and get their outcome here.

A constant is a special case of a random symbol. So where the text leaves a symbol unsettled, a proof counts only if
it is random, and a counterexample only if it is constant. In a document, convention settles the usual coefficients.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from symeig.core.building import from_entries
from symeig.core.counts import fits
from symeig.core.formulas import eq, for_all
from symeig.core.outcomes import OUTCOME, has_chance, is_random
from symeig.core.substitution import Lambda, rebuild, substitute
from symeig.core.symbols import function, index, scalar
from symeig.core.term import ONE, Formula, Term, free_symbols, subterms
from symeig.operators.probability.meaning import expectation, independent
from symeig.read.evidence.sorts import Weight
from symeig.read.meaning.dependence import hidden_sources
from symeig.read.meaning.rates import TIME
from symeig.read.meaning.scope import Meaning, Origin, Scope
from symeig.read.notation.names import look_of
from symeig.read.notation.tokens import is_capital, letter_of
from symeig.read.prose.vocabulary import letters

RANDOM, CONSTANT = "random", "constant"
_STAND_IN = scalar("•outcome")  # no binder has it, so it can be put in place before it becomes the outcome
_SPECIAL = (r"\Gamma", r"\psi", r"\Phi")
_OF_RANDOM_PARAMETERS = ("prior", "posterior", "bayes", "sgd", "iterat")
_OF_PENALTIES = ("ridge", "regulari", "penal", "shrink")
_DISTRIBUTIONS = ("gaussian", "chi_squared")


def speaks_of_chance(*terms: Term) -> bool:
    return any(map(_binds_outcome, terms))


@lru_cache(maxsize=4096)
def _binds_outcome(root: Term) -> bool:
    return any(OUTCOME in term.bound for term in subterms(root))


def is_distribution(formula: Formula) -> bool:
    return formula.op in _DISTRIBUTIONS


def _values(*terms: Term) -> list[Term]:
    return [s for s in free_symbols(*terms) if s.op in ("real", "function") and s is not OUTCOME]


@lru_cache(maxsize=4096)
def outside_means(term: Term) -> frozenset[Term]:
    """The symbols on whose outcome a term would depend, if they were random."""
    if term.is_symbol:
        return frozenset(_values(term))
    parts = term.args[:1] if term.op == "named" else term.args[2:] if OUTCOME in term.bound else term.args
    found = frozenset({OUTCOME} if term.op == "conditional" else ()).union(*map(outside_means, parts))
    return found if term.op in ("derivative", "conditional") else found.difference(term.bound)


def _subject(term: Term) -> Term | None:
    """The symbol that a term is, or is an entry or a member of."""
    while term.op in ("part", "transpose", "apply"):
        term = term.args[0]
    return term if term.op in ("real", "function") else None


def _equations(formulas: Sequence[Formula]) -> Iterator[tuple[Term, Term]]:
    for formula in formulas:
        while formula.op in ("forall", "implies"):
            formula = formula.args[1]
        yield from (formula.args, formula.args[::-1]) if formula.op == "eq" else ()  # type: ignore[misc]


class Randomness:
    """`random` and `unsettled` part the symbols that are not known to be constant."""

    def __init__(self, scope: Scope, claim: Formula, hypotheses: Sequence[Formula]) -> None:
        self._meanings = {m.symbol.name: m for m in scope.meanings.values() if m.symbol}
        formulas = (claim, *hypotheses)
        symbols = [
            symbol
            for symbol in _values(*formulas)
            if not has_chance(symbol(*symbol.args[2:]) if symbol.op == "function" else symbol)
        ]
        said = [m for m in self._meanings.values() if RANDOM in m.traits]
        is_declared = any(f"declared {RANDOM}" in m.traits for m in said) or any(map(has_chance, formulas))
        binders = [term for term in subterms(*formulas) if OUTCOME in term.bound]
        stated = [
            term for term in subterms(*hypotheses) if term.op in (*_DISTRIBUTIONS, "independent", "mutually", "alike")
        ]

        self.random = {symbol for symbol in symbols if self._has(symbol, RANDOM)}
        bodies = [t.args[1] for t in (subterms(*stated) if is_declared else binders) if OUTCOME in t.bound]
        parts = [part for body in bodies for part in (body.args if body.op == "block" else (body,))]
        lone = [_subject(part) or (own[0] if len(own := list(outside_means(part))) == 1 else None) for part in parts]
        self.random |= {symbol for symbol in lone if symbol in symbols and not self._has(symbol, CONSTANT)}

        fixed = {symbol for symbol in symbols if self._has(symbol, CONSTANT)}
        fixed |= {
            s
            for term in filter(is_distribution, subterms(*formulas))
            for arg in term.args[2:]
            for s in outside_means(arg)
        }
        fixed |= {
            s
            for side, moment in _equations(hypotheses)
            if speaks_of_chance(moment) and not outside_means(moment)
            for s in outside_means(side)
        }
        self.unsettled = {s for term in binders for s in _values(term.args[1]) if s in symbols} - fixed - self.random
        self.unsettled -= {s for s in symbols if self._is_constant(s, is_declared=is_declared, is_told=bool(said))}
        usual = self._usual_coefficients(scope, binders) if scope.has_prose else set()
        self.unsettled -= usual
        self._spread(hypotheses, set(symbols) - fixed)
        self.coefficients = sorted((usual - self.random - self.unsettled) & claim.symbols, key=lambda s: s.name)

    def _usual_coefficients(self, scope: Scope, binders: Sequence[Term]) -> set[Term]:
        """The A and the b of 𝔼[Ax + b]: they have such letters, and stand beside what may be random in every mean."""
        are_capitals = any(
            is_capital(self._meanings[s.name].name.base) for s in self.random if s.name in self._meanings
        )

        is_penalised = scope.sorts.speaks_of(*_OF_PENALTIES) and not scope.sorts.speaks_of(*_OF_RANDOM_PARAMETERS)

        def is_usual(symbol: Term) -> bool:
            if not (meaning := self._meanings.get(symbol.name)) or meaning.parameters or symbol.op != "real":
                return False
            letter, is_matrix = letter_of(meaning.name.base), ONE not in scope.sizes.settled(meaning.whole).shape
            is_design = letter == "X" and bool(self.random) and not are_capitals
            is_parameter = letter in letters("parameter") and not scope.sorts.speaks_of(*_OF_RANDOM_PARAMETERS)
            is_parameter |= letter == r"\lambda" and is_penalised
            is_parameter |= letter == "u" and scope.sorts.speaks_of("control")
            is_lettered = (
                is_parameter
                or letter in letters("coefficient")
                or (is_matrix and (is_design or letter not in letters("random")))
            )
            is_plain = meaning.origin is not Origin.DIRECTIVE and r"\hat" not in meaning.name.base
            hints = {f"(random {letter.lower()})", *["(random_matrix)"] * is_matrix}
            is_hinted = scope.sorts.is_used(meaning.name, "averaged") or not hints.isdisjoint(scope.sorts.words)
            is_hinted |= any(source != TIME for source in hidden_sources(scope, meaning))
            return is_lettered and is_plain and not is_hinted

        usual = set(filter(is_usual, self.unsettled))
        for inside in (set(_values(term.args[1])) & (self.random | self.unsettled) for term in binders):
            usual -= inside if inside <= usual else set()
        return usual

    def _has(self, symbol: Term, trait: str) -> bool:
        return symbol.name in self._meanings and trait in self._meanings[symbol.name].traits

    def _is_constant(self, symbol: Term, *, is_declared: bool, is_told: bool) -> bool:
        """Where some symbols are said to be random, those that are described without that word are not."""
        meaning = self._meanings.get(symbol.name)
        if meaning is None or is_declared:
            return is_declared
        if meaning.parameters and (
            meaning.name.base in _SPECIAL or any(t.kind in ("LABEL", "EVENT") for t in meaning.name.below)
        ):
            return True  # a special function, or a density
        is_described = meaning.origin is not Origin.INFERRED or (meaning.sort and meaning.sort.weight is Weight.PROSE)
        return is_told and bool(is_described or meaning.traits)

    def _spread(self, hypotheses: Sequence[Formula], free: set[Term]) -> None:
        """What is equal to something random is random. If it is made of several symbols, any of them may be."""
        for _ in hypotheses:
            before = len(self.random), len(self.unsettled)
            for side, other in _equations(hypotheses):
                own, theirs = outside_means(side) & free, outside_means(other)
                is_surely = (
                    OUTCOME in theirs or not theirs.isdisjoint(self.random) or (has_chance(other) and is_random(other))
                )
                if own.isdisjoint(self.random) and (is_surely or not theirs.isdisjoint(self.unsettled)):
                    if _subject(side) in own and is_surely:
                        self.random |= own
                    elif _subject(side) in own or own.isdisjoint(self.unsettled):
                        self.unsettled |= own if _subject(other) is None or is_surely else set()
            self.unsettled -= self.random
            if (len(self.random), len(self.unsettled)) == before:
                break

    def question(self) -> tuple[str, str]:
        """What would settle it, in words and as a directive."""
        names = sorted(self.unsettled, key=lambda symbol: symbol.name)
        looks = (self._meanings[s.name].name.look if s.name in self._meanings else s.name for s in names)
        shown = " and ".join(f"`{s if s.op == 'real' else s.name}`" for s in names)
        return (
            f"it seems to hold if {shown} {'are' if names[1:] else 'is'} not random",
            f"assume {', '.join(looks)}: constant",
        )

    def written(self, formulas: Sequence[Formula], *, are_unsettled_random: bool) -> list[Formula]:
        bound = {variable for term in subterms(*formulas) for variable in term.bound}
        values: dict[Term, Term | Lambda] = {}
        members: dict[Term, Term] = {}
        for symbol in self.random | (self.unsettled if are_unsettled_random else set()):
            meaning: Meaning | None = self._meanings.get(symbol.name)
            parameters, look = symbol.args[2:], symbol.data[1]
            if meaning and meaning.holes == (1,) and symbol.op == "real" and symbol not in bound:  # a family of columns
                i, p = index("•i", symbol.columns), index("•p", symbol.rows)
                members[symbol] = family = function(
                    symbol.name, OUTCOME, i, rows=symbol.rows, look=look_of(meaning.name, [1])
                )
                values[symbol] = from_entries((p, i), family(_STAND_IN, i)[p, 0])
            else:
                whole = function(symbol.name, OUTCOME, *parameters, rows=symbol.rows, columns=symbol.columns, look=look)
                values[symbol] = Lambda(parameters, whole(_STAND_IN, *parameters)) if parameters else whole(_STAND_IN)

        @cache
        def by_members(term: Term) -> Term:
            if term.is_symbol or term.free.isdisjoint(members):
                return term
            if (
                term.op == "part"
                and (family := members.get(term.args[0]))
                and term.columns is ONE
                and fits(family.args[3], term.args[3])
            ):
                member = family(_STAND_IN, term.args[3])
                return member if term.rows is member.rows else member[term.args[1] : term.args[1] + term.rows, :]
            return rebuild(term, tuple(map(by_members, term.args)))

        return [_at_the_outcome(substitute(by_members(formula), values)) for formula in formulas]


@lru_cache(maxsize=4096)
def _at_the_outcome(term: Term) -> Term:
    """Unlike a substitution, this lets the means bind it."""
    if term is _STAND_IN or _STAND_IN not in term.free:
        return OUTCOME if term is _STAND_IN else term
    return rebuild(term, tuple(map(_at_the_outcome, term.args)))


def has_random_parameter(formula: Formula) -> bool:
    return any(is_random(arg) for term in subterms(formula) if term.op in _DISTRIBUTIONS for arg in term.args[2:])


def usual_suppositions(symbols: Sequence[Term], hypotheses: Sequence[Formula]) -> Iterator[tuple[str, list[Formula]]]:
    """What may go without saying of some random symbols, in words and as hypotheses. What is stated stays."""
    defined = {side.args[0] for side, other in _equations(hypotheses) if side.op == "apply" and other.op != "apply"}
    members = [symbol(*symbol.args[2:]) for symbol in symbols if symbol not in defined]
    plain = [member for member in members if len(member.args) == 2]
    apart = [independent(*plain)] if len(plain) > 1 else []
    distributed = {symbol for each in filter(is_distribution, hypotheses) for symbol in each.args[1].symbols}
    members = [member for member in members if member.args[2:] or member.args[0] not in distributed]
    for member in members:
        i = member.args[2] if member.args[2:] else index("•i", member.rows)
        if i.op == "index" and i.args[0] is not ONE and len(member.args) <= 3:
            apart.append(independent(member if member.args[2:] else member[i, :], over=i))
    stated = {side for side, _ in _equations(hypotheses)}
    members = [member for member in members if expectation(member) not in stated]
    centred = [for_all(member.args[2:], eq(expectation(member), 0)) for member in members]
    yield from [("the random symbols are independent", apart)] if apart else ()
    yield from (
        (f"`{member}` has mean zero", [*apart, zero]) for member, zero in zip(members[:4], centred, strict=False)
    )
    yield from [("the random symbols have mean zero", centred)] if members[1:] else ()
