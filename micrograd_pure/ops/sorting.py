"""Sorting. The order has no gradient, and the sorted entries are gathered by it."""

from .._portable.hints import Known, TensorLike
from ..kernels.shapes import ShapeError, read_dim, whole_number
from ..kernels.sorting import argsort_rows
from .gathering import gather
from .operands import as_operand, shape_of
from .picking import pick_along
from .primitive import mark_builtin
from .ranking import Ranked
from .tensorwise import TensorOp

argsort_op = TensorOp("argsort", argsort_rows, None, shape=lambda shape, *_: shape, kind=int)


def argsort(x: TensorLike, dim: int = -1, descending: bool = False, stable: bool = False) -> Known:
    """The positions that would put the entries along a dimension in order.

    Args:
        x: The tensor. A nan counts as larger than any number.
        dim: The dimension to sort along.
        descending: Whether the largest entry comes first.
        stable: It has no effect, because equal entries always keep their order.

    Returns:
        An Array of ints, in the shape of `x`.

    >>> import micrograd_pure as mp
    >>> mp.argsort([30, 10, 20])
    Array([1, 2, 0])
    """
    x = as_operand(x)
    return argsort_op(x, read_dim("argsort", dim, shape_of(x)), bool(descending))


def sort(x: TensorLike, dim: int = -1, descending: bool = False, stable: bool = False) -> Ranked:
    """The entries along a dimension in order, and the position that each came from.

    Args:
        x: The tensor. A nan counts as larger than any number.
        dim: The dimension to sort along.
        descending: Whether the largest entry comes first.
        stable: It has no effect, because equal entries always keep their order.

    Returns:
        The pair `(values, indices)`, each in the shape of `x`. The pair also has `.values` and
            `.indices`. Gradients flow back through the values.

    >>> import micrograd_pure as mp
    >>> mp.sort([30, 10, 20])
    Ranked(values=Array([10.0, 20.0, 30.0]), indices=Array([1, 2, 0]))
    """
    x = as_operand(x)
    order = argsort(x, read_dim("sort", dim, shape_of(x)), descending)
    return Ranked(gather(x, dim, order) if shape_of(x) else x, order)


def topk(x: TensorLike, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Ranked:
    """The `k` largest entries along a dimension, from the largest down, and their positions.

    Args:
        x: The tensor. A nan counts as larger than any number, and of equal entries the first wins.
        k: How many entries to take. More than there are raises `ShapeError`.
        dim: The dimension to search along.
        largest: False takes the smallest entries, from the smallest up.
        sorted: It has no effect, because the entries always come in order.

    Returns:
        The pair `(values, indices)`, as from `sort`, each with size `k` along `dim`.

    >>> import micrograd_pure as mp
    >>> mp.topk([30, 10, 20], 2)
    Ranked(values=Array([30.0, 20.0]), indices=Array([0, 2]))
    """
    x, k = as_operand(x), whole_number("topk: k", k)
    dim = read_dim("topk", dim, shape_of(x))
    if not shape_of(x) or not 0 <= k <= x.shape[dim]:
        raise ShapeError(f"topk: cannot take k={k} entries along dim {dim} of shape {shape_of(x)}")
    order = pick_along(argsort(x, dim, largest), dim, (0, k, 1))
    return Ranked(gather(x, dim, order), order)


mark_builtin(argsort_op)
