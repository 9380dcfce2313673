"""One numbered claim as text: a string or a document, with its shapes declared by directives, in prose, or not at all.

The verdict is held against the term that was printed, so a misreading shows as a false verdict.
"""

import logging
import random
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import symeig
from scripts.random_claims.claims import random_claim
from scripts.random_claims.judging import judge_proof, truth
from scripts.random_claims.oracle import Undefined
from scripts.random_claims.points import random_point
from scripts.random_claims.printing import Author, Unprintable
from symeig.core.substitution import rebuild
from symeig.core.term import ONE
from symeig.read import read_document

FORMS = ("string", "directives", "prose", "undeclared")
PROPERTIES = ("symmetric", "skew_symmetric", "diagonal", "orthogonal", "positive_semidefinite")
DISPLAYS = ("$$%s %s %s$$", "$%s %s %s$.", r"\begin{align} %s &%s %s. \end{align}", r"\[ %s %s %s \]")
OPENINGS = ("Then", "It follows that", "Hence", "We obtain", "One checks that", "Therefore,")
SUPPOSITIONS = ("Suppose that %s.", "Assume %s.", "We assume that %s.")
SEARCHES = 60  # for a point at which a flagged slip fails


def set_of(author, symbol):
    if symbol.op == "natural":
        return r"\mathbb{N}"
    sides = [author.count(side) for side in (symbol.shape[:1] if symbol.columns is ONE else symbol.shape)]
    field = r"\mathbb{C}" if symbol.is_complex else r"\mathbb{R}"
    return field if symbol.is_scalar else field + "^{" + r" \times ".join(sides) + "}"


def _in_words(author, symbol, name):
    ways = [rf"Let ${name} \in {set_of(author, symbol)}$.", rf"Take any ${name} \in {set_of(author, symbol)}$."]
    if symbol.op == "real" and symbol.is_scalar:
        ways += [f"Let ${name}$ be a real number.", f"Here ${name}$ is a scalar."]
    elif symbol.op == "real" and ONE not in symbol.shape:
        ways += [rf"Let ${name}$ be an ${author.count(symbol.rows)} \times {author.count(symbol.columns)}$ matrix."]
    return author.rng.choice(ways)


def _hypothesis(author, formula, is_directive):
    if formula.op not in PROPERTIES:
        return ("%s" if is_directive else "$%s$") % " ".join(author.relation(formula))
    return ("%s: %s" if is_directive else "$%s$ is %s") % (author(formula.args[0]), formula.op.replace("_", " "))


def written(rng, form, claim, given):
    """The directives and the text. A string has no text but its claim."""
    author, is_directed = Author(rng), form in FORMS[:2]
    relation = author.relation(claim)
    hypotheses = [_hypothesis(author, formula, is_directed) for formula in given]
    symbols = [(symbol, name) for symbol, name in list(author.symbols.items()) if symbol.op != "size"]
    if form == "undeclared" and any(symbol.is_complex for symbol, _ in symbols):
        raise Unprintable
    directives = [rf"let {name} \in {set_of(author, symbol)}" for symbol, name in symbols if is_directed]
    directives += [f"assume {hypothesis}" for hypothesis in hypotheses if is_directed]
    if form == "string":
        return directives, " ".join(relation)
    sentences = [_in_words(author, *each) for each in symbols if form == "prose"]
    sentences += [rng.choice(SUPPOSITIONS) % hypothesis for hypothesis in hypotheses if not is_directed]
    return directives, " ".join([*sentences, rng.choice(OPENINGS), rng.choice(DISPLAYS) % relation])


def _reraise(record):
    """The reader makes an unread step of a fault of its own, and logs it."""
    raise record.exc_info[1]


def verdict_of(form, directives, text, timeout):
    if form == "string":
        return symeig.prove(text, directives, timeout)
    with TemporaryDirectory() as folder:
        lines = [f"% symeig: {directive}" for directive in directives]
        (path := Path(folder, "claim.tex")).write_text("\n".join([*lines, text, ""]))
        steps = read_document(path, timeout=timeout).steps
    return steps[-1].verdict if steps else symeig.Verdict(symeig.Status.UNREAD, None, "no step")


def _deserves_flag(rng, claim, given):
    """Whether it fails at some point, or its sides exist at none."""
    exists = False
    for _ in range(SEARCHES):
        with suppress(Undefined):
            if (holds := truth(claim, given, random_point(rng, [claim], given))) is False:
                return True
            exists |= bool(holds)
    return not exists


def _turned(term):
    """The term with each Jacobian transposed."""
    if term.is_symbol:
        return term
    term = rebuild(term, tuple(map(_turned, term.args)))
    return term.T if term.op == "derivative" and not (term.args[0].is_scalar or term.args[1].is_scalar) else term


def trial(seed, number, timeout):
    """The form of the text, the outcome, and the text. Even numbers are true by construction."""
    logging.getLogger("symeig.read").setLevel(logging.DEBUG)
    logging.getLogger("symeig.read").addFilter(_reraise)
    rng, is_true = random.Random(f"{seed}:{number}"), number % 2 == 0
    form, text = rng.choice(FORMS), None
    while text is None:
        _, claim, given = random_claim(rng, is_true)
        with suppress(Unprintable):
            directives, text = written(rng, form, claim, given)
    words = " ;; ".join([text, *directives])
    try:
        verdict = verdict_of(form, directives, text, timeout)
    except Exception as error:
        return form, "crashed", f"{words}: {error!r}"
    outcome = str(verdict.status)
    if outcome == "proved":
        outcome = judge_proof(rng, claim, given)
        with suppress(symeig.SymeigError):  # authors lay a Jacobian out both ways, so a proof of either counts
            outcome = judge_proof(rng, _turned(claim), given) if outcome == "false proved" else outcome
    elif outcome in ("refuted", "ill-formed") and not _deserves_flag(rng, claim, given):
        outcome = "false refuted" if is_true else f"{outcome}, not confirmed"
    return form, outcome, f"{words}\n    read as {verdict.claim}: {verdict.reason}"
