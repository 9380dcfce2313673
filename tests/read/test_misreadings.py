"""Notation whose likeliest misreading would give a false proof or a false alarm."""

import pytest

from symeig import prove
from symeig.read import read_document


@pytest.fixture
def last_status(tmp_path):
    def check(text):
        (path := tmp_path / "notes.md").write_text(text)
        return str(read_document(path).steps[-1].status)

    return check


@pytest.mark.parametrize("given", [["t > 0", "f(t) = t"], ["f(t) = t", "t > 0"]])
def test_a_function_is_defined_only_where_its_constraints_hold(given):
    found = [str(prove(claim, given).status) for claim in ("f(-1) = -1", "f(-t) = -t", "f(2) = 2", "f(2t) = 2t")]
    assert found == ["unread", "unread", "proved", "proved"]


@pytest.mark.parametrize("text", ["For $t > 0$, let $f(t) = t$.", r"Define $$f(t) = t, \quad t \ge 0.$$"])
def test_so_it_is_in_a_document(last_status, text):
    assert [last_status(f"{text} Then $$f({t}) = {t}$$") for t in (-1, 1)] == ["unread", "proved"]


def test_a_recurrence_needs_no_declaration():
    assert prove("x_2 = A x_1", [r"k \ge 1", "x_k = A x_{k-1}"])
    assert prove("x_{k+2} = A^2 x_k", ["x_{k+1} = A x_k"])
    assert prove("x_1 = A x_0", [r"k \ge 2", "x_k = A x_{k-1}"]).status == "refuted"


@pytest.mark.parametrize(
    "text", [r"Let $x_k = A x_{k-1}$ for $k \ge 2$.", r"Let $$x_k = A x_{k-1}, \quad k = 2, 3, \dots$$"]
)
def test_a_recurrence_starts_where_its_guard_says(last_status, text):
    assert last_status(text + " Then $$x_3 = A^2 x_1$$") == "proved"
    assert last_status(text + " Then $$x_2 = A^2 x_0$$") != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"The cross product has $$a \times b = b \times a$$",
        r"Therefore $$f \circ g = g \circ f$$",
        r"Therefore $$f * g = f g$$",
        r"Therefore $$A \bullet B = AB$$",
        r"Therefore $$O(h^2) - O(h^2) = 0$$",
        r"Therefore $$[x]_B = x$$",
        r"Therefore $$g^{\mu\nu} = g^{\nu\mu}$$",
        r"Therefore $$\frac{Df}{Dt} = \frac{f}{t}$$",
        r"Let $z = a + bi$. Then $$|z|^2 = z^2$$",
        r"Let $\langle x, y \rangle = x^T M y$. Then $$\langle Ax, y \rangle = \langle x, A^T y \rangle$$",
        r"Define $\|x\| := \sum_i |x_i|$. Then $$\|x\|^2 = x^T x$$",
        r"Let $A \ge 0$. Then $$x^T A x \ge 0$$",
    ],
)
def test_other_operations_are_not_taken_for_those_of_numbers(last_status, text):
    assert last_status(text) != "proved"


@pytest.mark.parametrize("text", [r"Logarithms have base 2, so $$\log 8 = 3$$", r"So $$\frac{5}{2} = 2\frac{1}{2}$$"])
def test_other_conventions_raise_no_alarm(last_status, text):
    assert last_status(text) == "open"


@pytest.mark.parametrize(
    "hypothesis",
    [r"x = 0 \implies y = 0", r"x = 0 \iff y = 0", r"x = 0 \text{ or } y = 0", r"\text{not } x = 0", "x = 0, 2"],
)
def test_a_part_of_a_hypothesis_is_not_assumed(hypothesis):
    assert not prove("x + y = y", [hypothesis])


def test_an_implication_is_assumed_as_one():
    assert prove("b^2 = 0", [r"a, b \in \mathbb{R}", r"a > 0 \implies b = 0", "a > 1"])


@pytest.mark.parametrize("tail", ["for some i", "for all odd i", r"\forall i \in S", r"for i = 1, \dots, m"])
def test_what_holds_for_some_indices_is_not_assumed_for_all(tail):
    assert not prove(r"\sum_{i=1}^{m+1} x_i = 0", [f"x_i = 0 {tail}"])


def test_a_range_may_end_before_its_vector_does(last_status):
    text = r"Let $x \in \mathbb{R}^n$ and $x_i = 0$ for $i = 1, \dots, %s$. Then $$\sum_j x_j = 0$$"
    assert last_status(text % "n") == "proved" != last_status(text % "r")


def test_what_holds_on_an_interval_is_not_assumed_everywhere():
    given = [r"f(t) \in \mathbb{R}"]
    assert prove("f(2) > 0", [*given, r"f(t) > 0 for all t \in \mathbb{R}"])
    assert not prove("f(2) > 0", [*given, r"f(t) > 0 for all t \in [0, 1]"])


@pytest.mark.parametrize("claim", ["e^{(a+b)t} = e^{at} e^{bt}", "e^{(a+b)} = e^a e^b", "x^{(a+b)c} = x^{ac + bc}"])
def test_an_exponent_may_start_with_a_bracket(claim):
    assert prove(claim)


@pytest.mark.parametrize("exponent", ["(-1)t", "(-t)", "(1/2)t", "(2t)", "(t + 1)", "(t - 1)^2"])
def test_an_exponential_is_positive_also_with_brackets_in_its_exponent(exponent):
    assert prove(f"p e^{{{exponent}}} > 0", ["p > 0"])


def test_a_star_conjugates_where_only_a_directive_says_complex(last_status):
    lets = r"<!-- symeig: let z \in \mathbb{C} --> <!-- symeig: let A, B \in \mathbb{R}^{n \times n} -->"
    assert last_status(lets + "\n$$(z A)^* B = z A^T B$$") == "refuted"


def test_a_recurrence_with_a_symbolic_end_has_its_first_steps(last_status):
    assert last_status(r"Let $$x_{k+1} = A x_k, \quad k = 0, \dots, N-1.$$ Then $$x_2 = A^2 x_0$$") == "proved"


def test_a_number_is_not_transposed_and_e_beside_its_power_is_eulers():
    assert prove("2^T = 2").status == "refuted"
    assert prove("e^{1+x} = e e^x")


def test_an_undeclared_matrix_may_have_the_size_in_an_exponent(last_status):
    text = r"Let $x \in \mathbb{R}^n$. Therefore $$\det(x^T x S) = (x^T x)^n \det(S)$$"
    assert last_status(text) in ("open", "proved")


def test_kronecker_factors_of_unknown_sizes_may_fit(last_status):
    text = r"Therefore $$(I_m \otimes I_n)(x \otimes u) = x \otimes u$$"
    assert last_status(text) in ("unread", "proved")


def test_the_usual_inner_product_may_be_defined(last_status):
    text = r"Let $\langle x, y \rangle := x^T y$. Then $$\langle Ax, y \rangle = \langle x, A^T y \rangle$$"
    assert last_status(text) == "proved"


def test_the_i_of_a_plus_bi_is_no_index():
    assert prove("(a + bi)(a - bi) = a^2 + b^2") and prove("i^2 = -1")
    assert prove("|z|^2 = z^2", ["z = a + ib"]).status == "refuted"


def test_a_delta_of_natural_numbers_counts_from_zero():
    assert prove(r"\delta_{1,k+1} = 0", [r"k \in \mathbb{N}"]).status == "refuted"
    assert prove(r"\delta_{k0} = 0").status == "refuted"


def test_a_letter_is_one_symbol_as_a_factor_and_as_an_exponent():
    assert prove("k A^k = A^k k")
    assert prove("p 2^p = 2^p p", ["p > 1"])


def test_an_exponent_in_an_inequality_need_not_be_whole():
    assert prove(r"2^p \ge 1").status == "refuted"
    assert prove(r"2^k \ge 1")


def test_columns_and_bold_entries_are_parts_of_their_whole():
    assert prove(r"\sum_i M_{:,i} (M_{:,i})^T = M M^T")
    assert prove(r"\sum_i \mathbf{x}_i \mathbf{x}_i = \mathbf{x}^T \mathbf{x}", [r"\mathbf{x} \in \mathbb{R}^n"])


def test_a_logarithm_too_near_zero_to_enclose_is_no_crash():
    assert prove(r"\log(2^{-900}) = -900 \log 2").status in ("proved", "open")
    assert prove(r"\log(2^{-900}) = 0").status in ("refuted", "open")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $x$ and $y$ be scalars. Suppose $x = 0 \implies y = 0$. Then $$x^2 + x = 0.$$",
        r"Let $x$ and $y$ be scalars. Suppose that $x = 0$ if $y = 0$. Then $$x^2 + x = 0.$$",
        r"Assume by induction that $x_k = A^k x_0$. Then $$x_{k+1} = A^{k+1} x_0.$$",
        r"Let $x$ be a vector. For any norm, $$\|x\|^2 = x^T x.$$",
        r"Let $\pi$ be a probability. Then $$\pi > 3.$$",
    ],
)
def test_a_proof_takes_no_more_than_the_text_grants(last_status, text):
    assert last_status(text) in ("open", "unread")


def test_a_section_may_make_all_its_symbols_complex(last_status):
    assert last_status(r"All vectors are complex. Then $$x^T x \ge 0.$$") != "proved"


@pytest.mark.parametrize("word", ["norm", "inv", "sum"])
def test_a_word_before_a_bracket_is_no_product(last_status, word):
    text = f"Let $m, v$ be real numbers. Therefore $${word}(x + y) = {word}(x) + {word}(y)$$"
    assert last_status(text) == "unread"


@pytest.mark.parametrize("formula", ["2^10 = 1024", "A^-1 A = I"])
def test_a_script_that_lost_its_braces_is_not_flagged_as_false(last_status, formula):
    assert last_status(f"Therefore $${formula}$$") == "unread"


def test_a_size_in_an_exponent_may_be_that_of_any_undeclared_matrix(last_status):
    B = r"\sum_{i=1}^n B_{:,i} C_{i,:}"
    assert last_status(rf"We obtain $$\det(({B}) \otimes S) = (\det({B}))^n (\det S)^n$$") != "refuted"


@pytest.mark.parametrize("text", ["<PRE>\n$1 = 2$\n</PRE>", "[a link](notes/$1=2$.md)"])
def test_what_is_not_typeset_is_not_checked(last_status, text):
    assert last_status(f"We have $1 + 1 = 2$.\n\n{text}") == "proved"


@pytest.mark.parametrize(
    ("formula", "status"),
    [
        ("1,000 = 10^3", "proved"),
        ("1000 + 250 = 1,250", "unread"),
        (r"a \times b = -b \times a", "unread"),
        ("[A, B] = -[B, A]", "open"),
    ],
)
def test_a_comma_or_a_cross_with_another_sense_raises_no_alarm(last_status, formula, status):
    assert last_status(f"Therefore $${formula}$$") == status


@pytest.mark.parametrize(
    "formula",
    [
        r"2 \exp(\mathrm{diag}(\mathbf{v}^T \mathbf{1}_m)) > 0",
        r"\mathrm{diag}(w^Tx) A = A \,\mathrm{diag}(w^Tx)",
    ],
)
def test_the_diag_of_an_inner_product_is_neither_proved_nor_flagged(last_status, formula):
    assert last_status(f"Therefore $${formula}$$") == "unread"
