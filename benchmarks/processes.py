"""Whole processes, as users start them."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import inputs

SYMEIG = [sys.executable, "-m", "symeig"]
NINE = """eigen_basics laplacian_embedding linear_system modal_ode pca quadratic_error quadratic_minimum
rayleigh_quotient springs"""


def measured(command: list[str], repeats: int = 3, typed: str = "") -> tuple[float, float]:
    """The median seconds, and the peak megabytes. The command must succeed."""
    times, peak = [], 0.0
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as keys:
            keys.write(typed)
            keys.seek(0)
            start = time.perf_counter()
            process = subprocess.Popen(command, stdin=keys, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
        times.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss / 1024)
        if status:
            raise RuntimeError(f"{' '.join(command)} failed")
    return median(times), peak


def written(folder: str, steps: int, suffix: str) -> str:
    path = Path(folder, f"steps_{steps}{suffix}")
    path.write_text(
        {".py": inputs.derivation, ".md": inputs.document, ".txt": inputs.prose}[suffix](steps), encoding="utf-8"
    )
    return str(path)


def start_up() -> Iterator[list[str]]:
    base = measured([sys.executable, "-c", "import sympy, numpy"], 7)[0]
    yield from (["Command", "Time", "Ratio"], ["---"] * 3, ['`python -c "import sympy, numpy"`', f"{base:.2f} s", "1"])
    with tempfile.TemporaryDirectory() as folder:
        commands = {
            "`symeig --help`": ["--help"],
            "`symeig prove '(AB)^T = B^T A^T'`": ["prove", "(AB)^T = B^T A^T"],
            "`symeig check` on a document of 30 steps": ["check", "--strict", written(folder, 30, ".md")],
            "`symeig check` on the nine derivations about eigenvalues": ["check", "--strict", *NINE.split()],
            "`symeig check derivations`": ["check", "--strict", "derivations"],
            "`symeig check derivations --jobs 2`": ["check", "--strict", "derivations", "--jobs", "2"],
        }
        for name, arguments in commands.items():
            seconds = measured(SYMEIG + arguments, 5)[0]
            yield [name, f"{seconds:.2f} s", f"{seconds / base:.1f}"]


def scaling() -> Iterator[list[str]]:
    yield from (["Input", "100 steps", "1,000 steps", "Ratio", "Peak memory"], ["---"] * 5)
    with tempfile.TemporaryDirectory() as folder:
        for name, suffix in (("Derivation", ".py"), ("Document", ".md"), ("Document with no directives", ".txt")):
            small, large = (
                measured([*SYMEIG, "check", "--strict", written(folder, k, suffix)], 1) for k in (100, 1000)
            )
            yield [name, f"{small[0]:.2f} s", f"{large[0]:.2f} s", f"{large[0] / small[0]:.1f}", f"{large[1]:.0f} MB"]


def interfaces() -> Iterator[list[str]]:
    yield from (["One derivation through", "10 steps", "300 steps"], ["---"] * 3)
    with tempfile.TemporaryDirectory() as folder:
        files = [written(folder, steps, ".py") for steps in (10, 300)]
        commands = {
            "Python": [sys.executable],
            "`symeig check`": [*SYMEIG, "check"],
            "`symeig render` to HTML": [*SYMEIG, "render", "-o", str(Path(folder, "out.html"))],
            "`pytest --symeig`": [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--symeig"],
        }
        for name, command in commands.items():
            yield [name, *(f"{measured([*command, file], 1)[0]:.2f} s" for file in files)]
        scripts = (Path(file).read_text(encoding="utf-8") for file in files)
        yield ["`symeig repl`", *(f"{measured([*SYMEIG, 'repl'], 1, typed)[0]:.2f} s" for typed in scripts)]
