"""A small and a large claim of each family of operators, through each interface."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.editor import Client
from benchmarks.processes import SYMEIG, measured

SQUARE = r"A, B, C, D, E, F \in \mathbb{R}^{n \times n}"
RANDOM = [
    r"x, \mu, a \in \mathbb{R}^n",
    r"A, B \in \mathbb{R}^{n \times n}",
    r"S \in \mathbb{R}^{n \times n}: symmetric",
]
MOMENTS = [*RANDOM, r"x: random", r"\mathbb{E}[x] = \mu", r"\operatorname{Cov}(x) = S"]
GAUSSIAN = [*RANDOM, "S: positive definite", "x: random", r"x \sim \mathcal{N}(0, S)"]
COMPLEX = [r"A, B, C, D, E, F \in \mathbb{C}^{n \times n}"]
DATA = [
    r"X \in \mathbb{R}^{m \times n}",
    r"w \in \mathbb{R}^n",
    r"y \in \mathbb{R}^m",
    r"V \in \mathbb{R}^{k \times m}",
]
CLAIMS = {
    "Kronecker": (r"(A \otimes B)^T = A^T \otimes B^T", [SQUARE]),
    "Kronecker, large": (
        r"((A \otimes B \otimes C)(D \otimes E \otimes F))^{-1} = (AD)^{-1} \otimes (BE)^{-1} \otimes (CF)^{-1}",
        [SQUARE],
    ),
    "Pseudoinverse": (r"(A^+ A)^2 = A^+ A", [SQUARE]),
    "Rank, large": (
        r"\operatorname{rank}(ABC + DE) \le \operatorname{rank}(B) + \operatorname{rank}(E)",
        [SQUARE],
    ),
    "Norms": (r"\|AB\|_2 \le \|A\|_2 \|B\|_2", [SQUARE]),
    "Norms, large": (r"\|AB + CD + E\|_2 \le \|A\|_2 \|B\|_2 + \|C\|_2 \|D\|_2 + \|E\|_F", [SQUARE]),
    "Complex": (r"(AB)^H = B^H A^H", COMPLEX),
    "Complex, large": (r"((ABCDEF)^H)^{-1} = (A^{-1})^H (B^{-1})^H ((CDEF)^{-1})^H", COMPLEX),
    "Entrywise": (r"\nabla_w y^T \exp(Xw) = X^T (y \odot \exp(Xw))", DATA),
    "Entrywise, large": (
        r"\nabla_w \|V \tanh(Xw)\|^2 = 2 X^T ((V^T V \tanh(Xw)) \odot (1 - \tanh(Xw) \odot \tanh(Xw)))",
        DATA,
    ),
    "Means": (r"\mathbb{E}[x^T A x] = \operatorname{tr}(AS) + \mu^T A \mu", MOMENTS),
    "Gaussians, large": (
        r"\mathbb{E}[x^T A x x^T B x] = \operatorname{tr}(AS(B + B^T)S) + \operatorname{tr}(AS) \operatorname{tr}(BS)",
        GAUSSIAN,
    ),
}
TIMED = """
import time, symeig
symeig.derive("A = A")
for call in (symeig.assert_proved, symeig.derive):
    start = time.perf_counter()
    call({claim!r}, given={given!r})
    print(time.perf_counter() - start)
"""


def _in_editor(path: Path, claim: str, given: list[str]) -> float:
    """From typing the claim into an open file, to its diagnostics."""
    verbs = ("let" if r"\in" in each else "assume" for each in given)
    head = "".join(f"<!-- symeig: {verb} {each} -->\n" for verb, each in zip(verbs, given, strict=True))
    client = Client(path)
    client.type(head + "$$1 = 1$$\n")
    seconds = client.type(head + f"$${claim}$$\n")[0]
    client.close()
    return seconds


def report() -> Iterator[list[str]]:
    yield ["Claim", "`prove`", "Then `derive`", "`symeig prove`", "To PDF", "pytest", "REPL", "Editor"]
    yield ["---"] * 8
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # those of the `test` extra take longer to load than symeig
    with tempfile.TemporaryDirectory() as folder:
        for name, (claim, given) in CLAIMS.items():
            inside = subprocess.check_output([sys.executable, "-c", TIMED.format(claim=claim, given=given)]).split()
            call, options = f"assert_proved({claim!r}, given={given!r})", [f"--given={each}" for each in given]
            (test := Path(folder, "test_claim.py")).write_text(f"import symeig\ndef test(): symeig.{call}\n", "utf-8")
            processes = (
                measured([*SYMEIG, "prove", claim, *options], 1),
                measured([*SYMEIG, "prove", claim, *options, "-o", str(Path(folder, "proof.pdf"))], 1),
                measured([sys.executable, "-m", "pytest", "-p", "no:cacheprovider", str(test)], 1),
                measured([*SYMEIG, "repl"], 1, call + "\n"),
            )
            yield [
                name,
                *(f"{1000 * float(seconds):.0f} ms" for seconds in inside),
                *(f"{seconds:.2f} s" for seconds, _ in processes),
                f"{1000 * _in_editor(Path(folder, 'notes.md'), claim, given):.0f} ms",
            ]
