"""PyTorch's everyday ways to ask for a shape and to change it. All are composed."""

from .._portable.hints import Shape, Sizes, Tensor, TensorLike
from ..kernels.shapes import ShapeError, read_dim, read_ints, read_shape, whole_number
from .copying import clone
from .dimensions import reshape
from .joining import cat_op, split
from .operands import as_operand, shape_of
from .picking import pick_along
from .shaping import broadcast_to, shaped, stretched, transpose


def size(x: TensorLike, dim: "int | None" = None) -> "Shape | int":
    """The shape of the tensor `x`; or given `dim`, the size of that dimension.

    >>> import micrograd_pure as mp
    >>> x = mp.zeros(4, 5)
    >>> x.size(), x.size(-1)
    ((4, 5), 5)
    """
    shape = shape_of(as_operand(x))
    if dim is not None and not shape:
        raise ShapeError("size: a scalar has no dimensions")
    return shape if dim is None else shape[read_dim("size", dim, shape)]


def dim(x: TensorLike) -> int:
    """The number of dimensions of the tensor `x`, which is also `x.ndim`.

    >>> import micrograd_pure as mp
    >>> mp.zeros(4, 5).dim()
    2
    """
    return len(shape_of(as_operand(x)))


def view(x: TensorLike, *shape: Sizes) -> Tensor:
    """The entries of the tensor `x` in a new `shape`. It is the same as `reshape`.

    >>> import micrograd_pure as mp
    >>> mp.arange(6).view(2, -1)
    Array([[0, 1, 2], [3, 4, 5]])
    """
    return reshape(x, *shape)


def t(x: TensorLike) -> Tensor:
    """The transpose of the matrix `x`. A vector or a scalar stays as it is.

    More than two dimensions raise `ShapeError`: use `transpose` for those.

    >>> import micrograd_pure as mp
    >>> mp.t([[1, 2], [3, 4]])
    Array([[1.0, 3.0], [2.0, 4.0]])
    """
    x = as_operand(x)
    if dim(x) > 2:
        raise ShapeError(f"t needs at most 2 dimensions, not shape {x.shape}: use transpose")
    return transpose(x, 0, -1)


def expand(x: TensorLike, *sizes: Sizes) -> Tensor:
    """Stretch the dimensions of size 1, and add new ones in front, as `broadcast_to` does.

    Args:
        *sizes: The new shape, one by one or as a tuple. A size of -1 keeps that dimension of `x`
            as it is.

    >>> import micrograd_pure as mp
    >>> mp.array([[1], [2]]).expand(-1, 3)
    Array([[1.0, 1.0, 1.0], [2.0, 2.0, 2.0]])
    """
    x, asked = as_operand(x), read_ints("expand: a size", sizes)
    old = (-1,) * (len(asked) - dim(x)) + shape_of(x)
    shape = [kept if new == -1 else new for new, kept in zip(asked, old)]
    if len(asked) < len(old) or any(n < 0 or k not in (-1, 1, n) for n, k in zip(shape, old)):
        raise ShapeError(f"expand: shape {shape_of(x)} does not stretch to {asked}")
    return broadcast_to(x, shape)


def repeat(x: TensorLike, *repeats: Sizes) -> Tensor:
    """Lay copies of the whole tensor side by side, as NumPy's `tile` does.

    Args:
        *repeats: The number of copies along each dimension, one by one or as a tuple. Extra
            counts add dimensions in front, and too few raise `ShapeError`.

    >>> import micrograd_pure as mp
    >>> mp.tensor([1, 2]).repeat(2, 3)
    Array([[1, 2, 1, 2, 1, 2], [1, 2, 1, 2, 1, 2]])
    """
    x, counts = as_operand(x), read_shape("repeat", repeats)
    if len(counts) < dim(x):
        raise ShapeError(f"repeat: shape {x.shape} needs a count for each dimension, not {counts}")
    pairs = list(zip(counts, (1,) * (len(counts) - dim(x)) + shape_of(x)))
    once = shaped(x, tuple([k for _, n in pairs for k in (1, n)]))
    copies = stretched(once, tuple([k for pair in pairs for k in pair]))
    return clone(shaped(copies, tuple([count * n for count, n in pairs])))


def chunk(x: TensorLike, chunks: int, dim: int = 0) -> "tuple[Tensor, ...]":
    """Cut a tensor into a tuple of pieces of one size. The last may be smaller.

    Args:
        x: The tensor.
        chunks: The most pieces to make. A dimension of size n is cut every `ceil(n / chunks)`
            entries, which can give fewer.
        dim: The dimension to cut along.

    >>> import micrograd_pure as mp
    >>> mp.chunk(mp.arange(5), 3)
    (Array([0, 1]), Array([2, 3]), Array([4]))
    """
    x, chunks = as_operand(x), whole_number("chunks", chunks)
    if chunks < 1 or not shape_of(x):
        raise ShapeError(f"chunk: cannot cut shape {shape_of(x)} into {chunks} chunks")
    length = x.shape[read_dim("chunk", dim, x.shape)]
    return split(x, -(-length // chunks) if length else [0] * chunks, dim)


def unbind(x: TensorLike, dim: int = 0) -> "tuple[Tensor, ...]":
    """A tuple of the slices of `x` along `dim`, each without that dimension. It undoes `stack`.

    >>> import micrograd_pure as mp
    >>> mp.unbind([[1, 2], [3, 4]], dim=1)
    (Array([1.0, 3.0]), Array([2.0, 4.0]))
    """
    x = as_operand(x)
    if not shape_of(x):
        raise ShapeError("unbind: a scalar has no dimensions")
    dim = read_dim("unbind", dim, x.shape)
    return tuple([pick_along(x, dim, i) for i in range(x.shape[dim])])


def roll(x: TensorLike, shifts: Sizes, dims: "Sizes | None" = None) -> Tensor:
    """Shift the entries along some dimensions. Those that leave one end come in at the other.

    Args:
        x: The tensor.
        shifts: How many places to move toward the end, or if negative toward the start. Give one
            shift for each of `dims`.
        dims: One dimension or several. With None, the entries move as if flattened, and the shape
            is kept.

    >>> import micrograd_pure as mp
    >>> mp.roll(mp.arange(4), 1)
    Array([3, 0, 1, 2])
    >>> mp.roll([[1, 2, 3], [4, 5, 6]], -1, dims=1)
    Array([[2.0, 3.0, 1.0], [5.0, 6.0, 4.0]])
    """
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
