"""Entrywise operators at numbers."""

from symeig.numeric.evaluation import NUMBERS, Numbers

NUMBERS.add(hadamard=Numbers(lambda scope, _, a, b: scope(a) * scope(b)))
