"""The table lookup of an embedding."""

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import ShapeError
from ...ops.dimensions import unsqueeze
from ...ops.kinds import kind_of
from ...ops.logic import eq, select
from ...ops.operands import as_operand, shape_of
from ...ops.picking import pick
from ...ops.reductions import constant
from ...ops.validating import valid_class


def embedding(input: TensorLike, weight: TensorLike, padding_idx: "int | None" = None) -> Tensor:
    """Look up a row of a table for each class: `weight[input]`.

    Args:
        input: Whole numbers from 0 to `num_embeddings - 1`, in any shape.
        weight: The table, of shape (num_embeddings, embedding_dim).
        padding_idx: A row that gets no gradient, or None for none.

    Returns:
        A tensor of shape `input.shape + (embedding_dim,)`.

    >>> from micrograd_pure.nn import functional as F
    >>> F.embedding([2, 0, 2], [[1, 2], [3, 4], [5, 6]])
    Array([[5.0, 6.0], [1.0, 2.0], [5.0, 6.0]])
    """
    ids, weight = as_operand(input), as_operand(weight)
    if kind_of(ids) is bool:
        raise TypeError("embedding needs whole numbers, not a mask")
    if len(shape_of(weight)) != 2:
        raise ShapeError(f"embedding: the weight has shape {shape_of(weight)}, not two dimensions")
    rows = pick([weight, valid_class(ids, float(len(weight)))], (None,))
    if padding_idx is None:
        return rows
    if not -len(weight) <= padding_idx < len(weight):
        raise IndexError(f"embedding: padding_idx {padding_idx} is not one of {len(weight)} rows")
    is_padding = eq(ids, padding_idx % len(weight))
    return select(unsqueeze(is_padding, -1), constant(rows), rows)
