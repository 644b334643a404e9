"""Kernels for linear systems. Each refuses a matrix that is singular to working precision."""

import math

from .._portable.hints import Rows, Shape
from .._portable.precision import EPSILON
from .._portable.standard import sumprod
from .linalg import each_matrix

SINGULAR = "the matrix is singular to working precision"


def unit_rows(n: int) -> Rows:
    return [[0.0] * i + [1.0] + [0.0] * (n - 1 - i) for i in range(n)]


def less(rows: Rows, factors: Rows, other: Rows) -> Rows:
    """Each row, less its factor times `other`."""
    return [[x - factor * y for x, y in zip(row, other)] for row, factor in zip(rows, factors)]


def eliminated(rows: Rows) -> "tuple[Rows, float]":
    """Gaussian elimination with partial pivoting: each row from its pivot on, and a sign.

    The sign is that by which the swaps of rows have changed the determinant.
    """
    pending, steps, sign = list(rows), [], 1.0
    while pending:
        sizes = [abs(row[0]) for row in pending]
        place = sizes.index(max(sizes))
        pivot, sign = pending.pop(place), -sign if place % 2 else sign
        factors = [row[0] / (pivot[0] or 1.0) for row in pending]
        pending = less([row[1:] for row in pending], factors, pivot[1:])
        steps.append(pivot)
    return steps, sign


def substituted(steps: Rows) -> Rows:
    """Back substitution. Each row holds its part of the triangle, and then its right sides."""
    columns: Rows = [[] for _ in steps[-1][1:]]  # of the solution, filled from the bottom up
    for known, row in enumerate(reversed(steps)):
        weights = row[known:0:-1]
        for column, target in zip(columns, row[known + 1 :]):
            column.append((target - sumprod(weights, column)) / row[0])
    return [list(row) for row in zip(*columns)][::-1]


def growth_of(steps: Rows) -> float:
    """About the norm of the triangle's inverse: solve for the 1s and -1s that grow the most."""
    probe: "list[float]" = []
    for known, row in enumerate(reversed(steps)):
        reached = sumprod(row[known:0:-1], probe)
        probe.append((reached + math.copysign(1.0, reached)) / -row[0])
    return sum(map(abs, probe))


def is_singular(a: Rows) -> bool:
    """Whether rounding, or a change in the last digit of the entries, could make `det(a)` zero.

    `a[i][j] * inverse[j][i]` is the determinant's relative change for a relative change in that
    entry. Each row of these terms adds up to 1, and no scaling of rows or columns alters them.
    """
    sides = [row + unit for row, unit in zip(a, unit_rows(len(a)))]
    columns = zip(*substituted(eliminated(sides)[0]))
    terms = [[x * y for x, y in zip(row, column)] for row, column in zip(a, columns)]
    doubts = [abs(sum(line) - 1.0) + EPSILON * sum(map(abs, line)) for line in terms]
    return not sum(doubts) < 0.1


def unit_scale(row: Rows) -> float:
    """A power of two that brings the largest entry near 1. Dividing by it rounds nothing."""
    return math.ldexp(0.5, math.frexp(max(map(abs, row)))[1])


def solve_one(a: Rows, b: Rows) -> Rows:
    scaled = [[x / s for x in left + right] for left, right, s in zip(a, b, map(unit_scale, a))]
    steps, matrix = eliminated(scaled)[0], [row[: len(a)] for row in scaled]
    if not all([row[0] for row in steps]):
        raise ValueError(SINGULAR)
    is_suspect = not growth_of(steps) * EPSILON**0.75 < 1.0  # most matrices pass this quick test
    if is_suspect and math.isfinite(sum(map(sum, matrix))) and is_singular(matrix):
        raise ValueError(SINGULAR)
    return substituted(steps)


def solve_rows(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    return each_matrix(solve_one, a, b, len(a_shape), len(b_shape))


def triangular_solve_rows(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape, upper: bool) -> Rows:
    def solve_upper(a: Rows, b: Rows) -> Rows:
        if not all([row[i] for i, row in enumerate(a)]):
            raise ValueError("the triangular matrix is singular: it has a 0 on its diagonal")
        return substituted([row[i:] + b[i] for i, row in enumerate(a)])

    def solve_lower(a: Rows, b: Rows) -> Rows:
        return solve_upper([row[::-1] for row in a[::-1]], b[::-1])[::-1]

    return each_matrix(solve_upper if upper else solve_lower, a, b, len(a_shape), len(b_shape))
