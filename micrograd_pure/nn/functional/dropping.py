"""Dropout."""

from ..._portable.hints import Shape, Tensor, TensorLike
from ...engine.draws import draw
from ...kernels.draws import dropout_rows
from ...kernels.shapes import ShapeError
from ...ops.logic import select
from ...ops.operands import as_operand, shape_of
from .arguments import fraction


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
