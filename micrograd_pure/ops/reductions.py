"""Reductions. Each takes `dim` (none for all, one, or several) and `keepdim`.

This module defines its own `sum`.
"""

from .._portable.hints import Dims, Tensor, TensorLike
from ..kernels.shapes import read_dims, size_of
from .arithmetic import div
from .elementwise import Op
from .kinds import first
from .operands import as_operand, shape_of
from .primitive import mark_builtin
from .shaping import sum_op
from .tensorwise import TensorOp

#: The data of its operand, as a constant through which no gradient flows.
constant = Op("constant", "{0}", None, kind=first)


def reduced_by(op: TensorOp, x: TensorLike, dim: Dims, keepdim: bool) -> Tensor:
    x = as_operand(x)
    return op(x, read_dims(op.name, dim, shape_of(x)), bool(keepdim))


def count_along(name: str, x: Tensor, dim: Dims) -> int:
    shape = shape_of(x)
    return size_of([shape[d] for d in read_dims(name, dim, shape)])


def sum(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The sum of the entries, over some dimensions or all.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> x = [[1, 2], [3, 4]]
    >>> mp.sum(x), mp.sum(x, dim=0), mp.sum(x, dim=1, keepdim=True)
    (10.0, Array([4.0, 6.0]), Array([[3.0], [7.0]]))
    """
    return reduced_by(sum_op, x, dim, keepdim)


def mean(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The arithmetic mean, `sum(x) / n` for `n` entries. It is nan over no entries.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.mean([[1, 2], [3, 4]], dim=1)
    Array([1.5, 3.5])
    """
    x = as_operand(x)
    return div(sum(x, dim, keepdim), float(count_along("mean", x, dim)))


def centred(x: TensorLike, dim: Dims) -> Tensor:
    """`x` less its mean. A second pass removes what rounding left, as for data far from 0."""
    x = x - mean(constant(x), dim, True)
    return x - mean(x, dim, True)


mark_builtin(constant)
