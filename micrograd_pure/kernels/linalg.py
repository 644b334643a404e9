"""Kernels for matrix products."""

from .._portable.hints import Function, Rows, Shape
from .._portable.standard import sumprod
from .layout import filled


def all_dots(rows: Rows, others: Rows) -> Rows:
    """The dot product of each of `rows` with each of `others`: `rows @ others.T`."""
    return [[sumprod(row, other) for other in others] for row in rows]


def each_matrix(function: Function, a: Rows, b: Rows, a_rank: int, b_rank: int) -> Rows:
    """Apply `function` to pairs of matrices, broadcasting the batch dimensions around them."""
    if a_rank > b_rank:
        return [each_matrix(function, x, b, a_rank - 1, b_rank) for x in a]
    if b_rank > a_rank:
        return [each_matrix(function, a, y, a_rank, b_rank - 1) for y in b]
    if a_rank == 2:
        return function(a, b)
    pairs = zip(a * len(b) if len(a) == 1 else a, b * len(a) if len(b) == 1 else b)
    return [each_matrix(function, x, y, a_rank - 1, b_rank - 1) for x, y in pairs]


def matmul_t_rows(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    def product(x: Rows, y: Rows) -> Rows:
        if hasattr(y, "dots"):  # a quantized matrix
            return y.dots(x)
        return all_dots(x, y) if a_shape[-1] else filled((len(x), len(y)), 0.0)

    return each_matrix(product, a, b, len(a_shape), len(b_shape))


def matmul_rows(a: Rows, b: Rows, a_shape: Shape, b_shape: Shape) -> Rows:
    def product(x: Rows, y: Rows) -> Rows:
        return all_dots(x, list(zip(*y))) if y else filled((len(x), b_shape[-1]), 0.0)

    return each_matrix(product, a, b, len(a_shape), len(b_shape))


def moved_rows(x: Rows, rate: float, g: Rows, *shapes: Shape) -> Rows:
    """`x + rate * g`, for two matrices."""
    return [[a + rate * b for a, b in zip(row, other)] for row, other in zip(x, g)]
