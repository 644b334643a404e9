"""Operations that join tensors, cut them apart or turn them round."""

from .._portable.hints import Dims, Iterable, Sequence, Shape, Tensor, TensorLike
from ..kernels.layout import cat_rows, stack_rows
from ..kernels.shapes import ShapeError, read_dim, read_dims, read_ints, resized, whole_number
from .kinds import widest
from .operands import as_operand, shape_of
from .picking import pick, pick_along
from .primitive import mark_builtin
from .shaping import reshape_op
from .tensorwise import VariadicOp


def _stacked_shape(shapes: "Sequence[Shape]", dim: int) -> Shape:
    for shape in shapes:
        if shape != shapes[0]:
            raise ShapeError(f"stack: shapes {shapes[0]} and {shape} differ")
    return shapes[0][:dim] + (len(shapes),) + shapes[0][dim:]


def _joined_shape(shapes: "Sequence[Shape]", dim: int) -> Shape:
    for shape in shapes:
        if len(shape) <= dim or resized(shape, dim) != resized(shapes[0], dim):
            raise ShapeError(f"cat: shapes {shapes[0]} and {shape} do not join along dim {dim}")
    return resized(shapes[0], dim, sum([shape[dim] for shape in shapes]))


stack_op = VariadicOp(
    "stack",
    stack_rows,
    lambda g, out, parts, dim: [pick_along(g, dim, i) for i in range(len(parts))],
    shape=_stacked_shape,
    kind=widest,
)

cat_op = VariadicOp(
    "cat",
    cat_rows,
    lambda g, out, parts, dim: split(g, [shape_of(part)[dim] for part in parts], dim),
    shape=_joined_shape,
    kind=widest,
)


def _read_parts(name: str, tensors: "Iterable[TensorLike]") -> "list[Tensor]":
    parts = [as_operand(x) for x in tensors]
    if not parts:
        raise ShapeError(f"{name} needs at least one tensor")
    return parts


def stack(tensors: "Iterable[TensorLike]", dim: int = 0) -> Tensor:
    """Join tensors of one shape along a new dimension.

    Args:
        tensors: One or more tensors. Values among them keep their gradients.
        dim: Where the new dimension stands in the result.

    Returns:
        A tensor in their shape, with the number of tensors inserted at `dim`.

    >>> import micrograd_pure as mp
    >>> mp.stack([[1, 2], [3, 4]], dim=1)
    Array([[1.0, 3.0], [2.0, 4.0]])
    >>> mp.stack([mp.zeros(2, 3)] * 5).shape
    (5, 2, 3)
    """
    parts = _read_parts("stack", tensors)
    return stack_op(parts, read_dim("stack", dim, shape_of(parts[0]), 1))


def cat(tensors: "Iterable[TensorLike]", dim: int = 0) -> Tensor:
    """Join tensors end to end, along a dimension that they already have.

    Args:
        tensors: One or more tensors, whose shapes differ at most along `dim`.
        dim: The dimension to join along.

    Returns:
        A tensor whose size along `dim` is the sum of theirs.

    >>> import micrograd_pure as mp
    >>> mp.cat([[1, 2], [3]])
    Array([1.0, 2.0, 3.0])
    >>> mp.cat([mp.zeros(2, 3), mp.zeros(2, 5)], dim=1).shape
    (2, 8)
    """
    parts = _read_parts("cat", tensors)
    return cat_op(parts, read_dim("cat", dim, shape_of(parts[0])))


def split(x: TensorLike, sizes: "int | Sequence[int]", dim: int = 0) -> "tuple[Tensor, ...]":
    """Cut a tensor into pieces along one dimension, which undoes `cat`.

    Args:
        x: The tensor.
        sizes: The size of every piece, though the last may be smaller; or a list with the size of
            each, which must add up to the whole.
        dim: The dimension to cut along.

    Returns:
        A tuple of tensors, each in the shape of `x` but for its size along `dim`.

    >>> import micrograd_pure as mp
    >>> mp.arange(5).split(2)
    (Array([0, 1]), Array([2, 3]), Array([4]))
    >>> mp.arange(5).split([1, 4])
    (Array([0]), Array([1, 2, 3, 4]))
    """
    x = as_operand(x)
    shape = shape_of(x)
    dim = read_dim("split", dim, shape)
    length = shape[dim] if shape else -1
    if isinstance(sizes, (list, tuple)):
        lengths = read_ints("split: a size", sizes)
    else:
        each = whole_number("split: a size", sizes)
        starts = range(0, length or 1, each) if each > 0 else ()
        lengths = tuple([min(each, length - start) for start in starts])
    if not lengths or sum(lengths) != length or min(lengths) < 0:
        raise ShapeError(f"split: cannot cut dim {dim} of shape {shape} into sizes {sizes}")
    pieces, start = [], 0
    for size in lengths:
        pieces.append(pick_along(x, dim, (start, start + size, 1)))
        start += size
    return tuple(pieces)


def flip(x: TensorLike, dims: Dims = None, *more: int) -> Tensor:
    """Reverse the order of the entries along some dimensions. The shape stays the same.

    Args:
        x: The tensor.
        dims: The dimension to reverse, a tuple of several, or None for all.
        *more: Further dimensions, as in `x.flip(0, 1)`.

    >>> import micrograd_pure as mp
    >>> mp.flip([[1, 2], [3, 4]], dims=1)
    Array([[2.0, 1.0], [4.0, 3.0]])
    """
    x = as_operand(x)
    shape = shape_of(x)
    turned = read_dims("flip", read_ints("dim", (dims,) + more) if more else dims, shape)
    route = [(n - 1, -1, -1) if dim in turned else (0, n, 1) for dim, n in enumerate(shape)]
    return pick([x], tuple(route[: turned[-1] + 1])) if turned else reshape_op(x, shape)


mark_builtin(stack_op, cat_op)
