"""Random exact matrices, in styles from generic to degenerate, with properties that hold by construction."""

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import shake_128
from random import Random
from typing import TypeAlias

import numpy as np

from symeig.core.limits import check_time
from symeig.numeric.arithmetic import Array
from symeig.numeric.linear_algebra import matmul
from symeig.numeric.scalars import Scalar, each, ratio

Shape: TypeAlias = tuple[int, int]

_POOLS: dict[str, list[Scalar]] = {
    "fine": [Fraction(k, 8) for k in range(-15, 16) if abs(k) not in (0, 8)],
    "whole": [-4, -3, -2, -1, 1, 2, 3, 4, 5],
    "plain": [-1, 0, 1, 1],
    "sparse": [0, 0, 0, 0, 1, 1, -1, 2],
    "positive": [Fraction(1, 2), 1, 1, 2, 3],
    "negative": [Fraction(-1, 2), -1, -2, -3],
    "small": [Fraction(k, 16) for k in (-3, -2, -1, 1, 2, 3)],
    "tiny": [Fraction(k, 1000) for k in (-2, -1, 1, 3)],
    "large": [-30, -10, 10, 20, 50],
    "spread": [0, 1, -1, 10, -10, 1000, Fraction(1, 10), Fraction(-1, 100), Fraction(1, 1000)],
    "huge": [-(10**7), 10**4, 10**7, Fraction(1, 10**7), 1],
    "one": [1],
    "zero": [0],
}
_STRUCTURED = ("constant", "diagonal", "dominant", "rank one", "singular", "triangular")
STYLES = (*_POOLS, *_STRUCTURED)
_FINE_FLOATS = np.resize(np.array(_POOLS["fine"], dtype=float), 256)


def _picked(shape: Shape, pool: list[Scalar], rng: Random) -> Array:
    return np.array(rng.choices(pool, k=shape[0] * shape[1]), dtype=object).reshape(shape)


def _eye(shape: Shape) -> Array:
    return np.eye(*shape, dtype=object)


def _over(numerators: Array, denominator: int) -> Array:
    return numerators if denominator == 1 else each(lambda x: ratio(x, denominator), numerators)


def entries(shape: Shape, style: str, rng: Random) -> Array:
    if style in _POOLS:
        return _picked(shape, _POOLS[style], rng)
    whole = _picked(shape, _POOLS["whole"], rng)
    match style:
        case "constant":
            return np.full(shape, whole[0, 0], dtype=object)
        case "diagonal":
            return whole * _eye(shape)
        case "dominant":
            return _picked(shape, _POOLS["plain"], rng) + _eye(shape) * rng.choice((2, 5, 20))
        case "triangular":
            return whole * np.tri(*shape, dtype=int).astype(object)[::-1, ::-1]
    rank = 1 if style == "rank one" else max(1, min(shape) - 1)
    return whole[:, :rank] @ _picked((rank, shape[1]), _POOLS["plain"], rng)


@lru_cache(maxsize=4096)
def generic_floats(shape: Shape, seed: str) -> Array:
    """Entries of the style "fine". A hash picks them, since seeding a generator would cost more than the rest."""
    picks = np.frombuffer(shake_128(seed.encode()).digest(shape[0] * shape[1]), dtype=np.uint8)
    return _FINE_FLOATS[picks].reshape(shape)


def _orthogonal(side: int, style: str, rng: Random, columns: int | None = None) -> Array:
    """The first columns of a signed permutation, turned by rational reflections unless the style is a plain one."""
    matrix, denominator = _eye((side, columns or side)), 1
    if style in ("one", "zero", "diagonal"):
        return matrix
    if style == "positive":
        return matrix[rng.sample(range(side), side)]
    matrix = matrix[rng.sample(range(side), side)] * _picked((1, side), [1, 1, -1], rng)[:, :columns]
    for _ in range(0 if style in ("plain", "sparse") else 2 if style == "fine" and side > 2 else 1):
        normal = _picked((side, 1), [-2, -1, 1, 2, 3], rng)
        length = (normal * normal).sum()
        matrix, denominator = matrix * length - 2 * normal @ (normal.T @ matrix), denominator * length
    return _over(matrix, denominator)


def _orthonormal(shape: Shape, traits: Collection[str], style: str, rng: Random) -> Array:
    style = "positive" if "nonnegative" in traits else style
    return _orthogonal(max(shape), style, rng, shape[1])[: shape[0]]


def _unit(shape: Shape, traits: Collection[str], style: str, rng: Random) -> Array:
    column = _orthogonal(shape[0] * shape[1], style, rng, columns=1).reshape(shape)
    return abs(column) if "nonnegative" in traits or "positive" in traits else column


def _similar(core: Array, traits: Collection[str], style: str, rng: Random) -> Array:
    """The core in another basis, which is orthonormal if the result is to be symmetric."""
    side = len(core)
    if "diagonal" in traits or side == 1 or style in ("one", "zero"):
        return core
    if "symmetric" in traits:
        basis = _orthogonal(side, style, rng)
        return matmul(matmul(basis, core), basis.T)
    core = core.copy()
    for _ in range(rng.randrange(2) if style in ("plain", "sparse") else side + 1):
        (i, j), weight = rng.sample(range(side), 2), rng.choice((1, -1))
        core[i] += weight * core[j]
        core[:, j] -= weight * core[:, i]
    return core


Family: TypeAlias = Callable[[Shape, Collection[str], str, Random], Array]


def _with_eigenvalues(*values: int) -> Family:
    def family(shape: Shape, traits: Collection[str], style: str, rng: Random) -> Array:
        chosen = _picked((1, shape[0]), list(values), rng)
        if style == "fine" and shape[0] > 1:
            chosen[0, :2] = values
        return _similar(chosen * _eye(shape), traits, style, rng)

    return family


def _with_entries(*values: int) -> Family:
    return lambda shape, traits, style, rng: mirrored(_picked(shape, list(values), rng), traits)


def _unit_columns(shape: Shape, traits: Collection[str], style: str, rng: Random) -> Array:
    return np.hstack([_unit((shape[0], 1), traits, style, rng) for _ in range(shape[1])])


def _nilpotent(order: int) -> Family:
    def family(shape: Shape, traits: Collection[str], style: str, rng: Random) -> Array:
        shift = np.eye(*shape, k=1, dtype=object)
        shift[order - 1 :: order] = 0
        return _similar(shift, traits, "plain" if order > 3 else style, rng)

    return family


def _quarter_turns(shape: Shape, traits: Collection[str], style: str, rng: Random) -> Array:
    shift = _nilpotent(2)(shape, ("diagonal",), style, rng)
    return _similar(shift - shift.T, ("symmetric",), style, rng)


# Matrices that meet the usual nonlinear equations. Which family meets a given one is found by trying.
FAMILIES: dict[str, Family] = {
    "orthonormal": _orthonormal,
    "unit": _unit,
    "unit columns": _unit_columns,
    "unit rows": lambda shape, traits, style, rng: _unit_columns(shape[::-1], traits, style, rng).T,
    "signs": _with_entries(1, -1),
    "adjacency": lambda shape, *rest: _with_entries(0, 1)(shape, *rest) * (1 - _eye(shape) * (shape[1] > 1)),
}
SQUARE_FAMILIES: dict[str, Family] = FAMILIES | {
    "projection": _with_eigenvalues(1, 0),
    "involution": _with_eigenvalues(1, -1),
    "quarter turns": _quarter_turns,
    **{f"nilpotent {order}": _nilpotent(order) for order in (2, 3, 4, 5, 6)},
}


@lru_cache(maxsize=256)
def _basis(frame: str, side: int) -> Array:
    return _orthogonal(side, "whole", Random(f"{frame} {side}"))


@cache
def _lower_triangle(side: int) -> Array:
    return np.tri(side, dtype=bool)


def _aligned(shape: Shape, traits: Collection[str], rng: Random, frame: str) -> Array:
    """A value built on one orthonormal basis for each size, so that matrices commute and vectors are eigenvectors."""
    left, right = (_basis(frame, side) for side in shape)
    if "orthonormal" in traits and shape[0] >= shape[1] > 1:
        return left[:, : shape[1]]
    if shape[1] == 1:
        weight = 1 if "unit" in traits or "orthonormal" in traits else rng.choice(_POOLS["whole"])
        return left[:, [rng.randrange(shape[0])]] * weight
    scales = entries(shape, "diagonal", rng)
    return matmul(matmul(left, abs(scales) if "semidefinite" in traits else scales), right.T)


def mirrored(matrix: Array, traits: Collection[str]) -> Array:
    """The matrix with its lower triangle set as its symmetry demands."""
    if "diagonal" in traits:
        return matrix * _eye(matrix.shape)
    if "skew_symmetric" in traits:
        return np.triu(matrix, 1) - np.triu(matrix, 1).T
    return np.where(_lower_triangle(len(matrix)), matrix.T, matrix) if "symmetric" in traits else matrix


_NOT_ALIGNED = ("diagonal", "skew_symmetric", "positive", "nonnegative", "ascending", "descending", "integer")


def draw(shape: Shape, traits: Collection[str], style: str, rng: Random) -> Array:
    """A value with these traits. A style that starts with "frame" names a basis that several values share."""
    check_time()
    family = next((SQUARE_FAMILIES[trait] for trait in traits if trait in SQUARE_FAMILIES), None)
    if style.startswith("frame"):
        fits = family in (None, _orthonormal, _unit) and not any(trait in traits for trait in _NOT_ALIGNED)
        if fits and shape != (1, 1):
            return _aligned(shape, traits, rng, style)
        style = "whole"
    if family:
        return family(shape, traits, style, rng)
    is_gram = "semidefinite" in traits and "diagonal" not in traits and shape != (1, 1)
    matrix = entries(shape, "whole" if "integer" in traits or (is_gram and style == "fine") else style, rng)
    if "positive" in traits or "nonnegative" in traits or ("semidefinite" in traits and not is_gram):
        matrix = abs(matrix)
    if is_gram:
        matrix = matmul(matrix, matrix.T)
        if "definite" in traits:
            matrix = matrix + _eye(shape) * (Fraction(1, 100) if style in ("spread", "singular", "tiny") else 1)
        return _over(matrix + 3 * _eye(shape) * ("definite" in traits), 16) if style == "fine" else matrix
    if "positive" in traits or "definite" in traits or ("nonzero" in traits and not matrix.any()):
        matrix = np.where(matrix == 0, 1, matrix)
    if "negative" in traits:
        matrix = -abs(matrix)
    if "ascending" in traits or "descending" in traits:
        matrix = np.array(sorted(matrix.flat, reverse="descending" in traits), dtype=object).reshape(shape)
    return mirrored(matrix, traits)
