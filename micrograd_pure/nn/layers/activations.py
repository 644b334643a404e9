"""The activations that are single operations, as layers."""

from ..._portable.hints import TensorLike
from ...engine.value import Value
from ...ops.activations import relu, sigmoid, tanh
from ..module import Module


class ReLU(Module):
    """A layer that applies the rectifier, `max(x, 0)`, to each entry. It keeps the shape.

    Args:
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure import nn
    >>> nn.ReLU()([-2, 0, 3])
    Array([0.0, 0.0, 3.0])
    """

    def __init__(self, inplace: bool = False) -> None:
        pass

    def forward(self, input: TensorLike) -> Value:
        return relu(input)  # type: ignore[return-value]


class Tanh(Module):
    """A layer that applies the hyperbolic tangent to each entry. It keeps the shape.

        tanh(x) = (exp(x) - exp(-x)) / (exp(x) + exp(-x))

    >>> from micrograd_pure import nn
    >>> print(nn.Tanh()([-1, 0, 3]))
    [-0.7616  0.0000  0.9951]
    """

    def forward(self, input: TensorLike) -> Value:
        return tanh(input)  # type: ignore[return-value]


class Sigmoid(Module):
    """A layer that applies `1 / (1 + exp(-x))` to each entry. It keeps the shape.

    >>> from micrograd_pure import nn
    >>> print(nn.Sigmoid()([-2, 0, 2]))
    [0.1192 0.5000 0.8808]
    """

    def forward(self, input: TensorLike) -> Value:
        return sigmoid(input)  # type: ignore[return-value]
