"""Shortcuts for matrix products: around views, around zeros, and within the processor's cache."""

import math
from itertools import compress

from .._portable.hints import Any, Function, Rows, Shape
from .._portable.standard import portable_sumprod, sumprod
from .compact import Compact
from .layout import swap_outer
from .linalg import all_dots, each_matrix, matmul_rows, matmul_t_rows, moved_rows
from .unbuilt import FewRows, Outer, Transposed

SMALL = 256  # entries: for a smaller matrix no shortcut pays
_CACHED = 30_000  # entries, which are about a megabyte of floats
_UNROLLED: "dict[int, Function]" = {}


def quick_dots(rows: Rows, others: Rows) -> Rows:
    length = len(rows[0])
    if length > (128 if sumprod is portable_sumprod else 12):
        return all_dots(rows, others)
    if length not in _UNROLLED:
        _UNROLLED[length] = _unrolled_dots(length)
    return _UNROLLED[length](rows, others)


def _unrolled_dots(length: int) -> Any:
    """`all_dots` for one length, spelled `a0 * b0 + a1 * b1 + ...`.

    This beats a call for each dot product on short rows, and on long ones too where
    `math.sumprod` is missing.
    """
    a = ", ".join([f"a{i}" for i in range(length)])
    b = ", ".join([f"b{i}" for i in range(length)])
    dot = " + ".join([f"a{i} * b{i}" for i in range(length)])
    return eval(f"lambda rows, others: [[{dot} for {b}, in others] for {a}, in rows]", {})


def quick_matmul_t(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    if not b_shape[-1] or hasattr(b, "dots"):
        return matmul_t_rows(a, b, a_shape, b_shape)
    is_small = b_shape[-2] * b_shape[-1] < SMALL
    return each_matrix(quick_dots if is_small else _dots, a, b, len(a_shape), len(b_shape))


def quick_matmul(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    if a_shape[1:] == (1,) and len(b_shape) == 2 and a_shape[0] * b_shape[1] >= SMALL:
        return Outer([x for [x] in a], b[0])
    if not b_shape[-2]:
        return matmul_rows(a, b, a_shape, b_shape)
    exact, is_small = b.rows if hasattr(b, "dots") else b, b_shape[-2] * b_shape[-1] < SMALL
    return each_matrix(
        _small_product if is_small else _product, a, exact, len(a_shape), len(b_shape)
    )


def quick_moved(x: Rows, rate: float, g: Rows, *shapes: Shape) -> Rows:
    if type(g) is Outer or type(g) is FewRows:
        return g.added_to(x, rate)
    return moved_rows(x, rate, g, *shapes)


def _columns_if_free(b: Rows) -> Rows:
    if type(b) is Compact and b.strides[0] == 1:
        return b.permuted((1, 0))
    return b.columns if type(b) is Transposed else None


def _dots(a: Rows, b: Rows) -> Rows:
    """`a @ b.T`. A large `b` goes in the outer loop, so that it is read only once."""
    columns = _columns_if_free(b)
    return _dots_of_rows(a, b) if columns is None else _product(a, columns)


def _dots_of_rows(a: Rows, b: Rows) -> Rows:
    if len(a) < 3:
        return quick_dots(a, b.runs() if type(b) is Compact else b)
    if type(b) is Compact or (len(b) > len(a) and len(b) * len(b[0]) > _CACHED):
        return swap_outer(quick_dots(b, list(a)))
    return quick_dots(a, b)


def _small_product(a: Rows, b: Rows) -> Rows:
    return quick_dots(a, list(zip(*b)))


def _product(a: Rows, b: Rows) -> Rows:
    columns = _columns_if_free(b)
    if columns is not None:
        return _dots_of_rows(a, columns)
    if len(b[0]) >= 8 and _is_sparse(a) and math.isfinite(sum(map(sum, b))):  # as 0 * inf is nan
        rows = list(b)
        return [_without_zeros(row, rows) for row in a]
    return _dots_of_rows(a, b.permuted((1, 0)) if type(b) is Compact else list(zip(*b)))


def _is_sparse(a: Rows) -> bool:
    """Whether a sample of `a` is mostly zeros, as is a gradient after ReLU and max pooling."""
    sample = [row[:: len(row) // 40 + 1] for row in a[:: len(a) // 6 + 1]]
    return bool(sum([row.count(0.0) for row in sample]) > 0.45 * len(sample) * len(sample[0]))


def _without_zeros(row: Rows, b: Rows) -> Rows:
    kept = list(filter(None, row))
    return quick_dots([kept], zip(*compress(b, row)))[0] if kept else [0.0] * len(b[0])
