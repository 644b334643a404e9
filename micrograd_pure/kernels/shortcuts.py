"""Faster ways to the same rows. Skip this file on a first reading.

Each shortcut handles a common case, and hands all others to the plain kernel that it stands in
front of. An exported model has only the plain kernels.
"""

from .._portable.hints import Function, Route, Rows, Sequence, Shape
from .compact import Compact
from .index import pick_rows
from .layout import permute_rows, reshape_rows, swap_outer
from .linalg import all_dots, matmul_rows, matmul_t_rows


def quick_pick(parts: "Sequence[Rows]", shapes: "Sequence[Shape]", route: Route) -> Rows:
    if type(parts[0]) is Compact and None not in route:
        return parts[0].picked(route)
    return pick_rows(parts, shapes, route)


def quick_reshape(rows: Rows, shape: Shape, new_shape: Shape) -> Rows:
    if type(rows) is Compact:
        return rows.reshaped(new_shape)
    return reshape_rows(rows, shape, new_shape)


def quick_permute(rows: Rows, shape: Shape, order: Shape) -> Rows:
    if type(rows) is Compact:
        return rows.permuted(order)
    return permute_rows(rows, shape, order)


def quick_matmul_t(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    if len(a_shape) == len(b_shape) == 2 and a_shape[1] and type(b) is Compact:
        if len(a) < 3:  # too few to pay for making lists
            return all_dots(a, b.runs())
        return swap_outer(all_dots(b, list(a)))
    return matmul_t_rows(a, b, a_shape, b_shape)


def quick_matmul(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    b = b.rows if hasattr(b, "dots") else b  # a quantized matrix has its exact rows too
    if len(b_shape) == 2 and type(b) is Compact:
        return quick_matmul_t(a, b.permuted((1, 0)), a_shape, b_shape[::-1])
    return matmul_rows(a, b, a_shape, b_shape)


#: For a plain kernel, the shortcut in front of it.
FASTER: "dict[Function, Function]" = {
    pick_rows: quick_pick,
    reshape_rows: quick_reshape,
    permute_rows: quick_permute,
    matmul_t_rows: quick_matmul_t,
    matmul_rows: quick_matmul,
}
