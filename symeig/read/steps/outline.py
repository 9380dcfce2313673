"""A document as sections of events, in the order in which they take effect.

What a sentence says of its symbols comes before its relations, and a "where" clause before the formula it explains.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from symeig.read.document import Command, Display, Failure, Part
from symeig.read.errors import reason_of
from symeig.read.notation.brackets import split
from symeig.read.notation.chance import DISTRIBUTED, is_known_distribution
from symeig.read.notation.layout import Chain
from symeig.read.notation.tokens import ASKED, CHECKED, EXPLAINED, PLAIN, SET, Run
from symeig.read.prose.circumstances import circumstance, labels_a_case
from symeig.read.prose.clauses import (
    conditioning_in,
    defines_a_term,
    domain_in,
    gives_formula_as_reason,
    has_other_source,
    is_aimed_at,
    is_implication,
    is_local,
    is_main_clause,
    is_one_of_several,
    is_special_case,
    is_supposed_in_part,
    is_zeroed_later,
    may_be_complex,
    may_be_random,
    may_not_be_arithmetic,
    properties_in,
    variables_in,
)
from symeig.read.prose.cues import Cue, Role, cue_before, is_operation
from symeig.read.prose.descriptions import descriptions
from symeig.read.prose.optima import gives_estimate, is_met_by_optimum, objective_in
from symeig.read.prose.provisos import explains_last_display, is_for_some_values
from symeig.read.prose.sentences import FORMULA, Break, Sentence, sentences
from symeig.read.prose.signs import Signs, own_signs, shown, signs_in
from symeig.read.prose.spills import ends_outside, starts_outside
from symeig.read.prose.standing import (
    dismisses,
    ends_in_remark,
    freed_in,
    is_hearsay,
    is_unconditional,
    picks_members,
    solves,
    speaks_of_value,
)
from symeig.read.prose.surroundings import moods_from_outside, remarks_in
from symeig.read.prose.tagging import head, shows_argument
from symeig.read.prose.vocabulary import find_all
from symeig.read.steps.cueing import cue_of
from symeig.read.steps.events import Event, Link, Opening, Section
from symeig.read.steps.ordering import as_written, is_drawn_from, with_provisos_first

_SCENIC = frozenset(
    ("let", "suppose", "assume", "if", "any", "all", "every", "general", "arbitrary", "other", "instead")
)
_OF_FORMULAS = {
    "local": is_local,
    "aimed": is_aimed_at,
    "special": is_special_case,
    "met": is_met_by_optimum,
    "valued": is_for_some_values,
}
_OPTIMISED = frozenset(("loss", "cost", "objective", "likelihood", "squares", "risk"))
_POINTING = ("this", "it", "its", "such", "these", "they", "their")
_EXPLAINING = ("where", "here", "with", "其中")


def _is_calculation(display: Display, chain: Chain, number: int) -> bool:
    """Whether a link is one of several equations in a row, which no word before them makes a hypothesis."""
    is_long = display.maths.is_display and len(chain.signs) > 2 and all(sign.text == "=" for sign in chain.signs)
    return is_long and (number > 0 or head(chain.sides[0]) is None) and min(map(len, chain.sides[1:3])) > 3


def _name_mappings(display: Display) -> None:
    """Read "f: ℝⁿ → ℝ, x ↦ xᵀx" as f(x) = xᵀx."""
    for typed, mapping in pairwise(display.chains):
        signs = [sign.text for sign in (*typed.signs, *mapping.signs[:1])]
        if signs == [r"\to", r"\mapsto"] and len(parts := split(typed.sides[0], ":")) == 2:
            arguments = mapping.sides[0]
            is_listed = arguments[:1] == (PLAIN["("],)
            mapping.sides[0] = (*parts[0], *(arguments if is_listed else (PLAIN["("], *arguments, PLAIN[")"])))
            mapping.signs[0] = mapping.signs[0]._replace(text=":=")


def _groups(found: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Each sentence, with those after it that explain its display."""
    group: list[Sentence] = []
    for sentence in found:
        is_parted = any(each.kind != "paragraph" for each in sentence.breaks)
        explains = sentence.words[:1] in (["where"], ["here"], ["其中"]) or sentence.words[:2] == [",", "where"]
        has_relation = any(chain.signs for display in sentence.displays.values() for chain in display.chains)
        explains |= "note" in sentence.words[:2] and not has_relation and len(group) == 1
        explains |= explains_last_display(sentence)
        if group and not (explains and not is_parted and any(d.maths.is_display for d in group[0].displays.values())):
            yield group
            group = []
        group.append(sentence)
    yield group


class _Outliner:
    def __init__(self, lasting: frozenset[str]) -> None:
        self._lasting = lasting  # the moods of the whole document
        self.sections = [Section()]
        self._serial = self._order = 0
        self._given: Command | None = None
        self._skips = self._is_off = self._is_parted = self._is_broken_off = False
        self._item = 0  # the number of the item or the row of the last formula
        self._last: tuple[Run, Link | None] = ((), None)  # the end of the last display, for one that starts with a sign
        self._previous: Display | None = None
        self._lead: Sentence | None = None  # the sentence before, which may be all that introduces a display
        self._moods: frozenset[str] = frozenset()  # of the sentences since the last formula
        self._announced: list[Link] = []
        self._block = ""
        self._freed: dict[str, bool] = {}  # since the last relation
        self._objective: tuple[Link, Sentence] | None = None
        self._own_signs: dict[Signs, bool] = {}  # with whether the sense outlasts its section

    def _obey(self, command: Command) -> Iterator[Command]:
        """Take in a directive that is about the next relations, and pass any other on."""
        if command.verb == "given":
            self._given = command
        elif command.verb == "skip":
            self._skips = True
        elif command.verb in ("off", "on"):
            self._is_off = command.verb == "off"
        else:
            yield command

    def _links(self, sentence: Sentence, at: int, display: Display) -> list[Link]:
        """The links in the order of their signs. A display that starts with a sign goes on from the one before."""
        before, self._previous = self._previous, display
        follows = bool(before and before.chains) and not display.maths.prose.strip(" \t\n\\")
        is_conditional = any(word in ("if", "when", "whenever", "provided", "unless") for word in sentence.words)
        links, moods = list[Link](), self._moods | self._lasting | ({"conditional"} if is_conditional else set())
        moods -= {"zero"} if "zero" in moods and is_zeroed_later(sentence, at) else set()
        has_signs = any(chain.signs for chain in display.chains)
        moods |= {mood for mood, holds in _OF_FORMULAS.items() if has_signs and holds(sentence, at)}
        if has_signs and (remarks := remarks_in(display)).words:
            moods |= remarks.moods & {"loose", "reasoned", "denied", "commuting"}
            self.sections[-1].stray_properties |= properties_in(remarks)
        _name_mappings(display)
        variables = (variables_in(sentence) or (variables_in(self._lead) if self._lead else ())) if has_signs else ()
        for chain in (chain for chain in display.chains if chain.signs and not shows_argument(chain)):
            cue, last = cue_of(sentence, at, chain, self._lead), None
            is_one_of_two = not display.maths.is_display and any(
                each.cue.strip(" ,") == "or" for each in display.chains
            )
            is_withheld = is_one_of_two or sentence.withholds(at) or is_supposed_in_part(sentence, at, chain, cue)
            moods |= {"withheld"} if is_withheld else set()
            moods |= {"unreal"} if is_hearsay(sentence, at) else set()
            moods |= {"partial"} if not display.maths.is_display and picks_members(sentence, at) else set()
            moods |= {"special"} if speaks_of_value(sentence, at) else set()
            moods |= {"several"} if is_one_of_several(sentence, chain) or labels_a_case(sentence, at) else set()
            moods |= {"another"} if has_other_source(sentence, at, cue) else set()
            moods |= {"loose"} if may_not_be_arithmetic(sentence, at) else set()
            if not chain.sides[0] and chain is display.chains[0]:
                if before and follows and not (display.maths.is_display and before.maths.is_display):
                    self._last = before.chains[-1].sides[-1], self._last[1]
                chain.goes_on, chain.sides[0] = True, self._last[0]
                last = self._last[1] if self._last[1] and self._last[1].sides[1] == chain.sides[0] else None
            for number, sign in enumerate(chain.signs):
                if number or not chain.goes_on or display.maths.is_display or follows:
                    own = Cue() if _is_calculation(display, chain, number) and cue.role is not Role.CLAIM else cue
                    own = Cue(Role.USE, "set") if sign.inner == SET else own
                    moods |= {"aimed"} if sign.inner == ASKED else set()
                    moods |= {"loose"} if sign.text in (r"\propto", r"\approx") else set()
                    links.append(last := Link(display, chain, number, self._serial, 0, own, moods, before=last))
                    last.moods |= {"particular"} if sign.inner == EXPLAINED else set()
                    last.variables, last.known = variables, conditioning_in(sentence)
                    last.is_last, last.domain = number == len(chain.signs) - 1, domain_in(sentence)
                    last.objection, last.freed = self._objection(last, sentence, at), self._freed
        self._pass_objective(sentence, at, links)
        main = [chain for chain in display.chains if not chain.is_aside]
        if main:
            ending = next((link for link in reversed(links) if link.chain is main[-1]), None)
            self._last = (
                (main[-1].sides[-1], ending)
                if display.maths.is_display or follows
                else (self._last[0], ending or self._last[1])
            )
        return sorted(links, key=lambda link: link.sign.at)

    def _pass_objective(self, sentence: Sentence, at: int, links: Sequence[Link]) -> None:
        """Give an expression that is to be minimised to the relations up to the next display."""
        display = sentence.displays[at]
        body, variable = objective_in(sentence, at)
        if body:
            chain = Chain([(), body], [PLAIN["="]._replace(at=display.maths.start)])
            objective = Link(display, chain, 0, self._serial, self._order + len(links), Cue(), self._moods)
            objective.variables, self._objective = [variable] * bool(variable), (objective, sentence)
        elif self._objective and links:
            (first := links[0]).objective, own = self._objective
            if first.moods & {"solving", "answer"} or (own is sentence and first.cue.role is Role.CLAIM):
                first.moods = first.moods - {"partial"} | {"optimum"}
                first.cue = Cue() if first.cue.words.startswith("solv") else first.cue  # that was about the objective
            self._objective = None if display.maths.is_display else self._objective
        elif links and gives_estimate(sentence, links[0].chain) and not _OPTIMISED.isdisjoint(self.sections[-1].words):
            links[0].moods |= {"optimum"}

    def _objection(self, link: Link, sentence: Sentence, at: int) -> str:
        chains = link.display.chains
        if link.chain is chains[0] and not link.number and starts_outside(sentence, at):
            return "its left side may start before its opening delimiter"
        if link.chain is chains[-1] and link.is_last and ends_outside(sentence, at):
            return "its right side may go on after its closing delimiter"
        written = signs_in((*link.sides[0], link.sign, *link.sides[1])) if self._own_signs else set()
        sign = next((signs[0] for signs in self._own_signs if written.issuperset(signs)), "")
        if "other_arithmetic" in link.moods or "inexact" in map(sentence.hedge_at, (0, (at + 1) * link.is_last)):
            sign = link.sign.text
        return sign and f"the text gives {shown(sign)} a sense of its own"

    def _display(self, sentence: Sentence, at: int, display: Display) -> Iterator[Command | Link]:
        self._serial += 1
        self.sections[-1].displays[self._serial] = display
        waiting = list(display.commands)
        skipped: list[Chain] = []
        for number, link in enumerate(self._links(sentence, at, display)):
            while waiting and waiting[0].start <= link.sign.at:
                yield from self._obey(waiting.pop(0))
            if self._skips:  # placed after the first sign, it leaves out the rest of one chain
                self._skips, skipped = False, [link.chain] if number else display.chains
            is_checked = link.sign.text in CHECKED or (self._given and link.sign.text == r"\approx")
            is_checked = is_checked or (link.sign.text in DISTRIBUTED and is_known_distribution(*link.sides))
            is_enumeration = link.chain.is_enumeration and link.is_last
            if is_checked and not is_enumeration and not self._is_off and all(link.chain is not c for c in skipped):
                self._order += 1
                link.given, link.order, self._given = self._given, self._order, None
                yield link
        self._skips &= not display.maths.is_display
        for command in waiting:
            yield from self._obey(command)

    def _break(self, each: Break) -> None:
        self._is_parted = True
        if each.kind == "paragraph":
            return
        if each.kind in ("heading", "setting"):
            self.sections.append(Section(words=set(each.title.lower().split())))
            self._own_signs = {signs: lasts for signs, lasts in self._own_signs.items() if lasts}
        if each.kind != "end":
            self._announced = self._announced if each.kind == "proof" else []
            self._moods, self._lead, self._objective, self._freed = frozenset(), None, None, {}
        self._block = each.kind
        self.sections[-1].events.append(each)

    def _announce(self, links: Sequence[Link]) -> None:
        """Mark the relations of a theorem that its proof comes to."""
        if self._block == "statement":
            self._announced += [
                link for link in links if not link.continues and link.cue.role in (Role.NONE, Role.CLAIM)
            ]
        for link in links if self._block == "proof" else ():
            for earlier in self._announced[-20:]:
                is_shown = not link.continues and link.sides[0] == earlier.sides[0] and link.cue.role is not Role.USE
                earlier.is_announced |= is_shown

    def _goes_on(self, sentence: Sentence) -> bool:
        is_case = self._lead is not None and self._lead.words[:2] == [FORMULA, ":"]
        if self._item and self._item != sentence.item and (sentence.item or is_case):
            return False
        if self._is_broken_off or (self._lead and self._lead.is_aside and not sentence.is_aside):
            return False
        cues = find_all("cues", sentence.words)
        starts = [start for kind, start, _ in cues if kind == "claim"]
        is_drawn = is_operation(sentence.words[0]) or sentence.words[0] in ("by", "using")
        starts = [0] if is_drawn and self._lead and self._lead.displays else starts
        if set(sentence.words) <= {FORMULA, ","} or sentence.words[:3] == ["in", "this", "case"]:
            return True
        if self._lead and self._lead.displays and defines_a_term(self._lead, max(self._lead.displays)):
            return not sentence.breaks and (sentence.words[0] in _POINTING or min(starts, default=3) < 3)
        if self._lead and Cue(words=sentence.words[0]).purpose == "concluded" and ends_in_remark(self._lead):
            return solves(sentence, self._lead)  # else "so" draws from the whole remark,
        if self._lead and self._lead.has_closing_if and starts and sentence.words[starts[0]] in ("we", "one"):
            return False  # "they commute if AB = BA" supposes nothing, and "we have" draws nothing from it
        is_another_case = any(kind == "if" for kind, *_ in cues) or "anew" in self._moods
        return bool(starts) and not is_another_case and (not self._is_parted or starts[0] < 3)

    def add(self, group: Sequence[Sentence], outer_moods: set[str]) -> None:
        for each in group[0].breaks:
            self._break(each)
        section = self.sections[-1]
        section.events += [Break(turn)] if (turn := group[0].turn) else []
        for sentence in group:
            lasts = self._block == "setting" or "lasting" in sentence.moods
            self._own_signs |= dict.fromkeys(own_signs(sentence), lasts)
        described = [descriptions(sentence) if not self._is_off else [] for sentence in group]
        lead = (
            self._lead.moods & {"loose", "reasoned", "solving", "particular", "other_arithmetic"}
            if self._lead and not self._lead.displays
            else frozenset()
        )
        carried = (self._moods & {"zero", "anew", "derivative"}) | lead if len(group[0].words) > 3 else self._moods
        is_restricted = "restricted" in properties_in(group[0]) and not any(described)
        self._moods = group[0].moods | carried | outer_moods
        self._moods |= {"implication"} if is_implication(group[0]) else {"case"} if "if" in group[0].words else set()
        self._moods |= {"unconditional"} if is_unconditional(group[0]) else set()
        self._freed = self._freed | freed_in(group[0])
        is_wordy = (self._lead and not self._lead.displays) or min(group[0].displays, default=0) > 4
        self._moods |= {"wordy"} if is_wordy else set()
        setting = circumstance(group[0])
        self._moods |= {"circumstantial"} if setting.is_set else set()
        is_hinted = (is_restricted or setting.is_set) and "reasoned" not in self._moods
        self._moods |= {"reasoned", "hinted"} if is_hinted else set()
        if (
            any(d.properties or d.equation for d in described[0])
            or gives_formula_as_reason(group[0])
            or "lawful" in group[0].moods
        ):
            self._moods -= {"reasoned"}
        said: list[Event] = []
        explaining: list[Event] = []
        rest: list[Event] = []
        for sentence, found in zip(group, described, strict=True):
            section.words.update(sentence.words, (f"({mood})" for mood in sentence.moods))
            section.words.update(f"(random {letter})" for letter in may_be_random(sentence))
            section.words.update(f"(complex {name})" for name in may_be_complex(sentence))
            if "commuting" in sentence.moods:  # "they commute" is said of the sentence before
                named = sentence.displays or (self._lead.displays if self._lead else {})
                section.commuting.update(t.text for each in named.values() for t in each.tokens if t.kind == "NAME")
            places, has_display = {id(d): at for at, d in sentence.displays.items()}, sentence is not group[0]
            is_explaining, shown = has_display, 0
            for part in sentence.parts:
                if isinstance(part, Display):
                    at = places[id(part)]
                    words = sentence.words[max(at - 8, shown) : at]
                    is_explaining |= has_display and any(word in _EXPLAINING for word in words)
                    is_explaining &= cue_before(sentence.words[:at]).role is not Role.CLAIM
                    is_explaining &= words[-2:] not in (["and", "let"], ["and", "define"], ["and", "put"])
                    is_explaining &= not (sentence is group[0] and is_main_clause(sentence, at))
                    for event in self._display(sentence, at, part):
                        is_aside = isinstance(event, Link) and event.chain.cue.strip(" ,") in _EXPLAINING
                        is_first = (is_explaining or is_aside) and not is_drawn_from(event, rest)
                        (explaining if is_first else rest).append(event)
                    if any(chain.signs for chain in part.chains):
                        has_display, shown = True, at
                elif isinstance(part, Command):
                    (rest if explaining or rest else section.events).extend(self._obey(part))
                elif not self._is_off:
                    rest.append(
                        Failure(part.place, part.text, part.reason, part.is_directive, is_given=bool(self._given))
                    )
                    self._given, self._skips = (self._given, self._skips) if part.is_directive else (None, False)
            is_stated = self._block == "statement"  # then its conclusion has yet to be proved
            said += (
                replace(d, is_doubtful=True) if is_stated and d.is_asserted and d.role is Role.CLAIM else d
                for d in found
            )
            given = {name for each in found for name in each.properties}
            given |= {"symmetric"} if any(name.endswith("definite") for name in given) else set()
            section.stray_properties |= set() if "general" in given else properties_in(sentence) - given
        if any(isinstance(event, Command) or getattr(event, "given", None) for event in (*explaining, *rest)):
            explaining, rest = [], as_written(explaining, rest)
        elif len(rest) > 1:
            rest = with_provisos_first(group[0], rest)
        if group[0].displays:
            sets_scene, follows = not _SCENIC.isdisjoint(group[0].words), bool(self._lead and self._lead.displays)
            goes_on = self._goes_on(group[0])
            asides = frozenset(box for box in group[0].boxes if box.is_aside)
            section.events.append(Opening(self._serial, goes_on, self._moods, sets_scene, follows, setting, asides))
            self._is_parted, self._item = False, group[0].item
        section.events += (*said, *explaining, *rest)
        section.events += [Break("release")] * ("absurd" in group[-1].moods and "supposed" not in group[-1].moods)
        self._announce([event for event in rest if isinstance(event, Link)])
        if explaining or rest:
            self._moods, self._freed = frozenset(), {}
        self._lead = last = group[-1]
        self._is_broken_off &= not last.displays
        self._is_broken_off |= last.ends_in_condition and "zero" not in last.moods  # "it vanishes when"
        self._is_broken_off |= dismisses(last)


def outline(parts: Sequence[Part], *, is_complex: bool) -> list[Section]:
    outliner = _Outliner(frozenset({"complex"} if is_complex else ()))
    moods = moods_from_outside(found := sentences(parts))
    for group in _groups(found):
        try:
            outliner.add(group, moods[group[0]] | moods[group[-1]])
        except Exception as error:  # it costs the sentence, and not the file
            for maths in [display.maths for sentence in group for display in sentence.displays.values()][:1]:
                failure = Failure(maths.source.place(maths.start), "", reason_of(error), is_given=True)
                outliner.sections[-1].events.append(failure)
    return outliner.sections
