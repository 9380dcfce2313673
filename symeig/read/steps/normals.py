"""The normal distributions that a text names, as in p = 𝒩(μ, Σ), for the divergences that follow."""

from collections.abc import Sequence

from symeig.read.meaning.chance import normal_parameters
from symeig.read.notation.syntax import Node
from symeig.read.notation.tokens import DEFINING
from symeig.read.prose.cues import Role
from symeig.read.steps.events import Link, Opening

Written = tuple[Node, ...]


class Normals:
    def __init__(self) -> None:
        self._named: dict[Written, Sequence[Node] | None] = {}  # None for what is something else
        self._is_case = self._is_ending = self._has_named = False

    def forget(self) -> None:
        self._named, self._is_case, self._is_ending = {}, False, False

    def begin(self, opening: Opening) -> None:
        """Any words may give a name another sense, so names reach only the sentence after the last naming."""
        if not (self._has_named and opening.follows_formula) or (self._is_case and not opening.goes_on):
            self.forget()
        self._has_named = False
        self._is_ending = opening.sets_scene or "anew" in opening.moods

    def note(self, link: Link, left: Node, right: Node) -> None:
        name = left.factors
        if link.continues or not name or not name[0].is_name or name[0].kind == "WORD" or name[2:]:
            return
        if name[1:] and (not name[1].is_bracket or name[1].scripts):
            return
        is_stated = link.sign.text in ("=", *DEFINING) and link.moods.isdisjoint(("withheld", "loose", "several"))
        for old in [old for old in self._named if old[0] == name[0] and min(len(old), len(name)) == 1]:
            del self._named[old]
        self._named[name] = normal_parameters(right, name[1] if name[1:] else None) if is_stated else None
        if self._named[name]:
            self._has_named = True
            self._is_case, self._is_ending = self._is_case or link.cue.role is Role.IF, False

    def at(self, link: Link) -> dict[Written, Sequence[Node]]:
        """A bare p stands for p(x), unless there is also a p(y | x). A bound is seldom meant of these alone."""
        if self._is_ending or link.sign.text != "=":
            return {}
        normals = {name: parameters for name, parameters in self._named.items() if parameters}
        heads = [name[0] for name in self._named] if normals else []
        return normals | {name[:1]: parameters for name, parameters in normals.items() if heads.count(name[0]) == 1}
