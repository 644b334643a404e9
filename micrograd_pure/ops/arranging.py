"""PyTorch's everyday ways to ask for a shape and to change it. All are composed."""

from .._portable.hints import Shape, Sizes, Tensor, TensorLike
from ..kernels.shapes import ShapeError, read_dim, read_ints, read_shape, whole_number
from .copying import clone
from .joining import cat_op, split
from .operands import as_operand, shape_of
from .picking import pick_along
from .shaping import broadcast_to, reshape, shaped, stretched, transpose


def size(x: TensorLike, dim: "int | None" = None) -> "Shape | int":
    """The shape, or the size of the dimension `dim`."""
    shape = shape_of(as_operand(x))
    if dim is not None and not shape:
        raise ShapeError("size: a scalar has no dimensions")
    return shape if dim is None else shape[read_dim("size", dim, shape)]


def dim(x: TensorLike) -> int:
    """The number of dimensions."""
    return len(shape_of(as_operand(x)))


def view(x: TensorLike, *shape: Sizes) -> Tensor:
    """The same as `reshape`."""
    return reshape(x, *shape)


def t(x: TensorLike) -> Tensor:
    """The transpose of a matrix. A vector or a scalar stays as it is."""
    x = as_operand(x)
    if dim(x) > 2:
        raise ShapeError(f"t needs at most 2 dimensions, not shape {x.shape}: use transpose")
    return transpose(x, 0, -1)


def expand(x: TensorLike, *sizes: Sizes) -> Tensor:
    """`broadcast_to`, where a size of -1 keeps that dimension as it is."""
    x, asked = as_operand(x), read_ints("expand: a size", sizes)
    old = (-1,) * (len(asked) - dim(x)) + shape_of(x)
    return broadcast_to(x, [kept if new == -1 else new for new, kept in zip(asked, old)])


def repeat(x: TensorLike, *repeats: Sizes) -> Tensor:
    """Copies of the whole tensor, side by side along each dimension."""
    x, counts = as_operand(x), read_shape("repeat", repeats)
    if len(counts) < dim(x):
        raise ShapeError(f"repeat: shape {x.shape} needs a count for each dimension, not {counts}")
    pairs = list(zip(counts, (1,) * (len(counts) - dim(x)) + shape_of(x)))
    once = shaped(x, tuple([k for _, n in pairs for k in (1, n)]))
    copies = stretched(once, tuple([k for pair in pairs for k in pair]))
    return clone(shaped(copies, tuple([count * n for count, n in pairs])))


def chunk(x: TensorLike, chunks: int, dim: int = 0) -> "tuple[Tensor, ...]":
    """Cut a tensor into at most `chunks` pieces of one size. The last may be smaller."""
    x, chunks = as_operand(x), whole_number("chunks", chunks)
    if chunks < 1 or not shape_of(x):
        raise ShapeError(f"chunk: cannot cut shape {shape_of(x)} into {chunks} chunks")
    length = x.shape[read_dim("chunk", dim, x.shape)]
    return split(x, -(-length // chunks) if length else [0] * chunks, dim)


def unbind(x: TensorLike, dim: int = 0) -> "tuple[Tensor, ...]":
    """The slices along `dim`, each without that dimension. It undoes `stack`."""
    x = as_operand(x)
    if not shape_of(x):
        raise ShapeError("unbind: a scalar has no dimensions")
    dim = read_dim("unbind", dim, x.shape)
    return tuple([pick_along(x, dim, i) for i in range(x.shape[dim])])


def roll(x: TensorLike, shifts: Sizes, dims: "Sizes | None" = None) -> Tensor:
    """Shift the entries along some dimensions. Those that leave one end come in at the other."""
    x, moves = as_operand(x), read_ints("roll: a shift", [shifts])
    if dims is None:
        return shaped(roll(reshape(x, -1), shifts, 0), shape_of(x))
    named = read_ints("dim", [dims])
    if len(named) != len(moves) or not shape_of(x):
        raise ShapeError(f"roll: shifts {moves} do not fit dims {named} of shape {shape_of(x)}")
    for move, d in zip(moves, [read_dim("roll", d, x.shape) for d in named]):
        n = x.shape[d]
        cut = -move % (n or 1)
        x = cat_op([pick_along(x, d, (cut, n, 1)), pick_along(x, d, (0, cut, 1))], d)
    return x
