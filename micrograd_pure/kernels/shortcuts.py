"""Faster ways to the same rows. Skip this file, and those that it imports, on a first reading.

Each shortcut handles a common case, and hands all others to the plain kernel that it stands in
front of. An exported model has only the plain kernels.
"""

import math

from .._portable.hints import Function, Rows, Shape
from .compact import Compact
from .extremes import argmax_rows
from .index import pick_rows, scatter_rows
from .layout import lanes_of, map_at_depth, nest, permute_rows, reshape_rows
from .linalg import matmul_rows, matmul_t_rows, moved_rows
from .quick_picks import quick_pick, quick_scatter
from .quick_products import SMALL, quick_matmul, quick_matmul_t, quick_moved
from .reduce import lane_sum, reduced_shape, sum_rows
from .unbuilt import Outer, Transposed


def quick_reshape(rows: Rows, shape: Shape, new_shape: Shape) -> Rows:
    if type(rows) is Compact:
        return rows.reshaped(new_shape)
    return reshape_rows(rows, shape, new_shape)


def quick_permute(rows: Rows, shape: Shape, order: Shape) -> Rows:
    if type(rows) is Compact:
        return rows.permuted(order)
    if order != (1, 0) or shape[0] * shape[1] < SMALL:
        return permute_rows(rows, shape, order)
    if type(rows) is Outer:
        return Outer(rows.right, rows.left)
    return rows.columns if type(rows) is Transposed else Transposed(rows)


def quick_sum(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    """Long innermost rows are added up first, where they lie."""
    last = len(shape) - 1
    if len(dims) < 2 or dims[-1] != last or shape[-1] < 16 or 0 in shape:
        return sum_rows(rows, shape, dims, keepdim)
    totals = map_at_depth(lambda lane: [lane_sum(lane)], rows, last)
    return sum_rows(totals, shape[:-1] + (1,), dims, keepdim)


def quick_argmax(rows: Rows, shape: Shape, dims: Shape, keepdim: bool) -> Rows:
    lanes = lanes_of(rows, shape, dims)
    if math.isnan(sum(map(sum, lanes))):
        return argmax_rows(rows, shape, dims, keepdim)
    best = [float(lane.index(max(lane))) for lane in lanes]
    return nest(best, reduced_shape(shape, dims, keepdim))


#: For a plain kernel, the shortcut in front of it.
FASTER: "dict[Function, Function]" = {
    pick_rows: quick_pick,
    scatter_rows: quick_scatter,
    reshape_rows: quick_reshape,
    permute_rows: quick_permute,
    sum_rows: quick_sum,
    argmax_rows: quick_argmax,
    matmul_t_rows: quick_matmul_t,
    matmul_rows: quick_matmul,
    moved_rows: quick_moved,
}
