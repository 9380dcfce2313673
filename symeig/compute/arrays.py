"""Functions of single entries, such as exp((Xw)ᵢ), gathered into vectors and matrices, such as exp(Xw)."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from symeig.compute.factoring import factored, length
from symeig.compute.polishing import polished
from symeig.core.building import from_entries, multiply, ones, sum_over
from symeig.core.counts import is_dimension
from symeig.core.errors import SymeigError
from symeig.core.formulas import eq
from symeig.core.substitution import rebuild, substitute
from symeig.core.symbols import matrix
from symeig.core.term import ONE, Term
from symeig.kernel.logic import assume
from symeig.operators.activations.meaning import logistic, softmax, tanh
from symeig.operators.entrywise.meaning import entrywise, hadamard
from symeig.search.equation_set import EquationSet
from symeig.search.facts import Known

Ports = tuple[Term, ...]


def _orders(ports: Ports) -> list[Ports]:
    return list(dict.fromkeys([ports, ports[::-1]]))


def _with_argument(atom: Term, place: int, argument: Term) -> Term:
    return rebuild(atom, (*atom.args[:place], argument, *atom.args[place + 1 :]))


class Arrays:
    """Adds rules that rewrite atoms to entries of new symbols. `written` has the operators that the author used."""

    def __init__(self, in_force: EquationSet, written: Collection[str]) -> None:
        self.in_force, self.written = in_force, written
        self.spellings: dict[Term, Term] = {}
        self.slopes: list[tuple[Term, Ports, Term]] = []  # such as σ(1 − σ), which may read better kept whole
        self._quotients = [in_force.heads_of(atom) for atom, _ in in_force.atoms if atom.op == "div"]
        for atom, _ in list(in_force.atoms):
            if atom.op == "derivative":
                in_force.notice(in_force.space.form(atom.args[2]).blocks.values())
        for atom, ports in sorted(in_force.atoms, key=lambda pair: pair[0].depth):
            if atom.is_scalar and len(ports) <= 2 and all(is_dimension(port.args[0]) for port in ports):
                with suppress(SymeigError):  # the argument is a position or a whole vector
                    if atom.op == "exp":
                        self._logistic(atom, ports)
                        self._softmax(atom, ports)
                    self._any_function(atom, ports)

    def spelled(self, term: Term) -> Term:
        return substitute(term, self.spellings) if self.spellings else term

    def name(self, entry: Term, ports: Ports, spelling: Term) -> Term:
        symbol = matrix(f"◦array{len(self.spellings)}", *spelling.shape)
        self.spellings[symbol] = spelling
        formula = eq(entry, symbol[ports if len(ports) == 2 else ports[0]] if ports else symbol)
        self.in_force.learn(Known(formula, partial(assume, formula), ports))
        return formula.args[1]

    def _gathered(self, entry: Term, ports: Ports) -> Term:
        whole = from_entries(ports if len(ports) == 2 else ports[0], entry) if ports else entry
        words = self.in_force.words(whole)
        return self.spelled(polished(whole if words is None else factored(words, whole.shape)))

    def _is_unnamed(self, entry: Term) -> bool:
        heads = self.in_force.heads_of(self.in_force.reduced(entry))
        return any(self.in_force.space.heads[head].kind == "atom" for head in heads)

    def _any_function(self, atom: Term, ports: Ports) -> None:
        moving = [k for k, arg in enumerate(atom.args) if not arg.symbols.isdisjoint(ports)]
        if len(moving) == 1 and not (atom.bound and moving[0] <= len(atom.bound)) and self._is_unnamed(atom):
            options = [(order, self._gathered(atom.args[moving[0]], order)) for order in _orders(ports)]
            order, table = min(options, key=lambda option: length(option[1]))
            self.name(atom, order, entrywise(partial(_with_argument, atom, moving[0]), table))

    def _logistic(self, power: Term, ports: Ports) -> None:
        """1/(1 + eᵘ) is σ(−u), and 1 − σ(u), and (1 + tanh(−u/2))/2."""
        u, r = power.args[0], 1 / (1 + power)
        is_wanted = ports or "logistic" in self.written or "tanh" in self.written
        if is_wanted and self.in_force.heads_of(r) in self._quotients and self._is_unnamed(r):
            ways = [(r, logistic, -u), (1 - r, logistic, u), *[(2 * r - 1, tanh, -u / 2)] * ("tanh" in self.written)]
            options = [(self._gathered(x, order), order, entry, f) for entry, f, x in ways for order in _orders(ports)]
            table, order, entry, function = min(options, key=lambda o: (length(o[0]), o[0].op == "neg"))
            y, whole = self.name(entry, order, function(table)), function(table)
            times, one = (hadamard, ones(*whole.shape)) if ports else (multiply, ONE)
            if function is tanh:
                self.slopes.append((1 - y * y, order, one - times(whole, whole)))
            else:
                self.slopes.append((y - y * y, order, times(whole, one - whole)))

    def _softmax(self, power: Term, ports: Ports) -> None:
        for order in _orders(ports) if ports else ():
            if self.in_force.heads_of(1 / sum_over(order[-1], power)) in self._quotients:
                self.name(power / sum_over(order[-1], power), order, softmax(self._gathered(power.args[0], order)))
