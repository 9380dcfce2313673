"""Which laws of the norms concern a term."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from symeig.core.building import identity, multiply, node
from symeig.core.counts import constant, is_natural
from symeig.core.definitions import exposed, same
from symeig.core.errors import ShapeError
from symeig.core.substitution import rebuild
from symeig.core.symbols import index
from symeig.core.term import ONE, Formula, Term, subterms
from symeig.kernel import Theorem
from symeig.operators.norms import lemmas, singular, sums
from symeig.operators.norms.meaning import gram
from symeig.operators.roots.meaning import norm
from symeig.operators.spectra.meaning import largest_eigenvalue, smallest_eigenvalue, spectrum
from symeig.search.context import Context
from symeig.search.derived import congruent
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known, known
from symeig.search.inverses import inverse_rules, nonsingular
from symeig.search.order.estimates import Survey, estimated_in, has_estimates
from symeig.search.outlines import Lemma
from symeig.search.saturation import saturate
from symeig.search.tables import Moment, Stage, estimates, source, tactic


class _Laws(NamedTuple):
    sign: Lemma
    triangle: Lemma
    scaling: Lemma | None = None
    product: Lemma | None = None
    identity: Lemma | None = None
    diagonal: Lemma | None = None


_LAWS = {
    "norm": _Laws(lemmas.frobenius_root, lemmas.frobenius_triangle, lemmas.frobenius_scaling, lemmas.frobenius_product),
    "norm_2": _Laws(
        lemmas.spectral_root,
        lemmas.spectral_triangle,
        lemmas.spectral_scaling,
        lemmas.spectral_product,
        lemmas.spectral_of_identity,
        sums.norm_of_diagonal,
    ),
    "norm_1": _Laws(
        sums.one_nonnegative,
        sums.one_triangle,
        sums.one_scaling,
        sums.one_product,
        sums.one_of_identity,
        sums.one_of_diagonal,
    ),
    "norm_max": _Laws(sums.others_below_largest, sums.largest_triangle),
}
_SPECTRAL = {"norm_2", "largest_singular_value", "smallest_singular_value", "singular_values", "spectral_radius"}
_KINDS = {"norm": "F", "norm_1": "1", "norm_inf": "∞", "norm_max": "max"} | dict.fromkeys(_SPECTRAL, "2")
_EIGENVALUES = {"eigenvalues", "largest_eigenvalue", "smallest_eigenvalue"}


def _flipped(term: Term) -> Term:
    """The transpose, with products and sums taken apart so that their parts show."""
    term = exposed(term) if term.op == "named" else term
    match term.op, term.args:
        case _ if term.is_scalar and term.op != "mul":
            return term
        case "transpose", (inner,):
            return inner
        case "mul", factors:
            return multiply(*map(_flipped, reversed(factors)))
        case "add" | "neg" | "div", parts:
            return node(term.op, *map(_flipped, parts))
    return term.T


def _compare(survey: Survey, X: Term) -> None:
    """The ways from each kind of norm that the problem has to the others."""
    kinds = {_KINDS[op] for op in survey.stated if op in _KINDS}
    has_sums = not kinds.isdisjoint({"1", "∞"})
    laws: list[Lemma] = []
    if len(kinds) > 1 and ONE not in X.shape:
        laws += [lemmas.spectral_below_frobenius, lemmas.frobenius_below_spectral, lemmas.spectral_of_transpose]
    if has_sums and (len(kinds) > 1 or survey.in_force.effort > 1):
        laws += [sums.one_nonnegative, sums.one_below_spectral, sums.frobenius_below_one, sums.spectral_between]
        laws += [lemmas.spectral_of_transpose]
    if "max" in kinds:
        laws += [sums.largest_below_one, sums.largest_below_spectral, sums.others_below_largest]
        laws += [sums.largest_of_transpose]
        survey.take(lemmas.root_of_product, a=X.rows, b=X.columns)
    laws += [lemmas.frobenius_by_rank] * ("rank" in survey.stated)
    for law in (*laws, lemmas.frobenius_root, lemmas.spectral_root) if laws else ():
        survey.take(law, X=X)
        survey.take(law, X=X.T)


def _scalars_apart(term: Term) -> tuple[Term, Term] | None:
    if term.op == "div":
        return 1 / term.args[1], term.args[0]
    if term.op == "mul" and (scalars := [factor for factor in term.args if factor.is_scalar]):
        rest = [factor for factor in term.args if not factor.is_scalar]
        return (multiply(*scalars), multiply(*rest)) if rest else (scalars[0], multiply(*scalars[1:]))
    return None


def _undo(survey: Survey, op: str, M: Term, X: Term, rest: Term) -> None:
    """Where X is M⁻¹ times the rest, the norm of the rest is that of the product MX."""
    in_force = survey.in_force
    if regular := nonsingular(in_force, M.args[0] if M.op == "transpose" else M):
        survey.add(inverse_rules(M.args[0] if M.op == "transpose" else M, regular))
    if equal := in_force.follows(multiply(M, X), rest):
        survey.add([known(congruent(lambda term: node(op, term), equal()))])
        survey.visit(node(op, multiply(M, X)))


def _of_products(survey: Survey, op: str, X: Term) -> None:
    is_spectral = op == "norm" and not survey.stated.isdisjoint(_SPECTRAL | _EIGENVALUES)
    for left, right in survey.products(X):
        if product := _LAWS[op].product:
            survey.follow(product, X=left, Y=right)
        if left.op == "inverse":
            _undo(survey, op, left.args[0], X, right)
        if op == "norm_2" and right.rows is ONE:
            survey.follow(lemmas.norm_of_outer_product, x=left, v=_flipped(right))
        elif op == "norm_2" and survey.in_force.follows(multiply(right, right.T), identity(right.rows)):
            survey.take(lemmas.orthonormal_rows_keep_norm, X=left, Y=right)
        for matrix, rest in ((left, right), (_flipped(right), _flipped(left))) if is_spectral else ():
            if ONE not in matrix.shape:
                survey.follow(lemmas.spectral_stretch, X=matrix, Y=rest)
                if not survey.stated.isdisjoint({"smallest_singular_value", "smallest_eigenvalue"}):
                    survey.follow(singular.least_stretch, X=matrix, Y=rest)


def _of_square(survey: Survey, op: str, X: Term) -> None:
    in_force, laws = survey.in_force, _LAWS[op]
    if laws.diagonal and (entries := in_force.diagonal_of(X)) is not None:
        survey.take(laws.diagonal, x=entries)
    if laws.identity:
        survey.take(laws.identity, m=X.rows)
    if (inverse := X.args[0] if X.op == "transpose" else X).op == "inverse":
        M = inverse.args[0] if inverse is X else inverse.args[0].T
        whole = M if inverse is X else _flipped(inverse.args[0])
        parts = (part.args[0] if part.op == "neg" else part for part in whole.args if whole.op == "add")
        _undo(survey, op, M, X, identity(X.rows))
        survey.visit(*(node(op, multiply(part, X)) for part in parts if part.op != "identity"))


def _as_product(survey: Survey, term: Term) -> None:
    """The goal may bound it by the norms of factors that are its own only once the facts are used."""
    in_force, X = survey.in_force, term.args[0]
    for bound in (t for t in subterms(in_force.goal) if t.op == "mul" and term not in t.args):
        factors = [factor.args[0] for factor in bound.args if factor.op in _LAWS]
        with suppress(ShapeError):
            if len(factors) > 1 and (product := multiply(*factors)).shape == X.shape:
                in_force.notice(in_force.space.form(product - X).blocks.values())
                saturate(in_force)
                if equal := in_force.follows(product, X) or in_force.follows(-product, X):
                    survey.add([known(congruent(lambda side: node(term.op, side), equal()))])
                    survey.visit(node(term.op, product))


def _of_spectral(survey: Survey, X: Term) -> None:
    if X.op == "transpose":
        survey.follow(lemmas.spectral_of_transpose, X=X)
        survey.take(lemmas.spectral_of_transpose, X=X.args[0])
    if X.op == "inverse":
        survey.follow(singular.inverse_of_definite, A=X.args[0])
    for entry in subterms(*survey.formulas) if X.rows is X.columns is not ONE else ():
        if entry.op == "part" and entry.args[0] is spectrum(X) and entry.is_scalar and entry.symbols <= survey.fixed:
            survey.take(lemmas.spectrum_below_norm, A=X, i=entry.args[1])
    if X.op == "power" and is_natural(X.args[1]) and constant(X.args[1]) is None:
        survey.follow(lemmas.spectral_power, A=X.args[0], k=X.args[1])
    for side in (X, X.T) if not survey.stated.isdisjoint(_EIGENVALUES) else ():
        survey.take(lemmas.spectral_of_transpose, X=side)
        survey.take(lemmas.spectral_root, X=side)
    if not survey.stated.isdisjoint(_EIGENVALUES) or survey.in_force.effort > 1:
        is_square = X.rows is X.columns
        if is_square and survey.take(lemmas.norm_of_symmetric, A=X):
            survey.visit(largest_eigenvalue(X), smallest_eigenvalue(X))
        elif "norm_2" in survey.stated or "largest_singular_value" in survey.stated:
            survey.visit(largest_eigenvalue(gram(X)))


@estimates("norm_1 norm_2 norm_max", plain="norm")
def _estimates(survey: Survey, term: Term, X: Term) -> None:
    op, X = term.op, exposed(X) if X.op == "named" else X
    if op == "norm_2" and ONE in X.shape:
        for side in (X, X.T):
            survey.take(lemmas.spectral_of_transpose, X=side)
        return survey.visit(norm(X))
    laws = _LAWS[op]
    survey.take(laws.sign, X=X)
    if not survey.alike(term):
        survey.visit(
            *(norm(side) if op == "norm_2" and ONE in side.shape else node(op, side) for side in survey.sides())
        )
    _compare(survey, X)
    if X.op != "mul" and term in estimated_in(survey.in_force.goal):
        _as_product(survey, term)
    if (pair := _scalars_apart(X)) and laws.scaling:
        survey.follow(laws.scaling, a=pair[0], X=pair[1])
    else:
        _of_products(survey, op, X)
    if X.op == "neg":
        survey.visit(node(op, X.args[0]))
    if X.rows is X.columns is not ONE:
        _of_square(survey, op, X)
    for one, other in survey.sums(term):
        survey.take(laws.triangle, X=one, C=other)
    if op == "norm_2":
        _of_spectral(survey, X)


@estimates("", plain="abs")
def _of_absolute(survey: Survey, term: Term, a: Term) -> None:
    """It is every norm of a scalar."""
    if survey.stated.isdisjoint({*_KINDS, "abs", "norm_nuclear"}):
        return
    survey.take(lemmas.absolute_bounds, a=a)
    survey.take(lemmas.absolute_of_positive, a=a)
    if a.op == "trace":
        for left, right in survey.products(a.args[0]):
            survey.follow(lemmas.cauchy_schwarz, X=_flipped(left), C=right)
    elif a.op in ("mul", "dot") and not _scalars_apart(exposed(a)):
        kinds = ["norm"] + ["norm_1"] * (not survey.stated.isdisjoint({"norm_1", "norm_inf"}))
        for op in kinds:
            _of_products(survey, op, exposed(a))
            _of_products(survey, op, _flipped(exposed(a))) if op != "norm" else None


@estimates("norm_inf")
def _of_row_sums(survey: Survey, _: Term, X: Term) -> None:
    survey.visit(node("norm_1", _flipped(X)))


@estimates("largest_singular_value")
def _of_largest(survey: Survey, _: Term, X: Term) -> None:
    survey.visit(node("norm_2", X))


@estimates("smallest_singular_value")
def _of_smallest(survey: Survey, _: Term, X: Term) -> None:
    for side in (X,) if X.rows is X.columns else (X, X.T):
        survey.take(singular.least_stretch, X=side, Y=side.T)
        survey.follow(singular.least_below_largest, X=side)
        survey.take(singular.least_of_tall, X=side) if X.rows is not X.columns else None


@estimates("singular_values norm_nuclear")
def _of_singular_values(survey: Survey, term: Term, X: Term) -> None:
    for entry in subterms(*survey.formulas):
        if entry.op == "part" and entry.args[0] is term and entry.is_scalar and entry.symbols <= survey.fixed:
            survey.take(singular.singular_root, X=X, j=entry.args[1])
    if term.op == "norm_nuclear":
        survey.stated |= {"norm_1", "norm"}
        survey.follow(singular.norms_of_singular_values, X=X)


@estimates("spectral_radius")
def _of_radius(survey: Survey, _: Term, A: Term) -> None:
    if not survey.stated.isdisjoint({"norm", "norm_2", "largest_singular_value"}):
        survey.follow(lemmas.radius_below_norm, A=A)


def _named(term: Term) -> Term:
    """With each norm that is written out by its definition under its name, for which its laws are known."""
    if term.op == "max":
        wholes = (t.args[0] for t in subterms(term) if t.op == "part" and t.args[0].symbols <= term.symbols)
        names = (node(op, X) for X in wholes if not X.is_complex for op in ("norm_max", "norm_1", "norm_inf"))
        return next((name for name in names if same(name, term)), term)
    return term if term.is_symbol or term.bound or term.op == "named" else rebuild(term, tuple(map(_named, term.args)))


@tactic("le lt", Stage.RECAST, 40)
def by_naming_norms(context: Context, goal: Formula, effort: int) -> Theorem | None:
    is_apt = any(term.op in _KINDS for term in estimated_in(goal)) and any(term.op == "max" for term in subterms(goal))
    return context.prove(named, effort) if is_apt and (named := _named(goal)) is not goal else None


@tactic("le", Stage.DIRECT, 5)
def by_both_signs(context: Context, goal: Formula, effort: int) -> Theorem | None:
    """A bound on |a|, or on the norm of a symmetric matrix, is a bound on each side of zero."""
    small, large = goal.args
    if small.op == "abs" and not (inner := small.args[0]).is_complex and has_estimates(inner):
        facts = lemmas.absolute_at_most.facts(context, effort, a=inner, b=large)
    elif (
        small.op == "norm_2"
        and (inner := small.args[0]).op == "add"
        and inner.rows is inner.columns
        and not inner.is_complex
    ):
        has_eigenvalues = any(
            t.op in _EIGENVALUES for f in (goal, *(t.conclusion for t in context.theorems)) for t in estimated_in(f)
        )
        facts = lemmas.norm_from_eigenvalues.facts(context, effort, A=inner, a=large) if has_eigenvalues else iter(())
    else:
        return None
    return next((fact.theorem for fact in facts), None)


@source(Moment.AFTER_ATOMS)
def equations_of_norms(in_force: EquationSet) -> Iterator[Known]:
    context, effort = in_force.context, in_force.effort
    if all(atom.op != "eigenvalues" for atom, _ in in_force.atoms):
        return
    formulas = in_force.goal, *(theorem.conclusion for theorem in context.theorems)
    for term in dict.fromkeys(term for formula in formulas for term in estimated_in(formula)):
        X, facts = term.args[0], list[Known]()
        if not term.symbols <= in_force.goal.symbols | context.symbols:
            continue
        if term.op in ("norm_2", "largest_singular_value"):
            facts += lemmas.spectral_root.facts(context, X=X)
            facts += lemmas.norm_of_semidefinite.facts(context, effort - 1, A=X) if X.rows is X.columns else ()
            for law in (singular.norm_of_inverse, singular.least_of_semidefinite) if X.op == "inverse" else ():
                facts += law.facts(context, effort - 1, A=X.args[0])
            facts += singular.norm_of_pseudoinverse.facts(context, effort - 1, X=X.args[0]) if X.op == "pinv" else ()
        elif term.op == "smallest_singular_value":
            facts += singular.least_of_semidefinite.facts(context, effort - 1, A=X) if X.rows is X.columns else ()
            for side in (X, X.T):
                facts += singular.least_stretch.facts(context, X=side, Y=side.T)
        elif term.op == "singular_values":
            if X.rows is X.columns and any(atom.op == "product" for atom, _ in in_force.atoms):
                facts += singular.product_of_singular_values.facts(context, A=X)
            j = index("◦e", X.columns)
            facts += (Known(f.formula, f.prove, (j,)) for f in singular.singular_root.facts(context, X=X, j=j))
        yield from (fact for fact in facts if fact.formula.op == "eq")
