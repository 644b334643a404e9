"""Activations that are compositions of the elementary functions."""

import math

from ..._types import Tensor
from ...ops.arithmetic import neg
from ...ops.elementary import erf, exp, log1p, sigmoid, tanh
from ...ops.logic import select
from ...ops.primitive import as_operand
from .arguments import one_of


def leaky_relu(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    """`x` above 0, and `negative_slope * x` elsewhere."""
    x = as_operand(input)
    return select(x > 0.0, x, x * negative_slope)


def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    """`x` times the chance that a standard normal draw is below it; or the "tanh" estimate."""
    x = as_operand(input)
    if one_of("gelu: approximate", approximate, ("none", "tanh")) == "tanh":
        return 0.5 * x * (1.0 + tanh(math.sqrt(2.0 / math.pi) * (x + 0.044715 * x * x * x)))
    return 0.5 * x * (1.0 + erf(x * math.sqrt(0.5)))


def silu(input: Tensor) -> Tensor:
    """`x * sigmoid(x)`."""
    x = as_operand(input)
    return x * sigmoid(x)


def softplus(input: Tensor, beta: float = 1.0, threshold: float = 20.0) -> Tensor:
    """`log(1 + exp(beta * x)) / beta`, taken as `x` where `beta * x` is past `threshold`."""
    x = as_operand(input)
    scaled = x * beta
    large = scaled > min(threshold, 700.0)
    return select(large, x, log1p(exp(select(large, 0.0, scaled))) / beta)


def logsigmoid(input: Tensor) -> Tensor:
    """`log(sigmoid(x))`, accurate on both tails."""
    return -softplus(neg(input), threshold=40.0)  # past 40, the difference is below rounding
