"""The derivations: proved, broken by any change of a step or loss of a hypothesis, and fit to print."""

import re
import runpy
import shutil
import subprocess
from importlib import import_module
from itertools import islice
from pathlib import Path

import pytest

from symeig import Derivation, eq, ones, prove, render
from symeig.core.signatures import RELATIONS
from symeig.core.substitution import rebuild
from symeig.core.term import subterms
from symeig.kernel import CITED
from symeig.numeric import Instances
from symeig.proof.entries import Role
from symeig.search import plainly_follows

NAMES = [
    "backpropagation",
    "conjugate_gradient",
    "eigen_basics",
    "gauss_markov",
    "kalman_filter",
    "laplacian_embedding",
    "linear_system",
    "logistic_regression",
    "low_rank",
    "modal_ode",
    "pca",
    "power_iteration",
    "quadratic_error",
    "quadratic_minimum",
    "rayleigh_quotient",
    "springs",
    "sylvester",
]
each_derivation = pytest.mark.parametrize("name", NAMES)

# The hypotheses whose loss refutes no step, each with the reason.
EXCEPTIONS = {
    "conjugate_gradient": {"r₀ ≠ 0": "without it β does not exist, at one x₀, which no sampling finds"},
    "power_iteration": {
        "n ≥ 2": "without it λ₂ does not exist",
        "|λᵢ/λ₁| < 1": "no instance refutes a limit",
    },
    "low_rank": {"k + r ≤ m": "without it the decomposition does not exist, which no instance can show"},
    "modal_ode": {
        "WQ = I": "it follows from QW = I",
        "QW = I": "it follows from WQ = I",
    },
    "quadratic_error": {
        "|1 − ρλⱼ| < 1 for all j": "no instance refutes a limit; test_derivations_numpy.py sees descent diverge",
    },
}


def module(name):
    return import_module(f"symeig.derivations.{name}")


def claimed(name):
    return [step for step in module(name).derivation.steps if step.status != "given"]


@each_derivation
def test_every_step_is_proved_and_agrees_with_numpy(name):
    steps = claimed(name)

    assert steps and [step for step in steps if not step] == []
    assert [step for step in steps if step.role is not Role.SLIP and not step.verdict.spot_check.trials] == []


@each_derivation
def test_each_result_that_the_manual_names_can_be_imported_as_a_lemma(name):
    page = (Path(__file__).parent.parent / "docs" / "derivations.md").read_text("utf-8")
    rows = re.findall(r"^\| (`.*?`) \|", page.split(f"## `{name}`")[1].split("\n## ")[0], re.MULTILINE)
    results = [getattr(module(name), result) for row in rows for result in re.findall(r"\w+", row)]

    assert results and all(result.verdict and result.at({}) for result in results)


@each_derivation
def test_a_slip_has_an_instance_that_is_refuted_in_its_own_right(name):
    for slip in (step for step in claimed(name) if step.role is Role.SLIP):
        assert slip.verdict.counterexample
        assert prove(slip.claim, slip.verdict.given).status == "refuted"


def changed(formula):
    """The formula with a sign or a coefficient changed in one of its relations, the last relation first."""
    if formula.op in RELATIONS or formula.op in ("tends", "eigenvalue", "positive_definite", "positive_semidefinite"):
        for place in (-1, -2) if formula.op in (*RELATIONS, "tends") else (0,):
            for side in changed_side(formula.args[place]):
                args = list(formula.args)
                args[place] = side
                yield rebuild(formula, tuple(args))
        return
    for place in reversed(range(len(formula.args))):
        if formula.args[place].is_formula:
            for part in changed(formula.args[place]):
                yield rebuild(formula, (*formula.args[:place], part, *formula.args[place + 1 :]))


def changed_side(side):
    if side.op == "add":
        yield rebuild(side, (*side.args[:-1], -side.args[-1]))
    one = 1 if side.is_scalar else ones(*side.shape)
    yield from (-side, 2 * side, side / 2, side + one, side - one)


def false_variants(claim, given):
    if claim.op == "tends":  # numbers cannot refute every limit, but a sequence has only one
        return list(islice((v for v in changed(claim) if not prove(eq(v.args[2], claim.args[2]))), 2))
    if claim.op == "ne":  # no coefficient breaks this
        return [eq(*claim.args)]
    instances = Instances(given)
    return list(islice((variant for variant in changed(claim) if not instances.agrees(variant)), 2))


@each_derivation
def test_no_step_survives_a_change_of_a_sign_or_a_coefficient(name, monkeypatch):
    """Each false variant is tried at the very place of its step, with the same lemmas at hand."""
    source, show, tried = module(name).__file__, Derivation.show, {}

    def show_variants_first(derivation, claim, reason="", **options):
        step = show(derivation, claim, reason, **options)
        derivation.undo()
        tried[claim] = false_variants(step.claim, given := step.verdict.given)
        for variant in tried[claim]:
            assert not show(derivation, variant, reason, **options)
            derivation.undo()
            # Numbers stop most variants before a search begins, so give the kernel its chance to go wrong too.
            assert not plainly_follows(variant, given)
        return show(derivation, claim, reason, **options)

    monkeypatch.setattr(Derivation, "show", show_variants_first)
    monkeypatch.setattr(Derivation, "derive", show_variants_first)  # what the author claims, without its working
    rerun = runpy.run_path(source)["derivation"]

    untried = [step for step in rerun.steps if step.role is Role.CLAIM and step.claim not in tried]
    assert len(untried) == 2 * sum(step.reason.startswith("induction") for step in untried), "a base and a conclusion"
    assert [str(claim) for claim, variants in tried.items() if not variants] == []


def is_needed(hypothesis, steps):
    """Whether, without it, a step has a counterexample or an instance at which its sides do not exist."""
    proved = [step for step in steps if step and step.role is not Role.SLIP]
    for step in (step for step in proved if hypothesis.claim in step.verdict.given):
        others = Instances([formula for formula in step.verdict.given if formula is not hypothesis.claim])
        claims = [step.verdict.claim] * (hypothesis in step.rests_on)
        claims += [c for c in step.verdict.conditions if not hypothesis.claim.symbols.isdisjoint(c.symbols)]
        claims = [claim for claim in claims if claim.op != "integrable"]  # in an instance, every mean exists
        with_it = Instances(step.verdict.given)
        if any(others.refute(claim) and (claim is step.verdict.claim or not with_it.refute(claim)) for claim in claims):
            return True
    return False


@each_derivation
def test_dropping_a_hypothesis_refutes_some_step(name):
    steps = module(name).derivation.steps
    hypotheses = [step for step in steps if step.role in (Role.HYPOTHESIS, Role.SUPPOSITION)]
    hypotheses = [step for step in hypotheses if step.reason != "the induction hypothesis"]
    for text in EXCEPTIONS.get(name, {}):
        hypotheses.remove(next(hypothesis for hypothesis in hypotheses if str(hypothesis.claim) == text))

    assert hypotheses or name == "backpropagation"
    assert [hypothesis for hypothesis in hypotheses if not is_needed(hypothesis, steps)] == []


def outline(formula):
    """The operators of a formula in order, which renaming its symbols does not change."""
    return tuple(part.op for part in subterms(formula))


def rules(formula, premises=frozenset()):
    """What a formula asserts in the end, each time with its premises."""
    if formula.op in ("forall", "implies"):
        return rules(formula.args[1], premises | {outline(formula.args[0])} if formula.op == "implies" else premises)
    if formula.op == "and":
        return [rule for part in formula.args for rule in rules(part, premises)]
    return [(premises, outline(formula))]


@each_derivation
def test_no_result_is_a_cited_theorem(name):
    cited = [
        rule for citation in CITED.values() if citation.statement is not None for rule in rules(citation.statement)
    ]

    for step in (step for step in claimed(name) if step.role is Role.CLAIM):
        for premises, conclusion in rules(step.claim, frozenset(map(outline, step.verdict.given))):
            assert not any(conclusion == theirs and needed <= premises for needed, theirs in cited)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_all_compile_with_no_overfull_line_or_loose_reference(tmp_path):
    render([module(name).derivation for name in NAMES], tmp_path / "all.tex")
    for _ in range(2):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "all.tex"]
        log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace", check=True).stdout

    assert "Overfull" not in log and "undefined" not in log and "multiply defined" not in log
    labels = re.findall(r"\\newlabel\{[^}]*:(\d+)\}\{\{\d+\.(\d+)\}", (tmp_path / "all.aux").read_text("utf-8"))
    assert len(labels) > 100 and all(ours == printed for ours, printed in labels)
    assert len(list(tmp_path.glob("all-figure-*.pdf"))) == 7
