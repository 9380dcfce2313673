"""The clock, the limit on nesting, and tables that close."""

import gc
import pickle
from functools import reduce
from threading import Event
from unittest.mock import patch

import pytest

import symeig as s
from symeig.core import ring, signatures, tables, term
from symeig.core.definitions import DEFINITIONS, core
from symeig.core.errors import OutOfTime
from symeig.core.existence import conditions
from symeig.core.limits import MAX_DEPTH, Abandoned, abandoned_on, check_time, time_left, time_limit, without_collecting
from symeig.core.substitution import substitute

a = s.scalar("a")


def test_an_inner_time_limit_cannot_extend_an_outer_one_and_ends_with_its_block():
    with time_limit(1000):
        with time_limit(5000):
            assert 500 < time_left() <= 1000
        with pytest.raises(OutOfTime), time_limit(-1):
            check_time()
        check_time()
    assert time_left() > 10**9


@pytest.mark.parametrize("work", [core, conditions, lambda whole: substitute(whole, {a: a + 1})])
def test_walking_a_term_stops_when_the_time_is_up(work):
    with pytest.raises(OutOfTime), time_limit(-1):
        work(a / s.scalar("never seen"))


def test_work_is_abandoned_once_its_event_is_set():
    with abandoned_on(stop := Event()):
        check_time()
        stop.set()
        with pytest.raises(Abandoned):
            check_time()
    check_time()


def test_the_collector_is_left_as_it_was():
    with without_collecting():
        with without_collecting():
            assert not gc.isenabled()
        assert not gc.isenabled()
    assert gc.isenabled()


def test_terms_nest_up_to_the_limit():
    deepest = reduce(lambda inner, _: -inner, range(MAX_DEPTH - 2), s.scalar("deep"))

    assert deepest.depth == MAX_DEPTH
    with pytest.raises(s.LimitExceeded):
        s.exp(deepest)


def test_equal_terms_are_one_object_though_few_are_kept_alive():
    kept = a + s.scalar("kept")
    with patch.object(term, "_MOST_RECENT", 2):
        for number in range(9):
            s.scalar(f"passing {number}")

    assert len(term._recent) <= 3
    assert a + s.scalar("kept") is kept is pickle.loads(pickle.dumps(kept))


def test_a_term_that_was_let_go_is_made_anew():
    passing = term.make("neg", (s.scalar("let go"),))
    term._age()
    del passing

    assert term.make("neg", (s.scalar("let go"),)).op == "neg"


def test_a_table_takes_each_entry_once_and_none_after_its_families_have_loaded():
    table = tables.Table("no family has this")
    table.add(one=1)

    assert table.of("two three")(2) == 2 and table == {"one": 1, "two": 2, "three": 2}
    with pytest.raises(TypeError):
        table.add(one=5, four=4)
    tables.load_families("no family has this")
    for change in (lambda: table.add(four=4), lambda: DEFINITIONS.add(add=None), DEFINITIONS.clear):
        with pytest.raises(TypeError):
            change()


def test_a_declaration_enters_its_traits_binders_and_properties():
    fresh = {name: tables.Table(f"for {name}") for name in ("SIGNATURES", "BINDERS", "PROPERTIES")}
    with patch.multiple(signatures, **fresh):
        signatures.declare("one two", len, binds=1, is_product=True)
        signatures.declare_property("plain", complex="drops")
        ring._declare_square_property("orthogonal")
        ring._declare_square_property("symmetric")

    assert fresh["BINDERS"] == {"one": 1, "two": 1} and fresh["SIGNATURES"]["two"].is_product
    assert {name: (each.is_formula, each.complex) for name, each in fresh["PROPERTIES"].items()} == {
        "plain": (True, "drops"),
        "orthogonal": (True, "refuses"),
        "symmetric": (True, "drops"),
    }
