"""The triangles and the diagonal of a matrix."""

from .._portable.hints import Tensor, TensorLike
from ..kernels.shapes import ShapeError, whole_number
from . import indexing
from .gathering import counting
from .joining import cat
from .kinds import kind_of
from .logic import masked_fill, ne
from .operands import as_operand, shape_of, with_kind
from .shaping import stretched


def offsets(rows: int, columns: int) -> Tensor:
    """For each entry of a matrix, how far it lies above the diagonal."""
    return counting((columns,)) - counting((rows, 1))


def _above(name: str, x: Tensor, diagonal: int) -> Tensor:
    if len(shape_of(x)) < 2:
        raise ShapeError(f"{name} needs a matrix or a batch of them, not shape {shape_of(x)}")
    return offsets(*x.shape[-2:]) - whole_number("diagonal", diagonal)


def tril(x: TensorLike, diagonal: int = 0) -> Tensor:
    """The lower triangle of each matrix, with zeros above it.

    Args:
        x: Matrices, of shape (..., n, m).
        diagonal: The highest diagonal to keep: 0 is the main one, 1 the one above, -1 the one
            below.

    >>> import micrograd_pure as mp
    >>> mp.tril([[1, 2], [3, 4]])
    Array([[1.0, 0.0], [3.0, 4.0]])
    """
    x = as_operand(x)
    return masked_fill(x, _above("tril", x, diagonal) > 0, 0)


def triu(x: TensorLike, diagonal: int = 0) -> Tensor:
    """The upper triangle of each matrix, with zeros below it.

    Args:
        x: Matrices, of shape (..., n, m).
        diagonal: The lowest diagonal to keep: 0 is the main one, 1 the one above, -1 the one below.

    >>> import micrograd_pure as mp
    >>> mp.triu([[1, 2], [3, 4]], diagonal=1)
    Array([[0.0, 2.0], [0.0, 0.0]])
    """
    x = as_operand(x)
    return masked_fill(x, _above("triu", x, diagonal) < 0, 0)


def diag(x: TensorLike, diagonal: int = 0) -> Tensor:
    """Put a vector on a diagonal of a matrix of zeros; or take that diagonal from a matrix.

    Args:
        x: A matrix; or a vector of length n, which gives a square of size `n + abs(diagonal)`.
        diagonal: Which diagonal: 0 is the main one, 1 the one above, -1 the one below.

    >>> import micrograd_pure as mp
    >>> mp.diag([1, 2])
    Array([[1.0, 0.0], [0.0, 2.0]])
    >>> mp.diag([[1, 2], [3, 4]])
    Array([1.0, 4.0])
    """
    x, k = as_operand(x), whole_number("diagonal", diagonal)
    if len(shape_of(x)) == 2:
        return indexing.diagonal(x, k)
    if len(shape_of(x)) != 1:
        raise ShapeError(f"diag needs a vector or a matrix, not shape {shape_of(x)}")
    gap = stretched(with_kind(0, kind_of(x)), (abs(k),))
    row = cat([gap, x] if k > 0 else [x, gap])
    return masked_fill(stretched(row, row.shape * 2), ne(offsets(len(row), len(row)), k), 0)
