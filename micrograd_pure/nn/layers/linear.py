"""`Linear`."""

from ..._portable.hints import Shape, TensorLike
from ...engine.value import Value
from ...kernels.shapes import MAX_STORED, read_shape
from ...making.drawn import first_weights, rand
from .. import functional as F
from ..module import Module


def uniform_weights(shape: Shape, fan_in: float) -> Value:
    """Draws from +-1 / sqrt(fan_in), so that a sum over `fan_in` inputs does not grow with it."""
    bound = fan_in**-0.5 if fan_in else 0.0
    return Value(first_weights(shape, lambda: (2.0 * rand(shape) - 1.0) * bound))


class Linear(Module):
    """A fully connected layer: `x @ weight.T + bias`, on the last dimension.

    It maps (..., in_features) to (..., out_features). The weight and the bias are drawn evenly from
    within `1 / sqrt(in_features)` of 0.

    Args:
        in_features: The size of the input's last dimension.
        out_features: The size of the output's last dimension.
        bias: Whether it has a bias.

    Attributes:
        weight: A parameter of shape (out_features, in_features).
        bias: A parameter of shape (out_features,), or None.

    >>> from micrograd_pure import nn
    >>> layer = nn.Linear(3, 5)
    >>> layer([[1, 2, 3], [4, 5, 6]]).shape, layer.weight.shape
    ((2, 5), (5, 3))
    """

    _settings = "in_features out_features"
    _linear_maps = (("weight", 1),)

    def __init__(self, in_features: int, out_features: int, bias: bool = True) -> None:
        shape = read_shape("Linear", [out_features, in_features], MAX_STORED)
        self.out_features, self.in_features = shape
        self.weight = uniform_weights(shape, in_features)
        self.bias = uniform_weights(shape[:1], in_features) if bias else None

    def forward(self, input: TensorLike) -> Value:
        return F.linear(input, self.weight, self.bias)
