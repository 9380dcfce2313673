"""What a definition says beyond the line on which it stands."""

import pytest

from tests.documents_kit import statuses

ITERATION = r"The residual is $r^{(t)} = b - A x^{(t)}$, and we update $x^{(t+1)} = x^{(t)} + \alpha r^{(t)}$. "
OBSERVER = r"Let $\hat x_{k+1} = A \hat x_k + L C (x_k - \hat x_k)$, $x_{k+1} = A x_k$ and $e_k = x_k - \hat x_k$. "


@pytest.mark.parametrize(
    ("text", "last"),
    [
        (ITERATION + r"Hence $$r^{(t+1)} = (I - \alpha A) r^{(t)}.$$", "proved"),
        (ITERATION + r"Hence $$r^{(t+1)} = (I + \alpha A) r^{(t)}.$$", "refuted"),
        (OBSERVER + "The error obeys $$e_{k+1} = (A - L C) e_k.$$", "proved"),
        (OBSERVER + "The error obeys $$e_{k+1} = (A + L C) e_k.$$", "refuted"),
        (r"Let $r_k = b - A x_k$. The method takes $$r_{k+1} = r_k - \alpha_k A p_k.$$", "given"),
        (r"Let $v_k = u_k / k$. Then $$(k + 1) v_{k+1} = u_{k+1}.$$", "proved"),
        (r"The projections are $p_k = w^T x_k$. Then $$p_2 - p_1 = w^T (x_2 - x_1).$$", "proved"),
        (r"Let $b_k = w^T x_k$. Suppose that $b_0 = w^T x_0$.", "given"),
        (r"Let $b_k = w^T x_k$ for $k > 1$. Suppose that $b_1 = w^T x_1$.", "given"),
        (r"Let $v_k = u_k / k$. We put $$v_{k+1} = u_{k+1} / k.$$", "given"),
    ],
)
def test_a_definition_of_a_term_of_a_sequence_defines_the_next(tmp_path, text, last):
    assert statuses(tmp_path, text)[-1] == last


def test_a_dot_on_a_function_of_the_state_is_its_rate_along_the_motion(tmp_path):
    text = r"Let $V(x) = x^T P x$ and $\dot x = A x$. Then $$\dot V(x) = x^T (A^T P + P A) x.$$"

    assert statuses(tmp_path, text)[-1] == "proved"


def test_the_subject_of_what_is_to_be_shown_is_defined(tmp_path):
    text = "Show that the matrix $P = u u^T / (u^T u)$ is a projection. We have $$P^2 = u u^T / (u^T u).$$"

    assert statuses(tmp_path, text) == ["given", "proved"]


def test_a_description_may_leave_out_its_verb(tmp_path):
    text = r"Here $g$ is a vector and $H$ the Hessian. Then $$\nabla_d (g^T d + \frac12 d^T H d) = g + H d.$$"

    assert statuses(tmp_path, text) == ["proved"]


def test_an_earlier_definition_of_e_does_not_reach_an_exponential(tmp_path):
    first = "# Errors\n\nLet $e = y - H y$.\n\n# Activations\n\n"
    second = r"Let $s(z) = 1/(1 + e^{-z})$. Then $$s'(z) = \frac{e^{-z}}{(1 + e^{-z})^2} = s(z)(1 - s(z)).$$"

    assert statuses(tmp_path, first + second)[-2:] == ["proved", "proved"]


def test_a_second_definition_after_a_with_clause_sees_the_first(tmp_path):
    text = r"Take $f(x) = \frac12 x^T Q x$ with $Q \succ 0$ and let $g = \nabla f(x)$. Then $$g^T x = x^T Q x.$$"

    assert statuses(tmp_path, text)[-1] == "proved"


def test_the_condition_under_which_a_gradient_vanishes_stays_in_force(tmp_path):
    text = r"Let $u$ be a unit vector. The gradient vanishes when $Su = \lambda u$. So we find $u^T S u = \lambda$."

    assert statuses(tmp_path, text)[-1] == "proved"


def test_a_direction_is_numbered_as_the_iterate_beside_it(tmp_path):
    text = r"With $x^{k+1} = x^k - t g^k$, $$\|x^{k+1}\|^2 = \|x^k\|^2 - 2 t \langle g^k, x^k \rangle + t^2 \|g^k\|^2$$"

    assert statuses(tmp_path, text) == ["given", "proved"]


def test_a_factor_that_shares_an_index_with_an_entry_is_an_entry(tmp_path):
    text = r"Let $x$ be a vector. Then $$x^T A^T y = \sum_i \sum_k A_{ik} y_i x_k = \sum_k x_k \sum_i A_{ik} y_i.$$"

    assert statuses(tmp_path, text) == ["proved", "proved"]
