"""Activations that are compositions of the elementary functions."""

import math

from ..._portable.hints import Tensor, TensorLike
from ...ops import activations, lanewise
from ...ops.activations import exp, sigmoid
from ...ops.arithmetic import neg
from ...ops.elementary import expm1, log1p
from ...ops.logic import select
from ...ops.normal import erfc
from ...ops.operands import as_operand, shape_of
from .arguments import one_of


def relu(input: TensorLike, inplace: bool = False) -> Tensor:
    """The rectifier, `max(x, 0)`, of each entry. It is `mp.relu` with PyTorch's arguments.

    Args:
        input: A tensor of any shape, which the result keeps.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure.nn import functional as F
    >>> F.relu([-2, 0, 3])
    Array([0.0, 0.0, 3.0])
    """
    return activations.relu(input)


def elu(input: TensorLike, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """The exponential linear unit: `x if x > 0 else alpha * (exp(x) - 1)`.

    Args:
        input: A tensor of any shape, which the result keeps.
        alpha: The scale of the negative side, where the result levels off at `-alpha`.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.elu([-100, -1, 0, 3]))
    [-1.0000 -0.6321  0.0000  3.0000]
    """
    x = as_operand(input)
    return select(x > 0.0, x, alpha * expm1(select(x > 0.0, 0.0, x)))


def leaky_relu(input: TensorLike, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    """A ReLU with a small slope below 0: `x if x > 0 else negative_slope * x`.

    Args:
        input: A tensor of any shape, which the result keeps.
        negative_slope: The slope at 0 and below.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure.nn import functional as F
    >>> F.leaky_relu([-2, 0, 3], negative_slope=0.1)
    Array([-0.2, 0.0, 3.0])
    """
    x = as_operand(input)
    return select(x > 0.0, x, x * negative_slope)


def gelu(input: TensorLike, approximate: str = "none") -> Tensor:
    """The Gaussian error linear unit, a smooth ReLU.

    It is `x` times the chance that a standard normal draw is below `x`:

        x * (1 + erf(x / sqrt(2))) / 2                              # "none"
        x * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x**3))) / 2    # "tanh"

    Args:
        input: A tensor of any shape, which the result keeps.
        approximate: "none" for the exact function, or "tanh" for the estimate.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.gelu([-1, 0, 1, 3]))
    [-0.1587  0.0000  0.8413  2.9960]
    """
    x = as_operand(input)
    if one_of("gelu: approximate", approximate, ("none", "tanh")) == "tanh":
        # (1 + tanh(u)) / 2 is sigmoid(2 * u), which keeps its digits far below 0.
        return x * sigmoid(math.sqrt(8.0 / math.pi) * (x + 0.044715 * x * x * x))
    return 0.5 * x * erfc(x * -math.sqrt(0.5))


def silu(input: TensorLike, inplace: bool = False) -> Tensor:
    """The sigmoid linear unit, or swish, of each entry: `x * sigmoid(x)`.

    Args:
        input: A tensor of any shape, which the result keeps.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.silu([-1, 0, 1, 3]))
    [-0.2689  0.0000  0.7311  2.8577]
    """
    x = as_operand(input)
    return x * sigmoid(x)


def softplus(input: TensorLike, beta: float = 1.0, threshold: float = 20.0) -> Tensor:
    """A smooth ReLU that stays above 0: `log(1 + exp(beta * x)) / beta`.

    Args:
        input: A tensor of any shape, which the result keeps.
        beta: The sharpness of the bend. A larger one comes closer to ReLU.
        threshold: Where `beta * x` is past this, the result is taken as `x`.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.softplus([-3, 0, 3]))
    [0.0486 0.6931 3.0486]
    """
    x = as_operand(input)
    scaled = x * beta
    return select(scaled > threshold, x, _log_one_plus_exp(scaled) / beta)


def softmax(input: TensorLike, dim: "int | None" = None) -> Tensor:
    """Turn scores into probabilities: `exp(x) / sum(exp(x))`, computed without overflow.

    Args:
        input: The scores, in any shape, which the result keeps.
        dim: The dimension along which the results add up to 1. None means the last, and is allowed
            only for a vector or a matrix.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.softmax([[1, 2, 3], [0, 0, 0]], dim=1))
    [[0.0900 0.2447 0.6652]
     [0.3333 0.3333 0.3333]]
    """
    return lanewise.softmax(input, _dim_of_classes(input, dim))


def log_softmax(input: TensorLike, dim: "int | None" = None) -> Tensor:
    """The logarithm of the softmax, `x - logsumexp(x)`.

    It is accurate where the softmax itself would round to 0.

    Args:
        input: The scores, in any shape, which the result keeps.
        dim: The dimension along which the probabilities add up to 1. None means the last, and is
            allowed only for a vector or a matrix.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.log_softmax([[0, 0], [0, 1000]], dim=1))
    [[   -0.6931    -0.6931]
     [-1000.0000     0.0000]]
    """
    return lanewise.log_softmax(input, _dim_of_classes(input, dim))


def _dim_of_classes(x: TensorLike, dim: "int | None") -> int:
    if dim is None and len(shape_of(as_operand(x))) > 2:
        raise TypeError("softmax needs a dim for more than two dimensions: dim=-1 is the last")
    return -1 if dim is None else dim


def logsigmoid(input: TensorLike) -> Tensor:
    """The logarithm of the sigmoid of each entry `x` of `input`, accurate on both tails.

        log(sigmoid(x)) = -log(1 + exp(-x))

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.logsigmoid([-1000, 0, 3]))
    [-1000.0000    -0.6931    -0.0486]
    """
    return -_log_one_plus_exp(neg(input))


def _log_one_plus_exp(x: Tensor) -> Tensor:
    """Above 0 it is `x + log(1 + exp(-x))`, so `exp` never meets a positive number."""
    positive = x > 0.0
    return select(positive, x, 0.0) + log1p(exp(select(positive, -x, x)))
