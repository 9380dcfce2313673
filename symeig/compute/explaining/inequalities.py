"""The gap between the sides of an inequality as a sum of squares, read from the certificate that proved it."""

from collections.abc import Iterator, Sequence

from symeig.compute.explaining.hypotheses import in_words
from symeig.compute.tidying import tidied
from symeig.core.building import ZERO, add, from_entries, identity, multiply, sum_over, trace
from symeig.core.definitions import exposed
from symeig.core.formulas import FALSE, eq
from symeig.core.substitution import renamed
from symeig.core.term import Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.kernel.theorem import premises_of
from symeig.operators.roots.meaning import norm
from symeig.search import plainly_follows
from symeig.working.indices import new_indices
from symeig.working.words import key, product, shown, summands, tidy, without, word_of


def gap_of(relation: Formula) -> Term:
    """The larger side minus the smaller."""
    small, large = exposed(relation).args
    return large if small is ZERO else large - small


def _contradictions(theorem: Theorem) -> Iterator[Sequence[tuple[Term, Theorem]]]:
    """The weighted inequalities that add up to 0 < 0, nearest to the conclusion first."""
    seen = {theorem: None}
    waiting = [theorem]
    for each in waiting:
        if each.rule == "combine" and each.conclusion is FALSE:
            yield each.arguments[3]
        waiting += (
            seen.setdefault(premise) or premise for premise in premises_of(each.arguments) if premise not in seen
        )


def _with_norms(value: Term, *avoided: Term) -> Term:
    """A sum of squares over one index or two is a squared norm. Any other sum gets plain names for its indices."""
    counters, body = list[Term](), value
    while body.op == "sum":
        counter, body = renamed(body, new_indices(body.args[0].args, *avoided, *counters)).args
        counters.append(counter)
    word = word_of(tidy(body))
    varying = [factor for factor in word.scalars if not factor.symbols.isdisjoint(counters)]
    halves = [factor for k, factor in enumerate(varying) if sum(key(f) == key(factor) for f in varying[:k]) % 2]
    if counters and len(counters) <= 2 and 2 * len(halves) == len(varying):
        root = tidied(from_entries(counters if counters[1:] else counters[0], multiply(*halves)), ())
        return product(word._replace(scalars=without(word.scalars, varying) or ()).term, tidy(norm(root) ** 2))
    return tidy(sum_over(counters, body))


def _about_the_mean(claim: Formula, given: Sequence[Formula]) -> Term | None:
    """The gap as a multiple of the squared distance of a matrix from its mean, where it is one."""
    arrays = [symbol for symbol in claim.symbols if symbol.op == "real"]
    if len(arrays) != 1 or claim.op in ("lt", "gt") or (X := arrays[0]).is_scalar or X.rows not in claim.symbols:
        return None
    if X.rows is not X.columns or all(term.op != "trace" for term in subterms(claim)):
        return None
    square = norm(X - (trace(X) / X.rows) * identity(X.rows)) ** 2
    return next((s for s in (X.rows * square, square) if plainly_follows(eq(gap_of(claim), s), given)), None)


def as_squares(claim: Formula, given: Sequence[Formula], theorem: Theorem) -> tuple[Term, str] | None:
    """A term that is equal to the gap and has a plain sign, and the reason for that sign."""
    if spread := _about_the_mean(claim, given):
        return spread, "a squared norm is nonnegative"
    for inequalities in _contradictions(theorem):
        denied = [(weight, fact) for weight, fact in inequalities if not fact.hypotheses <= theorem.hypotheses]
        if len(denied) != 1 or len(inequalities) < 2:
            continue
        denial = gap_of(denied[0][1].conclusion)
        scale = multiply(denied[0][0], *(denial.args[1:] if denial.op == "mul" and denial.args[0].op == "add" else ()))
        kept = [(weight, fact) for weight, fact in inequalities if fact is not denied[0][1]]
        total = tidy(add(*(w * _with_norms(gap_of(fact.conclusion), claim, *given) / scale for w, fact in kept)))
        is_plain = not any(part.is_symbol and "◦" in part.name for part in subterms(total))
        if is_plain and plainly_follows(eq(gap_of(claim), total), given):
            return shown(total), _why(total, [fact for _, fact in kept], given, claim.op in ("lt", "gt"))
    return None


def _why(total: Term, facts: Sequence[Theorem], given: Sequence[Formula], is_strict: bool) -> str:
    assumed = set(subterms(*(hypothesis for fact in facts for hypothesis in fact.hypotheses)))
    used = [in_words(formula) for formula in given if formula in assumed and formula.op != "eq"]
    used += [in_words(formula) for formula in given if is_strict and formula.op == "ne"]
    squares = "squares are nonnegative" if len(summands(total)) > 1 or total.op == "sum" else "a square is nonnegative"
    if is_strict and not used:
        return f"{squares}, and the hypotheses rule out zero"
    if used and not any(part.op == "power" for part in subterms(shown(total))):
        return "since " + " and ".join(used)
    return ", and ".join(filter(None, [squares, " and ".join(used)]))
