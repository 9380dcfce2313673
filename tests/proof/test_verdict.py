"""What a verdict says of itself."""

from dataclasses import replace

import pytest

from symeig import Status, Verdict, eq, prove, scalar
from symeig.kernel import Rejected

a = scalar("a")


@pytest.mark.parametrize("missing", ["theorem", "claim"])
def test_a_proved_verdict_needs_both_its_claim_and_its_theorem(missing):
    with pytest.raises(Rejected):
        replace(prove(eq(a + a, 2 * a)), **{missing: None})


def test_a_verdict_without_a_refutation_has_no_counterexample_or_hint():
    assert Verdict(Status.OPEN, a > 0).counterexample is None
    assert Verdict(Status.REFUTED, None).hint is None


def test_only_what_is_proved_or_open_is_said_to_lack_an_instance():
    verdict = prove(a > 0, [a > 1])
    unmet = replace(verdict, spot_check=replace(verdict.spot_check, unmet=(a > 1,)))

    assert unmet.lacks_instance and not verdict.lacks_instance
    assert not replace(unmet, status=Status.ILL_FORMED).lacks_instance
