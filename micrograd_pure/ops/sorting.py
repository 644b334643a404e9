"""Sorting. The order has no gradient, and the sorted entries are gathered by it."""

from .._portable.hints import Known, TensorLike
from ..kernels.shapes import ShapeError, read_dim, whole_number
from ..kernels.sorting import argsort_rows
from .indexing import gather
from .operands import as_operand, shape_of
from .picking import pick_along
from .primitive import mark_builtin
from .ranking import Ranked
from .tensorwise import TensorOp

argsort_op = TensorOp("argsort", argsort_rows, None, shape=lambda shape, *_: shape, kind=int)


def argsort(x: TensorLike, dim: int = -1, descending: bool = False, stable: bool = False) -> Known:
    """The positions that would put the entries along `dim` in order. It is always stable."""
    x = as_operand(x)
    return argsort_op(x, read_dim("argsort", dim, shape_of(x)), bool(descending))


def sort(x: TensorLike, dim: int = -1, descending: bool = False, stable: bool = False) -> Ranked:
    """The entries along `dim` in order, and where each came from."""
    x = as_operand(x)
    order = argsort(x, read_dim("sort", dim, shape_of(x)), descending)
    return Ranked(gather(x, dim, order) if shape_of(x) else x, order)


def topk(x: TensorLike, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Ranked:
    """The `k` largest entries along `dim`, from the largest down, and where each came from."""
    x, k = as_operand(x), whole_number("topk: k", k)
    dim = read_dim("topk", dim, shape_of(x))
    if not shape_of(x) or not 0 <= k <= x.shape[dim]:
        raise ShapeError(f"topk: cannot take k={k} entries along dim {dim} of shape {shape_of(x)}")
    order = pick_along(argsort(x, dim, largest), dim, (0, k, 1))
    return Ranked(gather(x, dim, order), order)


mark_builtin(argsort_op)
