"""The public ways to merge, cut, add, drop and reorder dimensions."""

from .._portable.hints import Any, Dims, Sizes, Tensor, TensorLike
from ..kernels.reduce import reduced_shape
from ..kernels.shapes import (
    ShapeError,
    read_dim,
    read_dims,
    read_ints,
    resized,
    size_of,
)
from .operands import as_operand, shape_of
from .shaping import permute_op, reshape_op


def reshape(x: TensorLike, *shape: Sizes) -> Tensor:
    """The same entries, in row order, in another shape.

    Args:
        x: The tensor.
        *shape: The new sizes, one by one or as a tuple. Their product must be the number of
            entries. One size may be -1, for whatever fits.

    >>> import micrograd_pure as mp
    >>> mp.arange(6).reshape(2, -1)
    Array([[0, 1, 2], [3, 4, 5]])
    """
    x = as_operand(x)
    asked = new = read_ints("reshape: a size", shape)
    size, known = size_of(shape_of(x)), -size_of(asked)
    if asked.count(-1) == 1 and known > 0:
        new = resized(asked, asked.index(-1), size // known)
    if size_of(new) != size or (new and min(new) < 0):
        raise ShapeError(f"reshape: shape {shape_of(x)} does not fit into {asked}")
    return reshape_op(x, new)


def flatten(x: TensorLike, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """Merge a run of dimensions into one, keeping the entries in row order.

    Args:
        x: The tensor.
        start_dim: The first dimension to merge.
        end_dim: The last dimension to merge, itself included.

    Returns:
        A tensor in which one dimension, of the product of their sizes, takes their place.

    >>> import micrograd_pure as mp
    >>> x = mp.zeros(2, 3, 4)
    >>> x.flatten().shape, x.flatten(start_dim=1).shape
    ((24,), (2, 12))
    """
    x = as_operand(x)
    shape = shape_of(x)
    start, end = read_dim("flatten", start_dim, shape), read_dim("flatten", end_dim, shape) + 1
    if start >= end:
        raise ShapeError(f"flatten: dim {start_dim} comes after dim {end_dim} in shape {shape}")
    return reshape_op(x, shape[:start] + (size_of(shape[start:end]),) + shape[end:])


def squeeze(x: TensorLike, dim: Dims = None) -> Tensor:
    """Drop dimensions of size 1 from the shape.

    Args:
        x: The tensor.
        dim: The dimension to drop, a tuple of several, or None for all. One whose size is not 1
            stays.

    >>> import micrograd_pure as mp
    >>> x = mp.zeros(1, 3, 1)
    >>> x.squeeze().shape, x.squeeze(0).shape
    ((3,), (3, 1))
    """
    x = as_operand(x)
    shape = shape_of(x)
    ones = tuple([d for d in read_dims("squeeze", dim, shape) if shape[d] == 1])
    return reshape_op(x, reduced_shape(shape, ones, False))


def unsqueeze(x: TensorLike, dim: int) -> Tensor:
    """Insert a dimension of size 1 into the shape of `x`, as dimension `dim` of the result.

    >>> import micrograd_pure as mp
    >>> x = mp.zeros(2, 3)
    >>> x.unsqueeze(0).shape, x.unsqueeze(-1).shape
    ((1, 2, 3), (2, 3, 1))
    """
    x = as_operand(x)
    shape = shape_of(x)
    dim = read_dim("unsqueeze", dim, shape, 1)
    return reshape_op(x, shape[:dim] + (1,) + shape[dim:])


def permute(x: TensorLike, *dims: Any) -> Tensor:
    """Reorder the dimensions: dimension `i` of the result is dimension `dims[i]` of `x`.

    Args:
        x: The tensor.
        *dims: Each of its dimensions once, one by one or as a tuple.

    >>> import micrograd_pure as mp
    >>> mp.zeros(2, 3, 4).permute(2, 0, 1).shape
    (4, 2, 3)
    """
    x = as_operand(x)
    shape = shape_of(x)
    order = tuple([read_dim("permute", dim, shape) for dim in read_ints("dim", dims)])
    if sorted(order) != list(range(len(shape))):
        raise ShapeError(f"permute: {order} does not name each dimension of shape {shape} once")
    return permute_op(x, order)
