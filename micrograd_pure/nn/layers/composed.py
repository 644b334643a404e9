"""The activations that are composed from others, as layers."""

from ..._portable.hints import TensorLike
from ...engine.value import Value
from .. import functional as F
from ..functional.arguments import one_of
from ..module import Module


class SiLU(Module):
    """A layer that applies the swish, `x * sigmoid(x)`, to each entry. It keeps the shape.

    Args:
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure import nn
    >>> print(nn.SiLU()([-1, 0, 1, 3]))
    [-0.2689  0.0000  0.7311  2.8577]
    """

    def __init__(self, inplace: bool = False) -> None:
        pass

    def forward(self, input: TensorLike) -> Value:
        return F.silu(input)


class LeakyReLU(Module):
    """A layer that applies `x if x > 0 else negative_slope * x` to each entry. It keeps the shape.

    Args:
        negative_slope: The slope at 0 and below.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure import nn
    >>> nn.LeakyReLU(0.1)([-2, 0, 3])
    Array([-0.2, 0.0, 3.0])
    """

    _settings = "negative_slope"

    def __init__(self, negative_slope: float = 0.01, inplace: bool = False) -> None:
        self.negative_slope = negative_slope

    def forward(self, input: TensorLike) -> Value:
        return F.leaky_relu(input, self.negative_slope)


class ELU(Module):
    """A layer that applies `x if x > 0 else alpha * (exp(x) - 1)`. It keeps the shape.

    Args:
        alpha: The scale of the negative side, where the result levels off at `-alpha`.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> from micrograd_pure import nn
    >>> print(nn.ELU()([-100, -1, 0, 3]))
    [-1.0000 -0.6321  0.0000  3.0000]
    """

    _settings = "alpha"

    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        self.alpha = alpha

    def forward(self, input: TensorLike) -> Value:
        return F.elu(input, self.alpha)


class GELU(Module):
    """A layer that applies the Gaussian error linear unit, a smooth ReLU. It keeps the shape.

        gelu(x) = x * (1 + erf(x / sqrt(2))) / 2

    Args:
        approximate: "none" for the exact function, or "tanh" for the estimate in `F.gelu`.

    >>> from micrograd_pure import nn
    >>> print(nn.GELU()([-1, 0, 1, 3]))
    [-0.1587  0.0000  0.8413  2.9960]
    """

    _settings = "approximate"

    def __init__(self, approximate: str = "none") -> None:
        self.approximate = one_of("GELU: approximate", approximate, ("none", "tanh"))

    def forward(self, input: TensorLike) -> Value:
        return F.gelu(input, self.approximate)


class Softplus(Module):
    """A layer that applies a smooth ReLU, `log(1 + exp(beta * x)) / beta`. It keeps the shape.

    Args:
        beta: The sharpness of the bend. A larger one comes closer to ReLU.
        threshold: Where `beta * x` is past this, the result is taken as `x`.

    >>> from micrograd_pure import nn
    >>> print(nn.Softplus()([-3, 0, 3]))
    [0.0486 0.6931 3.0486]
    """

    _settings = "beta threshold"

    def __init__(self, beta: float = 1.0, threshold: float = 20.0) -> None:
        self.beta, self.threshold = beta, threshold

    def forward(self, input: TensorLike) -> Value:
        return F.softplus(input, self.beta, self.threshold)


class Softmax(Module):
    """A layer that turns scores into probabilities, `exp(x) / sum(exp(x))`. It keeps the shape.

    Leave it out before `F.cross_entropy`, which takes the scores themselves.

    Args:
        dim: The dimension along which the results add up to 1. None means the last, and is allowed
            only for a vector or a matrix.

    >>> from micrograd_pure import nn
    >>> print(nn.Softmax(dim=-1)([1, 2, 3]))
    [0.0900 0.2447 0.6652]
    """

    _settings = "dim"

    def __init__(self, dim: "int | None" = None) -> None:
        self.dim = dim

    def forward(self, input: TensorLike) -> Value:
        return F.softmax(input, self.dim)


class LogSoftmax(Module):
    """A layer that turns scores into log-probabilities, `x - logsumexp(x)`. It keeps the shape.

    Its result is what `nn.NLLLoss` and `nn.KLDivLoss` take.

    Args:
        dim: The dimension along which the probabilities add up to 1. None means the last, and is
            allowed only for a vector or a matrix.

    >>> from micrograd_pure import nn
    >>> print(nn.LogSoftmax(dim=-1)([1, 2, 3]))
    [-2.4076 -1.4076 -0.4076]
    """

    _settings = "dim"

    def __init__(self, dim: "int | None" = None) -> None:
        self.dim = dim

    def forward(self, input: TensorLike) -> Value:
        return F.log_softmax(input, self.dim)
