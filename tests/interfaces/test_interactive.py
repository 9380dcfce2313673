"""The REPL through a pipe, and a notebook through a real kernel."""

import os
import subprocess
import sys

from front_doors import HEAD, TRUE
from jupyter_client.manager import run_kernel

from symeig.interfaces.repl import BANNER


def repl(folder, *lines):
    run = subprocess.run(
        [sys.executable, "-m", "symeig", "repl"],
        input="\n".join([*lines, ""]),
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"IPYTHONDIR": str(folder), "PYTHONIOENCODING": "utf-8"},
    )
    assert run.returncode == 0 and "Traceback" not in run.stdout + run.stderr
    return run.stdout


def test_the_suggestion_in_the_banner_works_and_derivations_load_on_first_use(tmp_path):
    *_, suggestion = lines = BANNER.splitlines()
    is_loaded = "print('loaded:', 'symeig.derivations.pca' in __import__('sys').modules)"

    output = repl(tmp_path, suggestion.removeprefix("Try: "), is_loaded, "pca", is_loaded, "X @ X")

    assert len(lines) == 5 and BANNER in output
    assert "refuted: (AB)ᵀ = AᵀBᵀ" in output
    assert output.index("loaded: False") < output.index("  proved  ") < output.index("loaded: True")
    assert "ShapeError: " in output


def test_ctrl_c_stops_a_search_and_keeps_the_derivation(tmp_path):
    output = repl(
        tmp_path,
        "d = Derivation('Kept'); first = d.show(eq(A.T.T, A))",
        "import signal, sys",
        "interrupt = lambda frame, *_: frame.f_code.co_name == 'check_time' and signal.raise_signal(signal.SIGINT)",
        "claim = eq((A + B) ** 3, (B + A) ** 2 @ (A + B))",
        "sys.setprofile(interrupt); d.show(claim)",
        "print('steps:', len(d.steps), d.show(claim).status)",
    )

    assert "interrupted" in output and "steps: 1 proved" in output


def test_a_notebook_shows_terms_verdicts_and_derivations_as_mathematics(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    messages = []
    with run_kernel(kernel_name="python3") as client:
        for cell in (HEAD + "A @ x", TRUE, "d"):
            reply = client.execute_interactive(cell, output_hook=messages.append, timeout=120)
            assert reply["content"]["status"] == "ok"

    term, step, derivation = (m["content"]["data"] for m in messages if m["msg_type"] == "execute_result")
    assert term["text/plain"] == "Ax" and term["text/latex"].startswith("$")
    assert "proved" in step["text/latex"]
    assert "<math" in derivation["text/html"] and "Transposes" in derivation["text/html"]
