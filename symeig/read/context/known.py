"""Names for symbols that were made in Python, so that LaTeX can speak of them as symeig prints them."""

from collections.abc import Sequence
from contextlib import suppress

from symeig.core.term import ONE, Term, free_symbols, subterms
from symeig.notation import latex
from symeig.notation.survey import shown_subterms
from symeig.read.document import Typesetter
from symeig.read.errors import Unread
from symeig.read.meaning.scope import Meaning, Origin, Scope
from symeig.read.notation.brackets import flat, paired
from symeig.read.notation.names import Name, pattern, readings
from symeig.read.notation.syntax import Node, parse
from symeig.read.notation.tokens import Run, Token
from symeig.read.text.tex import pieces


def _tokens(typesetter: Typesetter, term: Term) -> Run:
    return flat(paired(typesetter.tokens(pieces(latex(term)))))


def _learn(scope: Scope, typesetter: Typesetter, term: Term, shown: Sequence[Term] = ()) -> Meaning | None:
    """Give `term` the name that it prints as. The symbols `shown` in that name are its indices and arguments."""
    typesetter.vocabulary.learn(tokens := _tokens(typesetter, term))
    head, *rest = parse(tuple(typesetter.vocabulary.named(tokens))).factors or (Node("none"),)
    by_letter = {_tokens(typesetter, symbol): symbol for symbol in shown}
    if not head.is_name or len(rest) > 1 or (rest and not rest[0].is_bracket):
        return None
    letters = {written[0].text for written, symbol in by_letter.items() if symbol.op != "real"}
    family, filling = pattern(readings(head)[0][0], letters.__contains__)
    arguments = rest[0].items if rest else ()
    parameters = [symbol for item in arguments for written, symbol in by_letter.items() if parse(written) == item]
    holes = [by_letter[slot] for slot in filling if slot in by_letter]
    if len(parameters) != len(arguments) or len(holes) != len(filling):
        return None
    value = term + 1 if term.op == "index" else term
    symbol = term.args[0] if term.op == "apply" else term if term.op in ("real", "natural") else None
    meaning = Meaning(family, value, Origin.DIRECTIVE, tuple(holes), tuple(parameters), arguments, symbol)
    return scope.meanings.setdefault(family.key, meaning)


def _learn_parts(scope: Scope, meaning: Meaning) -> None:
    """xᵢ is an entry of the vector x, Aᵢⱼ one of the matrix A, and aᵢ a column of A."""
    name, whole, hole = meaning.name, meaning.whole, Token("OP", "#")
    axes = [axis for axis in (0, 1) if whole.shape[axis] is not ONE]
    below_count = sum(token == hole for token in name.below)
    options = [(name.base, axes)]
    if len(axes) == 2 and len(name.base) == 1 and name.base.isupper() and not name.below:
        options += [(name.base.lower(), [1])] * (Name(name.base.lower()).key not in scope.meanings)
    for base, picked in options if axes else ():
        below = (*name.below, *(token for _ in picked for token in (Token("COMMA", ","), hole)))[
            0 if name.below else 1 :
        ]
        holes = (*meaning.holes[:below_count], *picked, *meaning.holes[below_count:])
        part = Meaning(
            Name(base, below, name.above), whole, meaning.origin, holes, meaning.parameters, meaning.arguments
        )
        scope.meanings.setdefault(part.name.key, part)


def _learn_one(scope: Scope, typesetter: Typesetter, term: Term) -> Meaning | None:
    shown = term.args[2:] if term.op == "function" else term.args[1:] if term.op == "named" else ()
    if not all(argument.is_symbol for argument in shown):  # its definition is known at these arguments alone
        typesetter.vocabulary.learn(tokens := _tokens(typesetter, term))
        scope.calls[parse(tuple(typesetter.vocabulary.named(tokens))).factors] = term
        return None
    return _learn(scope, typesetter, term(*shown) if term.op == "function" else term, shown)


def learn_terms(scope: Scope, typesetter: Typesetter, known: Sequence[Term]) -> None:
    """Take in the symbols and defined names in some terms: first those that they show, then those inside names."""
    free = set(free_symbols(*known))
    scope.taken.update(symbol.name for symbol in free)
    scope.stated_sizes.update(symbol for symbol in free if symbol.op == "size")
    for terms in (shown_subterms(*known), subterms(*known)):
        found = []
        for term in terms:
            if term.op == "named" or (term.is_symbol and (term.op != "index" or term in free)):
                with suppress(Unread):  # a look that is no name
                    found.append(_learn_one(scope, typesetter, term))
        for meaning in filter(None, found):
            _learn_parts(scope, meaning)
