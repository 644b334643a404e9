"""Logarithms to other bases, the inverse hyperbolic functions, and two common powers."""

# mypy: disable-error-code="empty-body"

import math

from .._portable.hints import Tensor, TensorLike
from ..kernels.ieee import ieee_log
from .arithmetic import div
from .elementary import sqrt
from .elementwise import elementwise
from .operands import as_operand
from .trigonometry import hypot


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
    """The logarithm of each entry of `x` to base 2: -inf at 0, and nan below it.

    >>> import micrograd_pure as mp
    >>> mp.log2([8, 0.5, 0])
    Array([3.0, -1.0, -inf])
    """


@elementwise(math.log10, lambda g, out, x: g / x / math.log(10.0), ieee=ieee_log10)
def log10(x: TensorLike) -> Tensor:
    """The logarithm of each entry of `x` to base 10: -inf at 0, and nan below it.

    >>> import micrograd_pure as mp
    >>> mp.log10([100, 1, 0])
    Array([2.0, 0.0, -inf])
    """


@elementwise(math.asinh, lambda g, out, x: g / hypot(x, 1.0))
def asinh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic sine of each entry of `x`: `log(x + sqrt(x * x + 1))`.

    >>> import micrograd_pure as mp
    >>> print(mp.asinh([-1, 0, 1]))
    [-0.8814  0.0000  0.8814]
    """


@elementwise(math.acosh, lambda g, out, x: g / (sqrt(x - 1.0) * sqrt(x + 1.0)), ieee=ieee_acosh)
def acosh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic cosine of each entry of `x`: `log(x + sqrt(x * x - 1))`.

    It is nan below 1.

    >>> import micrograd_pure as mp
    >>> print(mp.acosh([1, 3]))
    [0.0000 1.7627]
    """


@elementwise(math.atanh, lambda g, out, x: g / ((1.0 - x) * (1.0 + x)), ieee=ieee_atanh)
def atanh(x: TensorLike) -> Tensor:
    """The inverse hyperbolic tangent of each entry of `x`: `log((1 + x) / (1 - x)) / 2`.

    It is -inf at -1, inf at 1, and nan beyond them.

    >>> import micrograd_pure as mp
    >>> print(mp.atanh([0, 0.5]))
    [0.0000 0.5493]
    """


def square(x: TensorLike) -> Tensor:
    """The square of each entry of `x`: `x * x`.

    >>> import micrograd_pure as mp
    >>> mp.square([-3, 0.5])
    Array([9.0, 0.25])
    """
    x = as_operand(x)
    return x * x


def rsqrt(x: TensorLike) -> Tensor:
    """`1 / sqrt(x)` for each entry of `x`: inf at 0, and nan below it.

    >>> import micrograd_pure as mp
    >>> mp.rsqrt([4, 0.25, 0])
    Array([0.5, 2.0, inf])
    """
    return div(1.0, sqrt(x))
