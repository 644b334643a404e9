"""Operations that rearrange or repeat entries, and the sum that undoes a repeat."""

from .._portable.hints import Any, Dims, Shape, Sizes, Tensor, TensorLike
from ..kernels.layout import broadcast_rows, permute_rows, reshape_rows
from ..kernels.reduce import reduced_shape, sum_rows
from ..kernels.shapes import (
    ShapeError,
    broadcast_shapes,
    read_dim,
    read_dims,
    read_ints,
    read_shape,
    resized,
    size_of,
)
from .kinds import counted, first
from .operands import as_operand, shape_of
from .primitive import mark_builtin
from .tensorwise import TensorOp

reshape_op: TensorOp = TensorOp(
    "reshape",
    reshape_rows,
    lambda g, out, x, shape: reshape_op(g, shape_of(x)),
    shape=lambda old, new: new,
    linear=True,
    kind=first,
)

permute_op: TensorOp = TensorOp(
    "permute",
    permute_rows,
    lambda g, out, x, order: permute_op(g, inverse(order)),
    shape=lambda shape, order: tuple([shape[dim] for dim in order]),
    linear=True,
    kind=first,
)

broadcast_op = TensorOp(
    "broadcast_to",
    broadcast_rows,
    lambda g, out, x, shape: sum_to(g, shape_of(x)),
    shape=lambda old, new: new,
    linear=True,
    kind=first,
)

sum_op = TensorOp(
    "sum",
    sum_rows,
    lambda g, out, x, dims, keepdim: stretched(with_dims(g, x, dims), shape_of(x)),
    shape=reduced_shape,
    linear=True,
    kind=counted,
)

reshape_op.is_view = permute_op.is_view = broadcast_op.is_view = True


def inverse(order: Shape) -> Shape:
    return tuple([order.index(dim) for dim in range(len(order))])


def shaped(x: Tensor, shape: Shape) -> Tensor:
    """`reshape`, skipped if there is nothing to do."""
    return x if shape_of(x) == shape else reshape_op(x, shape)


def stretched(x: TensorLike, shape: Shape) -> Tensor:
    """`broadcast_to`, skipped if there is nothing to do."""
    return as_operand(x) if shape_of(x) == shape else broadcast_op(x, shape)


def with_dims(reduced: Tensor, x: Tensor, dims: Shape) -> Tensor:
    """A reduction of `x` over `dims`, shaped so that it broadcasts against `x`."""
    return shaped(reduced, reduced_shape(shape_of(x), dims, True)) if shape_of(reduced) else reduced


def sum_to(g: Tensor, shape: Shape) -> Tensor:
    """Undo a broadcast from `shape`: add up the gradients of all copies of each entry."""
    wide = shape_of(g)
    added = len(wide) - len(shape)
    dims = [d for d, size in enumerate(wide) if d < added or size != shape[d - added]]
    return shaped(sum_op(g, tuple(dims), added == 0), shape)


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


def transpose(x: TensorLike, dim0: int = -2, dim1: int = -1) -> Tensor:
    """Swap two dimensions, by default the last two.

    Args:
        x: The tensor.
        dim0: One of the dimensions.
        dim1: The other.

    Returns:
        A tensor in the shape of `x`, with those two sizes swapped.

    >>> import micrograd_pure as mp
    >>> mp.transpose([[1, 2, 3], [4, 5, 6]])
    Array([[1.0, 4.0], [2.0, 5.0], [3.0, 6.0]])
    >>> mp.zeros(2, 3, 4).transpose(0, 2).shape
    (4, 3, 2)
    """
    x = as_operand(x)
    shape = shape_of(x)
    a, b = read_dim("transpose", dim0, shape), read_dim("transpose", dim1, shape)
    return permute_op(x, tuple([b if d == a else a if d == b else d for d in range(len(shape))]))


def broadcast_to(x: TensorLike, *shape: Sizes) -> Tensor:
    """Repeat a tensor until it has a given shape, by NumPy's broadcasting rule.

    The gradient of an entry is the sum of the gradients of its copies.

    Args:
        x: The tensor. With the shapes lined up at the right, each of its sizes must be 1 or the new
            size.
        *shape: The sizes of the result, one by one or as a tuple.

    >>> import micrograd_pure as mp
    >>> mp.broadcast_to([1, 2, 3], (2, 3))
    Array([[1.0, 2.0, 3.0], [1.0, 2.0, 3.0]])
    """
    x, new = as_operand(x), read_shape("broadcast_to", shape)
    if broadcast_shapes("broadcast_to", [shape_of(x), new]) != new:
        raise ShapeError(f"broadcast_to: shape {shape_of(x)} does not stretch to {new}")
    return broadcast_op(x, new)


mark_builtin(reshape_op, permute_op, broadcast_op, sum_op)
