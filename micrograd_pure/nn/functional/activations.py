"""Activations that are compositions of the elementary functions."""

import math

from ..._portable.hints import Tensor, TensorLike
from ...ops import lanewise
from ...ops.activations import exp, sigmoid
from ...ops.arithmetic import neg
from ...ops.elementary import erfc, log1p
from ...ops.logic import select
from ...ops.operands import as_operand, shape_of
from .arguments import one_of


def leaky_relu(input: TensorLike, negative_slope: float = 0.01) -> Tensor:
    """`x` above 0, and `negative_slope * x` elsewhere."""
    x = as_operand(input)
    return select(x > 0.0, x, x * negative_slope)


def gelu(input: TensorLike, approximate: str = "none") -> Tensor:
    """`x` times the chance that a standard normal draw is below it; or the "tanh" estimate."""
    x = as_operand(input)
    if one_of("gelu: approximate", approximate, ("none", "tanh")) == "tanh":
        # (1 + tanh(u)) / 2 is sigmoid(2 * u), which keeps its digits far below 0.
        return x * sigmoid(math.sqrt(8.0 / math.pi) * (x + 0.044715 * x * x * x))
    return 0.5 * x * erfc(x * -math.sqrt(0.5))


def silu(input: TensorLike) -> Tensor:
    """`x * sigmoid(x)`."""
    x = as_operand(input)
    return x * sigmoid(x)


def softplus(input: TensorLike, beta: float = 1.0, threshold: float = 20.0) -> Tensor:
    """`log(1 + exp(beta * x)) / beta`, taken as `x` where `beta * x` is past `threshold`."""
    x = as_operand(input)
    scaled = x * beta
    return select(scaled > threshold, x, _log_one_plus_exp(scaled) / beta)


def softmax(input: TensorLike, dim: "int | None" = None) -> Tensor:
    """`exp(x)`, scaled to add up to 1 along `dim`. A vector or a matrix needs no `dim`."""
    return lanewise.softmax(input, _dim_of_classes(input, dim))


def log_softmax(input: TensorLike, dim: "int | None" = None) -> Tensor:
    """`log(softmax(x))`, accurate where the softmax itself would round to 0."""
    return lanewise.log_softmax(input, _dim_of_classes(input, dim))


def _dim_of_classes(x: TensorLike, dim: "int | None") -> int:
    if dim is None and len(shape_of(as_operand(x))) > 2:
        raise TypeError("softmax needs a dim for more than two dimensions: dim=-1 is the last")
    return -1 if dim is None else dim


def logsigmoid(input: TensorLike) -> Tensor:
    """`log(sigmoid(x))`, accurate on both tails."""
    return -_log_one_plus_exp(neg(input))


def _log_one_plus_exp(x: Tensor) -> Tensor:
    """Above 0 it is `x + log(1 + exp(-x))`, so `exp` never meets a positive number."""
    positive = x > 0.0
    return select(positive, x, 0.0) + log1p(exp(select(positive, -x, x)))
