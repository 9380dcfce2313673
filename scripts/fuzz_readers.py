"""Feed generated and mangled formulas, directives and prose to the readers. Anything but a clear refusal is a failure.

    python scripts/fuzz_readers.py --count 1000000 --jobs 8

Each input is made from its own number, so `--first N --count 1` repeats a failure.
"""

import logging
import random
import sys
import tempfile
import time
import tomllib
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from pathlib import Path

import click

from symeig import SymeigError
from symeig.read import draft_context, read_claim, read_document

SLOW = 2.0  # seconds of CPU time for one input, past which it counts as a hang
BATCH = 500
NAMES = r"A B X x y w b \lambda t n i k \mathbf{x} \hat{\beta} I 0 1 2 0.5 \mathbf{1} e f(x) v^{(k)} v^{(k-1)} c_i x_i"
NAMES += r" A_{ij} x_1 x_n A_{:,j} \sigma^2 y(t) \delta_{ij} \pi I_n u_j \mine"
# An @ stands for an expression, and a ~ for a space.
FORMS = r"""
@+@ @-@ @~@ @~@ @~@ -@ (@) [@]_{ij} (@)_i (@)^T @^T @' @^{-1} (@)^{-1} @^2 @^{@} @_{@} @/@ @\cdot~@ \frac{@}{@}
\sqrt{@} \|@\|^2 |@| ||@||_F \langle~@,@\rangle \tr(@) \det~@ \log~@ \exp(@) e^{@} diag(@) \sum_i~@ \sum_{i=1}^n~@
\sum_{k=0}^{t-1}@ \sum_{j\neq~i}@ \prod_{i,j}@ \max_i~@ @+\cdots+@ (@,\dots,@) \nabla_x~@ \nabla~@ \nabla^2_{@}@
\frac{d}{dt}@ \frac{\partial~@}{\partial~@} \left.@\right|_{x=@} \begin{bmatrix}@&@\\@&@\end{bmatrix}
\begin{pmatrix}@\\\vdots\\@\end{pmatrix} \mathbf{@} \hat{@} f(@) \underbrace{@}_{@} @\odot~@ [@]_{i=1}^n \dot{@} {@}
"""
SIGNS = r"= = = = := \le > \neq \succeq \approx \in &= \\&= =:"
DECLARATIONS = [
    r"let A, B \in \mathbb{R}^{n \times n}: symmetric, invertible",
    r"let X \in \mathbb{R}^{m \times n}",
    r"let x, w, b \in \mathbb{R}^n",
    r"let \lambda, t, c_i, f(x) \in \mathbb{R}: positive",
    r"let k \in \mathbb{N}",
    r"let v^{(k)}, y(t) \in \mathbb{R}^n",
    r"let u_i: columns of X",
    r"let x_i: entries of x",
    r"let \mathbf{x}: same as x",
    r"let \sigma^2 \in \mathbb{R}_+",
    r"forget x, c_i",
    r"notation gradient: row",
    r"notation matrix norm: Frobenius",
    r"\newcommand{\mine}[1][x]{\mathbf{#1}^T}",
]
TABLES = tomllib.loads(files("symeig.read.prose").joinpath("vocabulary.toml").read_text("utf-8"))
PHRASES = {name: " ".join(",".join(table.values()).split()).split(",") for name, table in TABLES.items()}
# A word in capitals stands for a phrase of that table, ANY for one of any, M for a name and R for a relation.
CLAUSES = """
let M be a ADJECTIVES NOUNS; M and M GRAMMAR ADJECTIVES; M has NOUNS HEDGES M; the NOUNS M of M is ANY; CUES R;
CUES R CUES R; MOODS R MOODS; R; R ANY; CIRCUMSTANCES NOUNS; M DEPENDENCE M; the columns of M are ADJECTIVES;
M is the SENSES; M and M PAIRS; the FACTORISATIONS R; ANY ANY M ANY; with M ADJECTIVES; (R); ANY; BLOCKS
"""
MENTIONS = r"""
A B x y \lambda n f(x) x_k \|x\| A^{-1} 0 a,b x\in\mathbb{R}^n m\times~n \hat~w \|Ax-y\|^2 f:\mathbb{R}\to\mathbb{R}
"""
RELATIONS = r"""
Ax=y A^T=A x=0 \lambda>0 f(x)=x^TAx \nabla~f(x)=2Ax x_{k+1}=Ax_k (AB)^T=A^TB^T x\sim~N(0,A) E[x]=0 i\ne~j =y y=Ax=Bx
2x^Ty\le\|x\|^2+\|y\|^2 \hat~w=A^{-1}y A=BB^T\quad(x=y) x=1\text{~if~}y>0 \min_x\|Ax-y\|^2 Ax=0\implies~x=0
"""
MARKS = "{}()[]|^_&$%#'.,;:=+-\\\n\t~ @⁻¹ᵀβ−𝐱中\u00a0\u0302²٣"
DEBRIS = r"""
\\ \left \right \left. \begin{ \end{array} \begin{cases} \text{ \text{if} \frac \over \not \def\a{\a\a}\a \let
\newcommand \quad \Rightarrow \dots \mid \rm \overset \sum \partial \nabla 99999999 \infty \forall
"""


def expression(rng: random.Random, depth: int) -> str:
    if depth == 0 or rng.random() < 0.2:
        return rng.choice(NAMES.split()) + " "
    first, *rest = rng.choice(FORMS.split()).replace("~", " ").split("@")
    return first + "".join(expression(rng, depth - 1) + part for part in rest)


def mangled(rng: random.Random, text: str, chance: float) -> str:
    while rng.random() < chance:
        start = rng.randrange(len(text) + 1)
        end = start + rng.choice((0, 0, 1, 3, 10))
        text = text[:start] + rng.choice((rng.choice([*MARKS, *DEBRIS.split()]), "", text[start:end] * 3)) + text[end:]
    return text


def relation(rng: random.Random) -> str:
    return mangled(rng, f"{expression(rng, rng.randrange(3))} {rng.choice(SIGNS.split())} {expression(rng, 3)}", 0.35)


def directives(rng: random.Random) -> list[str]:
    chosen = [line for line in DECLARATIONS if rng.random() < 0.4]
    chosen += [f"assume {relation(rng)}"] * (rng.random() < 0.2)
    return [mangled(rng, line, 0.06) for line in chosen]


def prose(rng: random.Random) -> str:
    def word(slot: str) -> str:
        if slot in ("M", "R", "(R)"):
            fence = "$$" if slot == "R" and rng.random() < 0.3 else "$"
            formula = rng.choice((MENTIONS if slot == "M" else RELATIONS).split()).replace("~", " ")
            return slot.replace(slot.strip("()"), fence + formula + fence)
        table = rng.choice(list(PHRASES)) if slot == "ANY" else slot.lower()
        return rng.choice(PHRASES[table]).strip() if slot.isupper() else slot

    clauses = (" ".join(map(word, rng.choice(CLAUSES.split(";")).split())) for _ in range(rng.randrange(3, 8)))
    return "".join(clause + rng.choice((". ", ". ", ", ", " ", " and ", ": ", ".\n\n")) for clause in clauses)


def read(number: int, folder: Path) -> None:
    """Most inputs are one claim with its directives. Every fifth is a small document, in prose or with those."""
    rng = random.Random(number)
    if number % 5:
        read_claim(relation(rng), directives(rng))
        return
    if number % 10:
        (path := folder / "prose.md").write_text(mangled(rng, prose(rng), 0.1), "utf-8")
        read_document(path, timeout=0.2)
        return
    suffix, comment = rng.choice(((".tex", "% symeig: {}"), (".md", "<!-- symeig: {} -->")))
    lines = [comment.format(line) for line in directives(rng)]
    for _ in range(3):
        lines += [comment.format(rng.choice(("given", "given for all t", "skip")))] * (rng.random() < 0.5)
        lines.append(rng.choice(("$%s$", "$$%s$$", r"\begin{align}%s\end{align}")) % relation(rng))
    (path := folder / f"input{suffix}").write_text(mangled(rng, "\n".join(lines), 0.3), "utf-8")
    draft_context(path)


def reraise(record: logging.LogRecord) -> bool:
    """The readers make an unread step of a fault of their own, and log it. Here it is a failure."""
    assert record.exc_info and record.exc_info[1]
    raise record.exc_info[1]


def run(numbers: range) -> tuple[Counter[str], dict[str, int]]:
    logging.getLogger("symeig.read").setLevel(logging.DEBUG)
    logging.getLogger("symeig.read").addFilter(reraise)
    tally, failures = Counter[str](), dict[str, int]()
    with tempfile.TemporaryDirectory() as folder:
        for number in numbers:
            start = time.process_time()
            try:
                read(number, Path(folder))
                tally["read"] += 1
            except SymeigError:
                tally["refused"] += 1
            except Exception as error:
                tally["crashed"] += 1
                frames = traceback.extract_tb(error.__traceback__)[-2:]
                where = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
                failures.setdefault(f"{type(error).__name__} at {where}", number)
            if time.process_time() - start > SLOW:
                tally["slow"] += 1
                failures.setdefault("slow", number)
    return tally, failures


@click.command(help=__doc__)
@click.option("--count", default=20_000, show_default=True)
@click.option("--first", default=0, show_default=True)
@click.option("--jobs", default=1, show_default=True)
def main(count: int, first: int, jobs: int) -> None:
    batches = [range(start, min(start + BATCH, first + count)) for start in range(first, first + count, BATCH)]
    tally, failures = Counter[str](), dict[str, int]()
    with ProcessPoolExecutor(jobs) as pool:
        for counted, failed in pool.map(run, batches):
            tally += counted
            failures = failed | failures
    for failure, number in failures.items():
        print(f"input {number}: {failure}")
    print(f"{count} inputs:", ", ".join(f"{tally[kind]} {kind}" for kind in ("read", "refused", "crashed", "slow")))
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
