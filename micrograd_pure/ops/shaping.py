"""Operations that rearrange or repeat entries, and the sum that undoes a repeat."""

from .._portable.hints import Shape, Sizes, Tensor, TensorLike
from ..kernels.layout import broadcast_rows, permute_rows, reshape_rows
from ..kernels.reduce import reduced_shape, sum_rows
from ..kernels.shapes import (
    ShapeError,
    broadcast_shapes,
    read_dim,
    read_shape,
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
