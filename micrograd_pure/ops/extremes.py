"""The largest and the smallest entries, and where they are."""

from .._portable.hints import Dims, Function, Known, Shape, Tensor, TensorLike
from ..kernels.extremes import argmax_rows, argmin_rows, max_rows, min_rows
from ..kernels.reduce import reduced_shape
from ..kernels.shapes import ShapeError
from .kinds import first
from .logic import eq, ne, select
from .primitive import mark_builtin
from .reductions import reduced_by
from .shaping import sum_op, with_dims
from .tensorwise import TensorOp


def _extreme_rule(g: Tensor, out: Tensor, x: Tensor, dims: Shape, keepdim: bool) -> Tensor:
    winners = eq(x, with_dims(out, x, dims)) | ne(x, x)
    return select(winners, with_dims(g, x, dims) / sum_op(winners, dims, True), 0.0)


def _needs_entries(name: str) -> Function:
    def shape_rule(shape: Shape, dims: Shape, keepdim: bool) -> Shape:
        if any(shape[dim] == 0 for dim in dims):
            raise ShapeError(f"{name}: shape {shape} has no entries along dims {dims}")
        return reduced_shape(shape, dims, keepdim)

    return shape_rule


max_op = TensorOp("max", max_rows, _extreme_rule, shape=_needs_entries("max"), kind=first)


min_op = TensorOp("min", min_rows, _extreme_rule, shape=_needs_entries("min"), kind=first)


argmax_op = TensorOp("argmax", argmax_rows, None, shape=_needs_entries("argmax"), kind=int)


argmin_op = TensorOp("argmin", argmin_rows, None, shape=_needs_entries("argmin"), kind=int)


def amax(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The largest entries, without their positions. Ties share the gradient; nan wins.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.amax([[1, 9], [7, 3]], dim=1)
    Array([9.0, 7.0])
    """
    return reduced_by(max_op, x, dim, keepdim)


def amin(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The smallest entries, without their positions. Ties share the gradient; nan wins.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.amin([[1, 9], [7, 3]], dim=1)
    Array([1.0, 3.0])
    """
    return reduced_by(min_op, x, dim, keepdim)


def argmax(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """The position of the largest entry. Of several equal ones, it is the first.

    Args:
        x: The tensor.
        dim: The dimension to search along. With None, or a tuple of several, positions count
            through all those dimensions in row order.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    Returns:
        Ints in the shape of `x`, less the searched dimensions. They are never a Value.

    >>> import micrograd_pure as mp
    >>> mp.argmax([[1, 9], [7, 7]], dim=1)
    Array([1, 0])
    """
    return reduced_by(argmax_op, x, dim, keepdim)


def argmin(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """The position of the smallest entry. Of several equal ones, it is the first.

    Args:
        x: The tensor.
        dim: The dimension to search along. With None, or a tuple of several, positions count
            through all those dimensions in row order.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    Returns:
        Ints in the shape of `x`, less the searched dimensions. They are never a Value.

    >>> import micrograd_pure as mp
    >>> x = [[4, 9], [7, 2]]
    >>> mp.argmin(x, dim=1), mp.argmin(x)
    (Array([0, 1]), 3)
    """
    return reduced_by(argmin_op, x, dim, keepdim)


mark_builtin(max_op, min_op, argmax_op, argmin_op)
