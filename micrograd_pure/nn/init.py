"""Ways to give a parameter its first entries. Each assigns to its `.data`, and returns it."""

import math

from .._portable.hints import Shape, TensorLike
from ..engine.value import Value
from ..kernels.shapes import ShapeError, size_of
from ..making.drawn import rand, randn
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


def constant_(tensor: Value, val: TensorLike) -> Value:
    """Set every entry of `tensor` to `val`."""
    _shape(tensor)
    tensor.data = val
    return tensor


def zeros_(tensor: Value) -> Value:
    """Set every entry of `tensor` to 0."""
    return constant_(tensor, 0.0)


def ones_(tensor: Value) -> Value:
    """Set every entry of `tensor` to 1."""
    return constant_(tensor, 1.0)


def uniform_(tensor: Value, a: float = 0.0, b: float = 1.0) -> Value:
    """Draw the entries of `tensor` evenly from between `a` and `b`."""
    if not a <= b:
        raise ValueError(f"uniform_: a must be at most b, not {a} and {b}")
    return constant_(tensor, a + (b - a) * rand(_shape(tensor)))


def normal_(tensor: Value, mean: float = 0.0, std: float = 1.0) -> Value:
    """Draw the entries of `tensor` from a normal distribution with this `mean` and `std`."""
    if not std >= 0:
        raise ValueError(f"normal_: std must be at least 0, not {std}")
    return constant_(tensor, mean + std * randn(_shape(tensor)))


def trunc_normal_(
    tensor: Value, mean: float = 0.0, std: float = 1.0, a: float = -2.0, b: float = 2.0
) -> Value:
    """`normal_`, but a draw outside the range from `a` to `b` is made again."""
    low, high = [
        math.erf((end - mean) / (std * math.sqrt(2))) if std > 0 else 0.0 for end in (a, b)
    ]
    if not high - low > 0.02:
        raise ValueError(f"trunc_normal_: under 1% of the draws would lie between {a} and {b}")
    drawn = mean + std * randn(_shape(tensor))
    while ((drawn < a) | (drawn > b)).any():
        drawn = select((drawn < a) | (drawn > b), mean + std * randn(tensor.shape), drawn)
    return constant_(tensor, drawn)


def calculate_gain(nonlinearity: str, param: "float | None" = None) -> float:
    """The factor by which weights should grow to make up for an activation."""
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
    """Glorot's uniform draws, of standard deviation `gain * sqrt(2 / (fan_in + fan_out))`."""
    return _evenly(tensor, _xavier_std(tensor, gain))


def xavier_normal_(tensor: Value, gain: float = 1.0) -> Value:
    """Glorot's normal draws, of standard deviation `gain * sqrt(2 / (fan_in + fan_out))`."""
    return normal_(tensor, 0.0, _xavier_std(tensor, gain))


def _kaiming_std(tensor: Value, a: float, mode: str, nonlinearity: str) -> float:
    fan = _fans(tensor)[int(one_of("mode", mode, ("fan_in", "fan_out")) == "fan_out")]
    return calculate_gain(nonlinearity, a) / math.sqrt(fan)


def kaiming_uniform_(
    tensor: Value, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu"
) -> Value:
    """He's uniform draws, of standard deviation `gain / sqrt(fan)`."""
    return _evenly(tensor, _kaiming_std(tensor, a, mode, nonlinearity))


def kaiming_normal_(
    tensor: Value, a: float = 0, mode: str = "fan_in", nonlinearity: str = "leaky_relu"
) -> Value:
    """He's normal draws, of standard deviation `gain / sqrt(fan)`."""
    return normal_(tensor, 0.0, _kaiming_std(tensor, a, mode, nonlinearity))
