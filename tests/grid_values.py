"""The numbers that a normal form stands for, worked out from its heads with no help from the kernel."""

from itertools import product
from math import prod

import numpy as np

from scripts.random_claims.oracle import Oracle
from scripts.random_claims.values import array, table
from symeig import derivative, function, matrix, spectrum
from symeig.core.building import node
from symeig.core.term import ONE


class GridValues:
    def __init__(self, normaliser, point):
        self.normaliser, self.point = normaliser, point
        self.oracle = Oracle(total=True)
        self.atoms = {}

    def lengths(self, whole):
        return [self.oracle.count(piece, self.point) for piece in self.normaliser.pieces(whole)]

    def of(self, grid):
        labels = self.normaliser.labels.items()
        known = {label: self.oracle.count(at, self.point) for (at, _), label in labels if at.symbols <= set(self.point)}
        return self.matrix(grid.shape, grid.blocks, known)

    def matrix(self, shape, blocks, labels):
        def block(place, rows, columns):
            return table(rows, columns, lambda i, j: self.poly(dict(blocks.get(place, {})), {**labels, 0: i, 1: j}))

        heights, widths = map(self.lengths, shape)
        return np.block([[block((a, b), h, w) for b, w in enumerate(widths)] for a, h in enumerate(heights)])

    def poly(self, poly, free):
        return sum(weight * prod(self.network(k, free) for k in monomial) for monomial, weight in poly.items())

    def network(self, number, free):
        factors = [(self.normaliser.heads[head], indices) for head, indices in self.normaliser.networks[number]]
        summed = {i: n for head, indices in factors for i, n in zip(indices, head.ranges, strict=True) if i < 0}
        choices = product(*(range(self.oracle.count(n, self.point)) for n in summed.values()))
        places = ({**free, **dict(zip(summed, choice, strict=True))} for choice in choices)
        return sum(prod(self.head(head, [at[i] for i in indices]) for head, indices in factors) for at in places)

    def head(self, head, indices):
        match head.kind:
            case "delta":
                return int(indices[0] == indices[1])
            case "digits":
                bases = [self.oracle.count(base, self.point) for base in head.ranges[1:]]
                return int(indices[0] == np.ravel_multi_index(indices[1:], bases))
            case "position":
                return indices[0]
            case "count":
                return self.oracle.count(head.data, self.point)
            case "symbol":
                symbol, block = head.data
                return self.point[symbol][self.place(symbol.shape, block, indices)]
        place = self.place(head.data.shape, head.data.block, indices)
        if (key := (head.data, *indices)) not in self.atoms:
            self.atoms[key] = self.atom(head.data, dict(enumerate(indices, 2)))
        return self.atoms[key][place]

    def place(self, shape, block, indices):
        """Takes the block's own indices off the front of the list. An axis of length 1 has none."""
        return tuple(
            sum(self.lengths(side)[:k]) + (0 if self.normaliser.pieces(side)[k] is ONE else indices.pop(0))
            for side, k in zip(shape, block, strict=True)
        )

    def atom(self, atom, labels):
        forms = [(shape, dict(blocks)) for shape, blocks in zip(atom.argument_shapes, atom.arguments, strict=True)]
        if atom.op in ("max", "product"):
            return array([[(max if atom.op == "max" else prod)(self.matrix(*forms[0], labels).flat)]])
        names = [matrix(f"argument {k}", *shape) for k, shape in enumerate(atom.argument_shapes)]
        point = dict(self.point)
        if atom.op == "derivative":
            body = function("body", atom.subject, rows=names[0].rows, columns=names[0].columns)
            point[body] = lambda x: GridValues(self.normaliser, {**self.point, atom.subject: x}).matrix(
                *forms[0], labels
            )
            point[names[1]] = self.matrix(*forms[1], labels)
            return self.oracle.value(derivative(body(atom.subject), atom.subject, names[1]), point)
        point.update((name, self.matrix(*form, labels)) for name, form in zip(names, forms, strict=True))
        match atom.op:
            case "is_zero":
                return array([[int(not point[names[0]].any())]])
            case "below":
                return array([[int(point[names[0]][0, 0] > 0)]])
            case "factorial":
                term = node("factorial", int(point[names[0]][0, 0]))
            case "reciprocal":
                term = 1 / names[0]
            case "power":
                term = node("power", names[0], point[names[1]][0, 0])
            case "re" | "im":
                term = node(atom.op, spectrum(names[0]))
            case _:
                term = node(atom.op, *filter(None, [atom.subject]), *names)
        return self.oracle.value(term, point)
