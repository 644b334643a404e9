"""Ways to give a parameter its first entries. Each assigns to its `.data`, and returns it."""

import math

from .._portable.hints import Callable, Shape, Tensor, TensorLike
from ..engine.value import Value
from ..kernels.shapes import ShapeError, size_of
from ..making.drawn import first_weights, rand, randn
from ..ops.logic import select
from .functional.arguments import one_of

__all__ = [
    "calculate_gain",
    "constant_",
    "kaiming_normal_",
    "kaiming_uniform_",
    "normal_",
    "ones_",
    "trunc_normal_",
    "uniform_",
    "xavier_normal_",
    "xavier_uniform_",
    "zeros_",
]

_GAINS = {"tanh": 5 / 3, "relu": math.sqrt(2), "selu": 3 / 4}
_LINEAR = ("linear", "conv1d", "conv2d", "conv_transpose2d", "sigmoid")


def _shape(tensor: Value) -> Shape:
    if not isinstance(tensor, Value):
        raise TypeError(
            "only a Value can be given new entries: pass the parameter itself, not its .data, "
            "and call nn.Parameter(...) before nn.init, not after it"
        )
    return tensor.shape


def _drawn(tensor: Value, drawing: "Callable[[], Tensor]") -> Value:
    return constant_(tensor, first_weights(_shape(tensor), drawing))


def constant_(tensor: Value, val: TensorLike) -> Value:
    """Set every entry of the Value `tensor` to `val`, and return `tensor`.

    >>> from micrograd_pure import Value, nn
    >>> nn.init.constant_(Value([1.0, 2.0]), 0.5)
    Value(data=[0.5, 0.5])
    """
    _shape(tensor)
    tensor.data = val
    return tensor


def zeros_(tensor: Value) -> Value:
    """Set every entry of the Value `tensor` to 0, and return `tensor`.

    >>> from micrograd_pure import nn
    >>> nn.init.zeros_(nn.Linear(3, 2).bias)
    Value(data=[0.0, 0.0])
    """
    return constant_(tensor, 0.0)


def ones_(tensor: Value) -> Value:
    """Set every entry of the Value `tensor` to 1, and return `tensor`.

    >>> from micrograd_pure import nn
    >>> nn.init.ones_(nn.Linear(3, 2).bias)
    Value(data=[1.0, 1.0])
    """
    return constant_(tensor, 1.0)


def uniform_(tensor: Value, a: float = 0.0, b: float = 1.0) -> Value:
    """Fill a Value with even draws from a range, and return it.

    Args:
        tensor: The Value to fill, of any shape.
        a: The lower end of the range.
        b: The upper end, at least `a`.

    >>> from micrograd_pure import nn
    >>> bias = nn.init.uniform_(nn.Linear(1, 100).bias, 2, 3)
    >>> all(2 <= x <= 3 for x in bias.tolist())
    True
    """
    if not a <= b:
        raise ValueError(f"uniform_: a must be at most b, not {a} and {b}")
    return _drawn(tensor, lambda: a + (b - a) * rand(tensor.shape))


def normal_(tensor: Value, mean: float = 0.0, std: float = 1.0) -> Value:
    """Fill a Value with draws from a normal distribution, and return it.

    Args:
        tensor: The Value to fill, of any shape.
        mean: The mean of the distribution.
        std: Its standard deviation, at least 0.

    >>> from micrograd_pure import nn
    >>> weight = nn.init.normal_(nn.Linear(50, 50).weight, std=0.02)
    >>> round(weight.std().item(), 2)
    0.02
    """
    if not std >= 0:
        raise ValueError(f"normal_: std must be at least 0, not {std}")
    return _drawn(tensor, lambda: mean + std * randn(tensor.shape))


def trunc_normal_(
    tensor: Value, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0
) -> Value:
    """Fill a Value with normal draws that lie within a range, and return it.

    A draw outside the range is made again. If under 1% of the draws would lie inside, it raises
    `ValueError`.

    Args:
        tensor: The Value to fill, of any shape.
        mean: The mean of the distribution before it is cut.
        std: Its standard deviation before it is cut, above 0.
        a: The least entry to allow. It is a plain number, and not a multiple of `std`.
        b: The greatest entry to allow, likewise.

    >>> from micrograd_pure import nn
    >>> bias = nn.init.trunc_normal_(nn.Linear(1, 100).bias, std=0.02, a=-0.04, b=0.04)
    >>> all(abs(x) <= 0.04 for x in bias.tolist())
    True
    """
    if not std > 0:
        raise ValueError(f"trunc_normal_: std must be above 0, not {std}")
    low, high = [math.erf((end - mean) / (std * math.sqrt(2))) for end in (a, b)]
    if not high - low > 0.02:
        raise ValueError(f"trunc_normal_: under 1% of the draws would lie between {a} and {b}")

    def within_range() -> Tensor:
        drawn: Tensor = mean + std * randn(tensor.shape)
        while ((drawn < a) | (drawn > b)).any():
            drawn = select((drawn < a) | (drawn > b), mean + std * randn(tensor.shape), drawn)
        return drawn

    return _drawn(tensor, within_range)


def calculate_gain(nonlinearity: str, param: "float | None" = None) -> float:
    """The factor by which weights should grow to make up for the activation that follows them.

        1                          # "linear", "conv1d", "conv2d", "conv_transpose2d", "sigmoid"
        5 / 3                      # "tanh"
        sqrt(2)                    # "relu"
        sqrt(2 / (1 + param**2))   # "leaky_relu"
        3 / 4                      # "selu"

    Args:
        nonlinearity: One of those names. Any other raises `ValueError`.
        param: The negative slope of "leaky_relu", where None means 0.01. The others ignore it.

    >>> from micrograd_pure import nn
    >>> round(nn.init.calculate_gain("relu"), 4)
    1.4142
    """
    one_of("nonlinearity", nonlinearity, _LINEAR + tuple(sorted(_GAINS)) + ("leaky_relu",))
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    return _GAINS.get(nonlinearity, 1.0)


def _fans(tensor: Value) -> "tuple[int, int]":
    """How many inputs feed each output, and how many outputs each input feeds."""
    shape = _shape(tensor)
    if len(shape) < 2:
        raise ShapeError(f"this way to draw weights needs 2 dimensions or more, not shape {shape}")
    return size_of(shape[1:]) or 1, shape[0] * size_of(shape[2:]) or 1


def _evenly(tensor: Value, std: float) -> Value:
    return uniform_(tensor, -math.sqrt(3) * std, math.sqrt(3) * std)


def _xavier_std(tensor: Value, gain: float) -> float:
    return gain * math.sqrt(2 / sum(_fans(tensor)))


def xavier_uniform_(tensor: Value, gain: float = 1.0) -> Value:
    """Fill a weight with Glorot's uniform draws, which suit tanh and sigmoid, and return it.

    The entries are drawn evenly from within `gain * sqrt(6 / (fan_in + fan_out))` of 0.

    Args:
        tensor: A Value of shape (outputs, inputs, ...). Its `fan_in` and `fan_out` are the inputs
            and the outputs, each times the further sizes. Fewer dimensions raise `ShapeError`.
        gain: A factor for the draws, at least 0, as `calculate_gain` gives it.

    >>> from micrograd_pure import nn
    >>> weight = nn.init.xavier_uniform_(nn.Linear(50, 100).weight)
    >>> round(weight.max().item(), 2)  # sqrt(6 / 150)
    0.2
    """
    return _evenly(tensor, _xavier_std(tensor, gain))


def xavier_normal_(tensor: Value, gain: float = 1.0) -> Value:
    """Fill a weight with Glorot's normal draws, which suit tanh and sigmoid, and return it.

    The draws have a mean of 0, and a standard deviation of `gain * sqrt(2 / (fan_in + fan_out))`.

    Args:
        tensor: A Value of shape (outputs, inputs, ...). Its `fan_in` and `fan_out` are the inputs
            and the outputs, each times the further sizes. Fewer dimensions raise `ShapeError`.
        gain: A factor for the draws, at least 0, as `calculate_gain` gives it.

    >>> from micrograd_pure import nn
    >>> weight = nn.init.xavier_normal_(nn.Linear(100, 100).weight)
    >>> round(weight.std().item(), 2)  # sqrt(2 / 200)
    0.1
    """
    return normal_(tensor, 0.0, _xavier_std(tensor, gain))


def _kaiming_std(tensor: Value, a: float, mode: str, nonlinearity: str) -> float:
    fan = _fans(tensor)[int(one_of("mode", mode, ("fan_in", "fan_out")) == "fan_out")]
    return calculate_gain(nonlinearity, a) / math.sqrt(fan)


def kaiming_uniform_(
    tensor: Value, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu"
) -> Value:
    """Fill a weight with He's uniform draws, which suit ReLU, and return it.

    The entries are drawn evenly from within `gain * sqrt(3 / fan)` of 0, where `gain` is
    `calculate_gain(nonlinearity, a)`. With the defaults, that is `sqrt(2)`.

    Args:
        tensor: A Value of shape (outputs, inputs, ...). Fewer dimensions raise `ShapeError`.
        a: The negative slope of the activation, which only "leaky_relu" uses.
        mode: With "fan_in", `fan` is the number of inputs, which keeps the scale of the
            activations. With "fan_out", it is the number of outputs, which keeps that of the
            gradients. Either is multiplied by the further sizes.
        nonlinearity: The activation that follows, by its name in `calculate_gain`.

    >>> from micrograd_pure import nn
    >>> weight = nn.init.kaiming_uniform_(nn.Linear(150, 20).weight)
    >>> round(weight.max().item(), 2)  # sqrt(2) * sqrt(3 / 150)
    0.2
    """
    return _evenly(tensor, _kaiming_std(tensor, a, mode, nonlinearity))


def kaiming_normal_(
    tensor: Value, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu"
) -> Value:
    """Fill a weight with He's normal draws, which suit ReLU, and return it.

    The draws have a mean of 0 and a standard deviation of `gain / sqrt(fan)`, where `gain` is
    `calculate_gain(nonlinearity, a)`. With the defaults, that is `sqrt(2)`.

    Args:
        tensor: A Value of shape (outputs, inputs, ...). Fewer dimensions raise `ShapeError`.
        a: The negative slope of the activation, which only "leaky_relu" uses.
        mode: With "fan_in", `fan` is the number of inputs, which keeps the scale of the
            activations. With "fan_out", it is the number of outputs, which keeps that of the
            gradients. Either is multiplied by the further sizes.
        nonlinearity: The activation that follows, by its name in `calculate_gain`.

    >>> from micrograd_pure import nn
    >>> weight = nn.init.kaiming_normal_(nn.Linear(200, 50).weight)
    >>> round(weight.std().item(), 2)  # sqrt(2) / sqrt(200)
    0.1
    """
    return normal_(tensor, 0.0, _kaiming_std(tensor, a, mode, nonlinearity))
