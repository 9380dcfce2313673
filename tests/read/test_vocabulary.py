"""The word lists of the reader, in which a slip of the pen would go unseen."""

import tomllib
from collections import Counter
from importlib.resources import files

import pytest

from symeig.read.prose.vocabulary import LONGEST

_TABLES = tomllib.loads(files("symeig.read.prose").joinpath("vocabulary.toml").read_text("utf-8"))


@pytest.mark.parametrize("table", sorted(_TABLES.keys() - {"letters", "unsaid", "complex"}))
def test_each_phrase_stands_once_and_is_short_enough_to_be_found(table):
    counts = Counter(tuple(phrase.split()) for text in _TABLES[table].values() for phrase in text.split(","))

    assert [phrase for phrase, count in counts.items() if count > 1 or not 0 < len(phrase) <= LONGEST] == []
