"""The kernel for a system with more equations than unknowns, or with fewer."""

import math

from .._portable.hints import Rows, Shape
from .._portable.precision import EPSILON
from .._portable.standard import hypot, sumprod
from .layout import filled, swap_outer
from .linalg import each_matrix
from .systems import SINGULAR, growth_of, less, substituted, unit_scale


def reflected(columns: Rows, normal: Rows, weight: float) -> Rows:
    return less(columns, [weight * sumprod(normal, column) for column in columns], normal)


def triangulated(columns: Rows, sides: Rows) -> "tuple[Rows, Rows, list[int]]":
    """Householder's QR. Each reflection turns the longest column onto its own largest entry.

    It gives the reflections; the rows of the triangle, each followed by its part of `sides`, as
    `substituted` takes them; and the order in which it took the columns.
    """
    pending, places = columns + sides, list(range(len(columns)))
    mirrors, steps, order = [], [], []
    while places:
        lengths = [hypot(*column) for column in pending[: len(places)]]
        k = lengths.index(max(lengths))
        column, sizes = pending[k], list(map(abs, pending.pop(k)))
        j = sizes.index(max(sizes))
        lead = -math.copysign(lengths[k], column[j])
        normal = [x / (column[j] - lead or 1.0) for x in column]
        normal[j], weight = 1.0, 1.0 - column[j] / (lead or 1.0)
        pending = reflected(pending, normal, weight)
        parts = [other.pop(j) for other in pending]
        mirrors.append((j, normal, weight))
        order.append(places.pop(k))
        steps.append((lead, dict(zip(places, parts)), parts[len(places) :]))
    rows = [[x] + [by[k] for k in order[i + 1 :]] + own for i, (x, by, own) in enumerate(steps)]
    return mirrors, rows, order


def are_dependent(columns: Rows, steps: Rows, order: "list[int]") -> bool:
    lengths = [hypot(*columns[k]) for k in order]
    if not all([row[0] for row in steps]):
        return True
    relative = [[x / n for x, n in zip(row, lengths[i:])] for i, row in enumerate(steps)]
    is_lost = not growth_of(relative) * EPSILON * max(len(columns[0]), 10) < 1.0
    return is_lost and math.isfinite(sum(lengths))


def checked_triangulated(columns: Rows, sides: Rows) -> "tuple[Rows, Rows, list[int]]":
    mirrors, steps, order = triangulated(columns, sides)
    if are_dependent(columns, steps, order):  # perhaps only because some rows dwarf the others
        even = columns
        for _ in range(2):  # scale the columns, and then the rows
            even = swap_outer([[x / s for x in v] for v, s in zip(even, map(unit_scale, even))])
        if not all([row[0] for row in steps]) or are_dependent(even, *triangulated(even, [])[1:]):
            raise ValueError(f"lstsq: {SINGULAR}: it does not have full rank")
    return mirrors, steps, order


def nearest_solution(a: Rows, b: Rows) -> Rows:
    _, steps, order = checked_triangulated(swap_outer(a), swap_outer(b))
    return [row for _, row in sorted(zip(order, substituted(steps)))]


def shortest_solution(a: Rows, b: Rows) -> Rows:
    """It is a combination of the rows of `a`, so it is those that are made triangular."""
    mirrors, steps, order = checked_triangulated(a, [])
    turned = [[steps[j][i - j] for j in range(i, -1, -1)] + b[k] for i, k in enumerate(order)]
    solutions = filled((len(b[0]), len(a[0]) - len(a)), 0.0)
    for (j, normal, weight), parts in zip(mirrors[::-1], substituted(turned[::-1])):
        solutions = reflected(
            [x[:j] + [p] + x[j:] for x, p in zip(solutions, parts)], normal, weight
        )
    return swap_outer(solutions)


def lstsq_rows(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    def solve(a: Rows, b: Rows) -> Rows:
        if not a:
            return filled(a_shape[-1:] + b_shape[-1:], 0.0)
        return (nearest_solution if len(a) > len(a[0]) else shortest_solution)(a, b)

    return each_matrix(solve, a, b, len(a_shape), len(b_shape))
