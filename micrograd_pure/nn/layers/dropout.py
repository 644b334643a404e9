"""Dropout as a layer."""

from ..._portable.hints import TensorLike
from ...engine.value import Value
from .. import functional as F
from ..functional.arguments import fraction
from ..module import Module


class Dropout(Module):
    """A layer that zeroes entries at random in training, against overfitting.

    It scales the rest by `1 / (1 - p)`, so that the mean stays, and keeps the shape. After `eval()`
    it passes its input on as it is.

    Args:
        p: The probability that an entry is zeroed, from 0 to 1.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> import random
    >>> from micrograd_pure import nn
    >>> random.seed(0)
    >>> layer = nn.Dropout(0.5)
    >>> layer([1, 1, 1, 1]), layer.eval()([1, 1, 1, 1])
    (Array([2.0, 2.0, 0.0, 0.0]), Array([1.0, 1.0, 1.0, 1.0]))
    """

    _settings = "p"

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        self.p = fraction("Dropout: p", p)

    def forward(self, input: TensorLike) -> Value:
        return F.dropout(input, self.p, self.training)


class Dropout2d(Dropout):
    """A layer that zeroes whole channels at random in training, as `F.dropout2d` does.

    It takes (batch, channels, height, width), keeps the shape, and scales the other channels by
    `1 / (1 - p)`. After `eval()` it passes its input on as it is.

    Args:
        p: The probability that a channel is zeroed, from 0 to 1.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> import random
    >>> from micrograd_pure import nn
    >>> random.seed(0)
    >>> nn.Dropout2d(0.5)([[[[1, 2]], [[3, 4]], [[5, 6]]]])  # one image of three channels
    Array([[[[2.0, 4.0]], [[6.0, 8.0]], [[0.0, 0.0]]]])
    """

    def forward(self, input: TensorLike) -> Value:
        return F.dropout2d(input, self.p, self.training)
