"""Rendered derivations, read as text, compiled by pdflatex and laid out by Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import symeig as se
from symeig import Derivation, SymeigError, eq, render

PDFLATEX = shutil.which("pdflatex")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
needs_pdflatex = pytest.mark.skipif(PDFLATEX is None, reason="pdflatex is not installed")
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not installed")

n = se.size("n")
A, B, x = se.matrix("A", n, n), se.matrix("B", n, n), se.vector("x", n)
AWKWARD = r"100% a_b & <script>alert(1)</script> #1 {x} \input{none} ~^ λᵢ Aᵀ 中文 ŵ " + "long" * 40


def plot(figure):
    figure.subplots().plot([0, 1], [1, 0])


def halve(x):
    return x / 2


@pytest.fixture(scope="module")
def tidy():
    d = Derivation("Quadratic forms", "The gradient of $x^T A x$ is $2Ax$.")
    d.slip(eq(A @ B, B @ A), "matrices need not commute")
    d.assume(se.symmetric(A))
    d.section("The gradient")
    d.calc(se.derivative(x.T @ A @ x, x)).eq(A @ x + A.T @ x, "the product rule").eq(2 * A @ x, "symmetry")
    d.example("Small numbers.", d.steps[-1], {A: [[2, 1], [1, 3]], x: [1, 10]})
    with d.suppose(eq(A @ x, 0)):
        d.show(eq(x.T @ A @ x, 0))
    d.figure("A line.", plot)
    d.algorithm("Halving", halve)
    return d


@pytest.fixture(scope="module")
def awkward():
    d = Derivation(AWKWARD, AWKWARD)
    d.section(AWKWARD)
    d.say(AWKWARD + r" $\hat{\bm{\dot x}} \thetav^a^b \frac{1}{ \write18{x} \left( \begin{cases} & & \\ $")
    odd = se.scalar("50% <b>_&", look=r"\href{x}{y}^*") * se.scalar("a$\\b 中")
    d.show(eq(odd, odd), AWKWARD)
    long = sum((k * A @ B.T @ x for k in range(2, 30)), x)
    d.calc(se.norm(long) ** 2).eq(long.T @ long, "a square")
    wide = se.block([[x.T @ long, 1]])
    d.show(eq(wide, wide))
    d.show(eq(A @ B, B @ A), "wishful")
    d.assume(eq(long, 0), AWKWARD)
    d.figure(AWKWARD, plot)
    return d


def rendered(derivations, path):
    render(derivations, path)
    return path.read_text(encoding="utf-8")


def compile_twice(path):
    for _ in range(2):
        command = [PDFLATEX, "-no-shell-escape", "-interaction=nonstopmode", "-draftmode", path.name]
        log = subprocess.run(command, cwd=path.parent, capture_output=True).stdout.decode(errors="replace")
    return re.findall(r"^(?:! |Overfull|LaTeX Warning: (?:Reference|Label)).*", log, re.MULTILINE)


def test_a_derivation_reads_as_a_text(tidy, tmp_path):
    text = rendered(tidy, tmp_path / "out.md")
    assert "Assume that $`A`$ is symmetric\xa0(H1)." in text
    assert re.search(r"\n&= 2 A x && .*symmetry; by \(H1\).*\(1\)", text)
    assert "Suppose that $`A x = 0`$\xa0(S1)." in text
    assert re.search(r"This is false in general\..* For\n(.*\n){3}.*n = 2", text)
    assert r"\begin{bmatrix} 24 \\ 62 \end{bmatrix}" in text
    assert re.search(r"All \d steps are proved by symeig\. A numerical spot-check on \d+ instances", text)
    assert (tmp_path / re.search(r"!\[A line\.\]\((.+)\)", text)[1]).read_text().count("<svg") == 1


def test_a_step_refers_to_what_it_rests_on_across_derivations(tmp_path):
    a, b, c, e = map(se.scalar, "abce")
    first, second = Derivation("Equal numbers"), Derivation("Their squares")
    for d in (first, second):
        for hypothesis in (eq(a, b), eq(b, c), eq(c, e)):
            d.assume(hypothesis)
    lemma = first.show(eq(a, e))
    second.use(lemma)
    assert "by (H1)–(H3)" in rendered(first, tmp_path / "out.md")
    assert re.search(r"by .*“Equal numbers”", rendered(second, tmp_path / "out.md"))
    assert re.search(r"by .*\(1\.1\).*\(2\.1\)", rendered([first, second], tmp_path / "out.md"))


@pytest.mark.parametrize(
    ("suffix", "mark"), [(".tex", r"\stepmark{refuted}"), (".md", r"\[refuted\]"), (".html", 'class="mark refuted"')]
)
def test_only_a_step_that_is_not_proved_is_marked(tidy, awkward, tmp_path, suffix, mark):
    assert mark in rendered(awkward, tmp_path / f"out{suffix}")
    assert mark not in rendered(tidy, tmp_path / f"out{suffix}")


@needs_pdflatex
def test_the_latex_compiles_and_stays_inside_the_margins(tidy, awkward, tmp_path):
    text = rendered([tidy, awkward], tmp_path / "my proofs.tex")
    assert r"\tableofcontents" in text
    assert not re.search(r"\\(input|write|href)\b", text)
    assert compile_twice(tmp_path / "my proofs.tex") == []


@needs_pdflatex
def test_fragments_compile_in_a_plain_article(tidy, awkward, tmp_path):
    paper = tmp_path / "paper.tex"
    opening = r"\documentclass{article}\usepackage{amsmath,amssymb,graphicx}\begin{document}"
    paper.write_text("\n".join([opening, tidy.latex(), awkward.latex(), r"\end{document}"]), encoding="utf-8")
    assert compile_twice(paper) == []


@pytest.mark.parametrize("suffix", [".tex", ".md", ".html", pytest.param(".pdf", marks=needs_pdflatex)])
def test_the_same_derivation_gives_the_same_bytes(tidy, tmp_path, suffix):
    for folder in "ab":
        render(tidy, tmp_path / folder / f"out{suffix}")
    first, second = ({path.name: path.read_bytes() for path in (tmp_path / folder).iterdir()} for folder in "ab")
    assert first == second


def test_the_page_is_self_contained_and_text_stays_text(tidy, awkward, tmp_path):
    page = rendered([tidy, awkward], tmp_path / "out.html")
    assert "<script" not in page
    assert html.escape("<script>alert(1)</script>") in page
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'(?:href|src)="#?([^"]*)"', page)) <= {*ids, "data:,"}


MEASURE = """<iframe src="out.html" width="360" height="700" onload="
  const page = this.contentDocument, step = page.querySelector('details'), before = step.offsetHeight;
  step.querySelector('summary').click();
  document.body.textContent = JSON.stringify({
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    unfolded: step.offsetHeight - before,
    formula: page.querySelector('.formula math').getBoundingClientRect().width,
    background: getComputedStyle(page.documentElement).backgroundColor.match(/\\d+/g).map(Number),
  })"></iframe>"""


@needs_chromium
@pytest.mark.parametrize("dark", [False, True])
def test_the_page_fits_a_phone_and_its_steps_unfold(tidy, awkward, tmp_path, dark):
    render([tidy, awkward], tmp_path / "out.html")
    (tmp_path / "phone.html").write_text(MEASURE)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-sync"
    flags += " --disable-component-update --allow-file-access-from-files --dump-dom" + " --force-dark-mode" * dark
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "phone.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    measured = json.loads(re.search(r"<body>(.*)</body>", dom)[1])
    assert measured["overflow"] == 0
    assert measured["unfolded"] > 20
    assert measured["formula"] > 20
    assert (max(measured["background"]) < 60) == dark


def test_an_input_is_never_overwritten(tmp_path):
    from symeig.read import read_document

    notes = tmp_path / "notes.md"
    notes.write_text("$1 + 1 = 2$")
    with pytest.raises(SymeigError, match="one of the inputs"):
        render(read_document(notes), tmp_path / "." / "notes.md")
    assert notes.read_text() == "$1 + 1 = 2$"


@pytest.mark.parametrize(("error", "seen"), [(ZeroDivisionError, SymeigError), (KeyboardInterrupt, KeyboardInterrupt)])
def test_a_figure_that_raises_leaves_the_earlier_output_whole(tmp_path, error, seen):
    def fail(figure):
        raise error

    d = Derivation("Figures")
    d.figure("Fine.", plot)
    before = rendered(d, tmp_path / "out.tex"), sorted(tmp_path.iterdir())
    d.figure("Broken.", fail)
    with pytest.raises(seen) as raised:
        render(d, tmp_path / "out.tex")
    assert ((tmp_path / "out.tex").read_text(), sorted(tmp_path.iterdir())) == before
    assert (f"{Path(__file__).name}:{d.entries[-1].place.line}" in str(raised.value)) == (seen is SymeigError)


def test_a_condition_is_stated_once_and_then_referred_to(tmp_path):
    d = Derivation("Inverses")
    d.show(eq(A.I @ A @ x, x))
    d.show(eq(A @ A.I @ B, B))
    text = rendered(d, tmp_path / "out.md")
    assert text.count("provided that $`A`$ is invertible\xa0(C1).") == 1
    assert "if (C1)" in text


def test_an_example_of_a_closed_form_needs_no_value_for_the_sequence(tmp_path):
    k = se.natural("k")
    s = se.function("s", k)
    d = Derivation("Doubling")
    d.assume(se.for_all(k, eq(s(k), 2**k)))
    d.example("Ten steps.", d.show(eq(s(k + 1), 2 * 2**k)), {k: 9})
    assert "= 1024" in rendered(d, tmp_path / "out.md")


def test_an_example_must_meet_the_hypotheses(tmp_path):
    d = Derivation("Symmetry")
    d.assume(se.symmetric(A))
    d.example("Wrong numbers.", d.show(eq(A.T @ x, A @ x)), {A: [[0, 1], [0, 0]], x: [1, 2]})
    with pytest.raises(SymeigError, match=r"test_render\.py:\d+.*do not meet its hypotheses"):
        render(d, tmp_path / "out.html")


def test_a_wrong_destination_gets_a_clear_message(tidy, tmp_path, monkeypatch):
    with pytest.raises(SymeigError, match=r"must end in \.tex"):
        render(tidy, tmp_path / "out.docx")
    (tmp_path / "folder.html").mkdir()
    with pytest.raises(SymeigError, match="cannot write"):
        render(tidy, tmp_path / "folder.html")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SymeigError, match="apt install"):
        render(tidy, tmp_path / "out.pdf")


def test_jupyter_gets_mathematics(tidy):
    assert "<math" in tidy._repr_html_()
    assert re.search(r"refuted.*A B = B A.*bmatrix", se.prove(eq(A @ B, B @ A))._repr_latex_())


def test_plain_latex_loads_no_drawing_library():
    code = (
        "import sys, symeig; d = symeig.Derivation('t'); d.figure('c', print); d.latex();"
        "sys.exit(bool({'matplotlib', 'latexify', 'latex2mathml'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
