"""The linear map, the table lookup and dropout."""

from ..._portable.hints import Shape, Tensor, TensorLike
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


def to_multiply_by(weight: TensorLike) -> Tensor:
    """The weight itself, or the packed copy that `nn.quantize` has made of it."""
    packed = getattr(weight, "_packed", None)
    return as_operand(weight if packed is None else packed)


def linear(input: TensorLike, weight: TensorLike, bias: "TensorLike | None" = None) -> Tensor:
    """A linear map of the last dimension: `input @ weight.T + bias`.

    Args:
        input: A tensor of shape (..., in_features).
        weight: A matrix of shape (out_features, in_features).
        bias: A vector of shape (out_features,), or None for none.

    Returns:
        A tensor of shape (..., out_features).

    >>> from micrograd_pure.nn import functional as F
    >>> F.linear([1, 2], [[1, 0], [3, 4]], [100, 200])
    Array([101.0, 211.0])
    """
    x, weight = as_operand(input), to_multiply_by(weight)
    shape, matrix = shape_of(x), shape_of(weight)
    if len(matrix) != 2 or shape[-1:] != matrix[1:]:
        raise ShapeError(
            f"linear: an input of shape {shape} does not fit a weight of shape {matrix}"
        )
    y = on_all_rows(matmul_t, x, weight)
    return y if bias is None else y + of_shape("linear: the bias", bias, matrix[:1])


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


def dropout(
    input: TensorLike, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Zero entries at random, and scale the rest by `1 / (1 - p)` so that the mean stays.

    Args:
        input: A tensor of any shape, which the result keeps.
        p: The probability that an entry is zeroed, from 0 to 1.
        training: With False, the input is returned as it is.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> import random
    >>> from micrograd_pure.nn import functional as F
    >>> random.seed(0)
    >>> F.dropout([1, 1, 1, 1, 1, 1], p=0.5)
    Array([2.0, 2.0, 0.0, 0.0, 2.0, 0.0])
    """
    x = as_operand(input)
    return _dropped(x, shape_of(x), p, training)


def dropout2d(
    input: TensorLike, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    """Zero whole channels at random, and scale the rest by `1 / (1 - p)` so that the mean stays.

    Each channel of each sample has its own draw. As in PyTorch, an input of three dimensions is a
    batch of sequences, and not a single image.

    Args:
        input: A tensor of shape (batch, channels, height, width) or (batch, channels, length),
            which the result keeps. Any other number of dimensions raises `ShapeError`.
        p: The probability that a channel is zeroed, from 0 to 1.
        training: With False, the input is returned as it is.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> import random
    >>> from micrograd_pure.nn import functional as F
    >>> random.seed(0)
    >>> F.dropout2d([[[[1, 2]], [[3, 4]], [[5, 6]]]], p=0.5)  # one image of three channels
    Array([[[[2.0, 4.0]], [[6.0, 8.0]], [[0.0, 0.0]]]])
    """
    x = as_operand(input)
    if len(shape_of(x)) not in (3, 4):
        raise ShapeError(f"dropout2d needs shape (batch, channels, h, w), not {shape_of(x)}")
    return _dropped(x, x.shape[:2] + (1,) * (x.ndim - 2), p, training)


def _dropped(x: Tensor, draws: Shape, p: float, training: bool) -> Tensor:
    if fraction("dropout: p", p) == 0 or not training:
        return x
    return select(draw(dropout_rows, draws) >= p, x * (1 / (1 - p) if p < 1 else 0.0), 0.0)
