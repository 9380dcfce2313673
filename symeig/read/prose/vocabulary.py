"""Looking words up in `vocabulary.toml`."""

import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

LONGEST = 4  # words in a phrase


class Sense(NamedTuple):
    """What a noun or an adjective says of a symbol."""

    shape: str
    properties: tuple[str, ...]


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


@cache
def _phrases(table: str) -> dict[str, str]:
    """The heading of each phrase in a table, in all its forms."""
    exact = {" ".join(phrase.split()): key for key, text in _tables()[table].items() for phrase in text.split(",")}
    endings = {"nouns": ("s", "es"), "moods": ("s", "es", "d", "ed", "ing")}
    endings |= dict.fromkeys(("cues", "purposes"), ("s", "d", "ed", "ing"))
    forms = {
        (phrase.removesuffix("e") if ending == "ing" else phrase) + ending: key
        for phrase, key in exact.items()
        for ending in endings.get(table, ())
        if len(phrase) > 2
    }
    return forms | exact


@cache
def _starts(table: str) -> frozenset[str]:
    return frozenset(phrase.partition(" ")[0] for phrase in _phrases(table))


def look_up(table: str, words: Sequence[str], start: int = 0) -> tuple[str, int] | None:
    """The heading of the longest phrase that starts at a word, and its length."""
    for length in range(min(LONGEST, len(words) - start), 0, -1) if words[start] in _starts(table) else ():
        if (key := _phrases(table).get(" ".join(words[start : start + length]))) is not None:
            return key, length
    return None


def find_all(table: str, words: Sequence[str]) -> Sequence[tuple[str, int, int]]:
    """The heading, start and end of each phrase of a table among some words."""
    return _found(table, tuple(words))


@lru_cache(maxsize=16384)
def _found(table: str, words: tuple[str, ...]) -> tuple[tuple[str, int, int], ...]:
    phrases, end, starts = [], 0, _starts(table)
    for start, word in enumerate(words):
        if word in starts and start >= end and (found := look_up(table, words, start)):
            phrases.append((found[0], start, end := start + found[1]))
    return tuple(phrases)


@cache
def sense(heading: str) -> Sense:
    shape, _, properties = heading.partition(":")
    return Sense(shape, tuple(word.strip() for word in properties.split(",") if word))


@cache
def letters(kind: str) -> frozenset[str]:
    return frozenset(_tables()["letters"][kind].split())


def unsaid_properties(letter: str) -> list[str]:
    return [name for name, those in _tables()["unsaid"].items() if those == "*" or letter in those.split()]


def complex_letters() -> dict[str, list[str]]:
    return {stem: those.split() for stem, those in _tables()["complex"].items()}


def block_kind(word: str) -> str | None:
    return _phrases("blocks").get(word.lower())
