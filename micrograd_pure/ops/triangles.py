"""The triangles and the diagonal of a matrix."""

from .._portable.hints import Tensor, TensorLike
from ..kernels.shapes import ShapeError, whole_number
from . import indexing
from .joining import cat
from .kinds import kind_of
from .logic import masked_fill, ne
from .operands import as_operand, shape_of, with_kind
from .shaping import stretched


def offsets(rows: int, columns: int) -> Tensor:
    """For each entry of a matrix, how far it lies above the diagonal."""
    return indexing.counting((columns,)) - indexing.counting((rows, 1))


def _above(name: str, x: Tensor, diagonal: int) -> Tensor:
    if len(shape_of(x)) < 2:
        raise ShapeError(f"{name} needs a matrix or a batch of them, not shape {shape_of(x)}")
    return offsets(*x.shape[-2:]) - whole_number("diagonal", diagonal)


def tril(x: TensorLike, diagonal: int = 0) -> Tensor:
    """The lower triangle of each matrix, with zeros above it."""
    x = as_operand(x)
    return masked_fill(x, _above("tril", x, diagonal) > 0, 0)


def triu(x: TensorLike, diagonal: int = 0) -> Tensor:
    """The upper triangle of each matrix, with zeros below it."""
    x = as_operand(x)
    return masked_fill(x, _above("triu", x, diagonal) < 0, 0)


def diag(x: TensorLike, diagonal: int = 0) -> Tensor:
    """A square matrix with a vector on a diagonal; or that diagonal of a matrix."""
    x, k = as_operand(x), whole_number("diagonal", diagonal)
    if len(shape_of(x)) == 2:
        return indexing.diagonal(x, k)
    if len(shape_of(x)) != 1:
        raise ShapeError(f"diag needs a vector or a matrix, not shape {shape_of(x)}")
    gap = stretched(with_kind(0, kind_of(x)), (abs(k),))
    row = cat([gap, x] if k > 0 else [x, gap])
    return masked_fill(stretched(row, row.shape * 2), ne(offsets(len(row), len(row)), k), 0)
