"""Questions about a tensor's entries. This module defines its own `any` and `all`."""

import math

from .._portable.hints import Dims, Known, TensorLike
from .elementary import abs
from .logic import both, either, eq, le, lt, ne
from .operands import as_operand
from .reductions import sum


def any(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """Whether some entry is true, or is not 0."""
    return lt(0, sum(ne(x, 0), dim, keepdim))


def all(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """Whether every entry is true, or is not 0."""
    return eq(0, sum(eq(x, 0), dim, keepdim))


def isnan(x: TensorLike) -> Known:
    """A mask of the entries that are nan."""
    return ne(x, x)


def isfinite(x: TensorLike) -> Known:
    """A mask of the entries that are neither inf nor nan."""
    return lt(abs(x), math.inf)


def allclose(
    x: TensorLike, y: TensorLike, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether `abs(x - y) <= atol + rtol * abs(y)` for every pair of entries."""
    x, y = as_operand(x), as_operand(y)
    close = either(eq(x, y), both(isfinite(y), le(abs(x - y), atol + rtol * abs(y))))
    return bool(all(either(close, both(isnan(x), isnan(y))) if equal_nan else close))
