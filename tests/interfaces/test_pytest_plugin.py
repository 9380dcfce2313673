"""`pytest --symeig`, through a real pytest, and `assert_proved`."""

import pytest
from front_doors import FALSE, HEAD, NOTES, OUT_OF_TIME, TRUE

from symeig import assert_proved, eq, matrix, size, symmetric

COUNT_RUNS = "with open('runs', 'a') as log: log.write('x')\n"


def test_each_step_is_a_test_and_a_failure_shows_the_diagnostic_alone(pytester):
    pytester.makepyfile(steps=HEAD + TRUE + FALSE + OUT_OF_TIME)

    result = pytester.runpytest_subprocess("--symeig", "-v")

    result.assert_outcomes(passed=1, failed=2)
    result.stdout.fnmatch_lines(["steps.py::step_1_line_5[[](AB)ᵀ = BᵀAᵀ] PASSED*", "refuted: *", "*--> steps.py:6:*"])
    result.stdout.no_fnmatch_line("*pytest_steps*")


@pytest.mark.parametrize(
    ("options", "outcomes"),
    [(["-k", "line_6"], {"passed": 1}), (["-x"], {"failed": 1}), (["-n", "2"], {"passed": 1, "failed": 1})],
)
def test_selection_stopping_and_xdist(pytester, options, outcomes):
    pytester.makepyfile(steps=HEAD + FALSE + TRUE)

    pytester.runpytest_subprocess("--symeig", "steps.py", *options).assert_outcomes(**outcomes)


def test_what_is_unread_in_a_document_is_skipped_with_the_reason(pytester):
    pytester.makefile(".md", notes=NOTES)

    result = pytester.runpytest_subprocess("--symeig", "notes.md", "-rs")

    result.assert_outcomes(passed=1, failed=1, skipped=1)
    result.stdout.fnmatch_lines(["SKIPPED*notes.md*unread*mystery*"])


def test_no_file_runs_twice_beside_ordinary_tests(pytester):
    pytester.makepyfile(
        test_steps=HEAD + TRUE + COUNT_RUNS,
        lemmas=HEAD + TRUE + COUNT_RUNS,
        test_both=HEAD + TRUE + COUNT_RUNS + "import lemmas\ndef test_it(): assert lemmas.d.steps\n",
    )

    pytester.runpytest_subprocess("--symeig").assert_outcomes(passed=4)

    assert (pytester.path / "runs").read_text() == "xxx"


def test_a_derivation_that_raises_fails_and_keeps_its_steps(pytester):
    pytester.makepyfile(steps=HEAD + TRUE + "1 / 0\n")

    result = pytester.runpytest_subprocess("--symeig", "steps.py")

    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["error: ZeroDivisionError*", "*--> steps.py:6:1"])


def test_a_shipped_derivation_is_collected_by_name(pytester):
    result = pytester.runpytest_subprocess("--symeig", "pca")

    assert result.ret == 0 and result.parseoutcomes()["passed"] > 3


def test_without_the_flag_the_plugin_loads_no_mathematics(pytester):
    pytester.makepyfile(
        """
        import sys
        def test_it():
            assert "symeig.interfaces.pytest_plugin" in sys.modules
            assert not {"sympy", "numpy", "symeig.core"} & set(sys.modules)
        """
    )

    pytester.runpytest_subprocess("-p", "no:hypothesispytest").assert_outcomes(passed=1)


def test_assert_proved_fails_on_anything_but_proved():
    A = matrix("A", size("n"), size("n"))

    assert assert_proved(eq(A.T @ A, A @ A.T), [symmetric(A)]).status == "proved"
    assert assert_proved("A^T A = A A^T", symmetric(A)).status == "proved"
    with pytest.raises(AssertionError, match="counterexample: A = Matrix"):
        assert_proved(eq(A.T @ A, A @ A.T))
    with pytest.raises(AssertionError, match=r"^open"):
        assert_proved(eq((A + A.T) ** 9, (A.T + A) ** 4 @ (A + A.T) ** 5), timeout=1e-9)
    with pytest.raises(AssertionError, match=r"^unread"):
        assert_proved("A + = (")
