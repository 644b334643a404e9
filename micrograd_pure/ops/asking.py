"""Questions about a tensor's entries. This module defines its own `any` and `all`."""

import math

from .._portable.hints import Dims, Known, TensorLike
from .elementary import abs
from .logic import both, either, eq, le, lt, ne
from .operands import as_operand
from .reductions import sum


def any(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """Whether some entry is true, or is not 0. With no entries, it is false.

    Args:
        x: A mask, or any other tensor.
        dim: The dimension or dimensions to search along, or None for all.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    >>> import micrograd_pure as mp
    >>> mp.any([0, 3]), mp.any([[True, False], [False, False]], dim=1)
    (True, Array([True, False]))
    """
    return lt(0, sum(ne(x, 0), dim, keepdim))


def all(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """Whether every entry is true, or is not 0. With no entries, it is true.

    Args:
        x: A mask, or any other tensor.
        dim: The dimension or dimensions to search along, or None for all.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    >>> import micrograd_pure as mp
    >>> mp.all([0, 3]), mp.all([[True, True], [True, False]], dim=1)
    (False, Array([True, False]))
    """
    return eq(0, sum(eq(x, 0), dim, keepdim))


def isnan(x: TensorLike) -> Known:
    """A mask of the entries of `x` that are nan.

    >>> import micrograd_pure as mp
    >>> mp.isnan([1, float("inf"), float("nan")])
    Array([False, False, True])
    """
    return ne(x, x)


def isfinite(x: TensorLike) -> Known:
    """A mask of the entries of `x` that are neither infinite nor nan.

    >>> import micrograd_pure as mp
    >>> mp.isfinite([1, float("inf"), float("nan")])
    Array([True, False, False])
    """
    return lt(abs(x), math.inf)


def allclose(
    x: TensorLike, y: TensorLike, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether `abs(x - y) <= atol + rtol * abs(y)` for every pair of entries, as a Python bool.

    An infinite entry is close only to an equal one.

    Args:
        x: The tensor to check.
        y: The tensor to compare it with. The two broadcast together.
        rtol: The difference allowed, as a share of the size of `y`.
        atol: The difference allowed on top of that, which matters near 0.
        equal_nan: Whether a nan counts as close to another nan.

    >>> import micrograd_pure as mp
    >>> mp.allclose([0.1 + 0.2], [0.3]), mp.allclose([1.001], [1])
    (True, False)
    """
    x, y = as_operand(x), as_operand(y)
    close = either(eq(x, y), both(isfinite(y), le(abs(x - y), atol + rtol * abs(y))))
    return bool(all(either(close, both(isnan(x), isnan(y))) if equal_nan else close))
