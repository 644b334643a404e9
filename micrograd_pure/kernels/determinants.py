"""Kernels for the determinant and its derivative. They are right for singular matrices too."""

import math

from .._portable.hints import Rows, Shape
from .ieee import ieee_log
from .layout import map_at_depth, swap_outer
from .linalg import all_dots
from .running import lane_product
from .systems import eliminated, less, unit_rows


def signed_pivots(a: Rows) -> "list[float]":
    """Numbers whose product is the determinant."""
    steps, sign = eliminated(a)
    return [sign] + [row[0] for row in steps]


def det_rows(rows: Rows, shape: Shape) -> Rows:
    return map_at_depth(lambda a: lane_product(signed_pivots(a)) + 0.0, rows, len(shape) - 2)


def sign_and_log(a: Rows) -> Rows:
    pivots = signed_pivots(a)
    signs = [math.copysign(1.0, x) if abs(x) > 0.0 else x for x in pivots]
    return [lane_product(signs) + 0.0, sum([ieee_log(abs(x)) for x in pivots], 0.0)]


def slogdet_rows(rows: Rows, shape: Shape) -> Rows:
    return map_at_depth(sign_and_log, rows, len(shape) - 2)


def cofactors_of(a: Rows) -> Rows:
    """`det(a) * inverse(a).T`, found without dividing by a pivot that is 0.

    Operations on rows and on columns leave one pivot in each. Then each pivot gives one term: its
    row's operations, times its column's, times the product of the other pivots.
    """
    n = len(a)
    by_row = unit_rows(n)
    rest, by_column, sign = list(a), list(by_row), 1.0
    steps = []
    while rest:
        tops = [max(map(abs, row)) for row in rest]  # the largest entry of all is the pivot
        i = tops.index(max(tops))
        j = list(map(abs, rest[i])).index(tops[i])
        row, left, right = rest.pop(i), by_row.pop(i), by_column.pop(j)
        lead, tail, sign = row[j], row[:j] + row[j + 1 :], -sign if (i + j) % 2 else sign
        factors = [other[j] / (lead or 1.0) for other in rest]
        rest = less([other[:j] + other[j + 1 :] for other in rest], factors, tail)
        by_row = less(by_row, factors, left)
        by_column = less(by_column, [x / (lead or 1.0) for x in tail], right)
        steps.append((lead, left, right))
    pivots, lefts, rights = [list(column) for column in zip(*steps)]
    others = [sign * lane_product(pivots[:k] + pivots[k + 1 :]) for k in range(n)]
    weighted = [[weight * x for x in left] for weight, left in zip(others, lefts)]
    return all_dots(swap_outer(weighted), swap_outer(rights))


def cofactor_rows(rows: Rows, shape: Shape) -> Rows:
    return map_at_depth(cofactors_of, rows, len(shape) - 2)
