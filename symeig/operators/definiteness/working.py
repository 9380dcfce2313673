"""Why the form of an inverse has a sign."""

from collections.abc import Iterator

from symeig.core.building import ZERO, multiply
from symeig.core.definitions import exposed
from symeig.core.formulas import eq, nonnegative, positive_definite
from symeig.core.term import Formula
from symeig.working.tables import CRITERIA, Setting
from symeig.working.words import is_inner_product, tidy


@CRITERIA.of("form_of_inverse")
def _at_preimage(claim: Formula, setting: Setting) -> Iterator[tuple[list[Formula], str]]:
    if claim.op in ("le", "lt", "ge", "gt") and exposed(claim).args[0] is ZERO:
        letters = tidy(form := exposed(claim).args[1]).args
        if is_inner_product(tidy(form)) and len(letters) == 3 and letters[1].op == "inverse":
            square, image = letters[1].args[0], multiply(*letters[1:])
            if (definite := positive_definite(square)) in setting.given:
                yield (
                    [eq(form, multiply(image.T, square, image)), definite],
                    f"since ${square.latex()}$ is positive definite",
                )


@CRITERIA.of("weighted_squares")
def _by_weights(claim: Formula, _: Setting) -> Iterator[tuple[list[Formula], str]]:
    if claim.op in ("le", "ge") and exposed(claim).args[0] is ZERO:
        letters = tidy(form := exposed(claim).args[1]).args
        half = len(letters) // 2
        if is_inner_product(tidy(form)) and len(letters) > 3 and letters[half].op == "diag":
            image = multiply(*letters[half + 1 :])
            yield (
                [eq(form, multiply(image.T, letters[half], image)), nonnegative(letters[half].args[0])],
                "a sum of squares with nonnegative weights",
            )
