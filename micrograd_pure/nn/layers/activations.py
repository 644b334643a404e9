"""Activations as layers."""

from ..._portable.hints import TensorLike
from ...engine.value import Value
from .. import functional as F
from ..module import Module


class ReLU(Module):
    """`max(x, 0)`."""

    def forward(self, input: TensorLike) -> Value:
        return F.relu(input)


class Tanh(Module):
    """The hyperbolic tangent."""

    def forward(self, input: TensorLike) -> Value:
        return F.tanh(input)


class Sigmoid(Module):
    """`1 / (1 + exp(-x))`."""

    def forward(self, input: TensorLike) -> Value:
        return F.sigmoid(input)


class SiLU(Module):
    """`x * sigmoid(x)`."""

    def forward(self, input: TensorLike) -> Value:
        return F.silu(input)


class LeakyReLU(Module):
    """`x` above 0, and `negative_slope * x` elsewhere."""

    _settings = "negative_slope"

    def __init__(self, negative_slope: float = 0.01) -> None:
        self.negative_slope = negative_slope

    def forward(self, input: TensorLike) -> Value:
        return F.leaky_relu(input, self.negative_slope)


class GELU(Module):
    """A smooth ReLU. `approximate` is "none" or "tanh"."""

    _settings = "approximate"

    def __init__(self, approximate: str = "none") -> None:
        self.approximate = approximate

    def forward(self, input: TensorLike) -> Value:
        return F.gelu(input, self.approximate)


class Softplus(Module):
    """`log(1 + exp(beta * x)) / beta`."""

    _settings = "beta threshold"

    def __init__(self, beta: float = 1.0, threshold: float = 20.0) -> None:
        self.beta, self.threshold = beta, threshold

    def forward(self, input: TensorLike) -> Value:
        return F.softplus(input, self.beta, self.threshold)


class Softmax(Module):
    """`exp(x)`, scaled to add up to 1 along `dim`."""

    _settings = "dim"

    def __init__(self, dim: "int | None" = None) -> None:
        self.dim = dim

    def forward(self, input: TensorLike) -> Value:
        return F.softmax(input, self.dim)
