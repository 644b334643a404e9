"""The linear map, the table lookup and dropout."""

from ..._portable.hints import Tensor, TensorLike
from ...engine.draws import draw
from ...kernels.draws import dropout_rows
from ...kernels.shapes import ShapeError
from ...ops.kinds import kind_of
from ...ops.linalg import matmul_t, on_all_rows
from ...ops.logic import eq, select
from ...ops.operands import as_operand, shape_of
from ...ops.picking import pick
from ...ops.reductions import constant
from ...ops.shaping import unsqueeze
from ...ops.validating import valid_class
from .arguments import fraction, of_shape


def linear(input: TensorLike, weight: TensorLike, bias: "TensorLike | None" = None) -> Tensor:
    """`input @ weight.T + bias`, for a weight of shape (outputs, inputs).

    >>> from micrograd_pure.nn import functional as F
    >>> F.linear([1, 2], [[1, 0], [3, 4]], [100, 200])
    Array([101.0, 211.0])
    """
    x, weight = as_operand(input), as_operand(weight)
    shape, matrix = shape_of(x), shape_of(weight)
    if len(matrix) != 2 or shape[-1:] != matrix[1:]:
        raise ShapeError(
            f"linear: an input of shape {shape} does not fit a weight of shape {matrix}"
        )
    y = on_all_rows(matmul_t, x, weight)
    return y if bias is None else y + of_shape("linear: the bias", bias, matrix[:1])


def embedding(input: TensorLike, weight: TensorLike, padding_idx: "int | None" = None) -> Tensor:
    """The rows of `weight` that `input` names. The row at `padding_idx` gets no gradient."""
    ids, weight = as_operand(input), as_operand(weight)
    if kind_of(ids) is bool:
        raise TypeError("embedding needs whole numbers, not a mask")
    if len(shape_of(weight)) != 2:
        raise ShapeError(f"embedding: the weight has shape {shape_of(weight)}, not two dimensions")
    rows = pick([weight, valid_class(ids, float(len(weight)))], (None,))
    if padding_idx is None:
        return rows
    is_padding = eq(ids, range(len(weight))[padding_idx])
    return select(unsqueeze(is_padding, -1), constant(rows), rows)


def dropout(input: TensorLike, p: float = 0.5, training: bool = True) -> Tensor:
    """Zero each entry with probability `p`, and scale the rest up so that the mean stays."""
    x = as_operand(input)
    if fraction("dropout: p", p) == 0 or not training:
        return x
    return select(draw(dropout_rows, shape_of(x)) >= p, x * (1 / (1 - p) if p < 1 else 0.0), 0.0)
