"""Logarithms to other bases, the inverse hyperbolic functions, and two common powers."""

# mypy: disable-error-code="empty-body"

import math

from .._portable.hints import Tensor, TensorLike
from ..kernels.ieee import ieee_log
from .arithmetic import div
from .elementary import hypot, sqrt
from .elementwise import elementwise
from .operands import as_operand


def ieee_log2(x: float) -> float:
    return math.log2(x) if x > 0.0 else ieee_log(x)


def ieee_log10(x: float) -> float:
    return math.log10(x) if x > 0.0 else ieee_log(x)


def ieee_acosh(x: float) -> float:
    return math.acosh(x) if x >= 1.0 else math.nan


def ieee_atanh(x: float) -> float:
    return math.atanh(x) if abs(x) < 1.0 else x * math.inf if abs(x) == 1.0 else math.nan


@elementwise(math.log2, lambda g, out, x: g / x / math.log(2.0), ieee=ieee_log2)
def log2(x: TensorLike) -> Tensor:
    """The logarithm of each entry of `x` to base 2."""


@elementwise(math.log10, lambda g, out, x: g / x / math.log(10.0), ieee=ieee_log10)
def log10(x: TensorLike) -> Tensor:
    """The logarithm of each entry of `x` to base 10."""


@elementwise(math.asinh, lambda g, out, x: g / hypot(x, 1.0))
def asinh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic sine of each entry of `x`."""


@elementwise(math.acosh, lambda g, out, x: g / (sqrt(x - 1.0) * sqrt(x + 1.0)), ieee=ieee_acosh)
def acosh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic cosine of each entry of `x`: nan below 1."""


@elementwise(math.atanh, lambda g, out, x: g / ((1.0 - x) * (1.0 + x)), ieee=ieee_atanh)
def atanh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic tangent of each entry of `x`: nan outside [-1, 1]."""


def square(x: TensorLike) -> Tensor:
    """`x * x`."""
    x = as_operand(x)
    return x * x


def rsqrt(x: TensorLike) -> Tensor:
    """`1 / sqrt(x)`."""
    return div(1.0, sqrt(x))
