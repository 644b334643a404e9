"""The circular and the hyperbolic functions."""
# mypy: disable-error-code="empty-body, has-type"

import math

from .._portable import standard
from .._portable.hints import Tensor, TensorLike
from ..kernels import ieee
from ..kernels.angles import ieee_acos, ieee_asin, ieee_cos, ieee_sin, ieee_sinh, ieee_tan
from .elementary import over_length, sqrt
from .elementwise import elementwise


@elementwise(math.sin, lambda g, out, x: g * cos(x), ieee=ieee_sin)
def sin(x: TensorLike) -> Tensor:
    """The sine of each entry of `x`, in radians.

    >>> import micrograd_pure as mp
    >>> print(mp.sin([0, 0.5, 1.5708]))
    [0.0000 0.4794 1.0000]
    """


@elementwise(math.cos, lambda g, out, x: -g * sin(x), ieee=ieee_cos)
def cos(x: TensorLike) -> Tensor:
    """The cosine of each entry of `x`, in radians.

    >>> import micrograd_pure as mp
    >>> print(mp.cos([0, 1, 3.1416]))
    [ 1.0000  0.5403 -1.0000]
    """


@elementwise(math.tan, lambda g, out, x: g * (1.0 + out * out), ieee=ieee_tan)
def tan(x: TensorLike) -> Tensor:
    """The tangent of each entry of `x`, in radians.

    >>> import micrograd_pure as mp
    >>> print(mp.tan([0, 0.7854, 1.5]))
    [ 0.0000  1.0000 14.1014]
    """


def _asin_rule(g: Tensor, out: Tensor, x: Tensor) -> Tensor:
    return g / sqrt((1.0 - x) * (1.0 + x))


@elementwise(math.asin, _asin_rule, ieee=ieee_asin)
def asin(x: TensorLike) -> Tensor:
    """The inverse sine of each entry of `x`, from -pi/2 to pi/2: nan outside [-1, 1].

    >>> import micrograd_pure as mp
    >>> print(mp.asin([0, 1, 2]))
    [0.0000 1.5708    nan]
    """


@elementwise(math.acos, lambda g, out, x: _asin_rule(-g, out, x), ieee=ieee_acos)
def acos(x: TensorLike) -> Tensor:
    """The inverse cosine of each entry of `x`, from 0 to pi: nan outside [-1, 1].

    >>> import micrograd_pure as mp
    >>> print(mp.acos([1, 0, -1]))
    [0.0000 1.5708 3.1416]
    """


@elementwise(math.atan, lambda g, out, x: g / (1.0 + x * x))
def atan(x: TensorLike) -> Tensor:
    """The inverse tangent of each entry of `x`, from -pi/2 to pi/2.

    >>> import micrograd_pure as mp
    >>> print(mp.atan([0, 1, 1000]))
    [0.0000 0.7854 1.5698]
    """


@elementwise(
    standard.hypot,
    lambda g, out, x, y: g * over_length(x, out),
    lambda g, out, x, y: g * over_length(y, out),
)
def hypot(x: TensorLike, y: TensorLike) -> Tensor:
    """The distance of each point (`x`, `y`) from the origin.

    It is `sqrt(x * x + y * y)`, without overflow or underflow in the squares.

    >>> import micrograd_pure as mp
    >>> print(mp.hypot([3, 5], [4, 12]))
    [ 5 13]
    """


def _over_squared(x: Tensor, length: Tensor) -> Tensor:
    return over_length(over_length(x, length), length)


@elementwise(
    math.atan2,
    lambda g, out, y, x: g * _over_squared(x, hypot(x, y)),
    lambda g, out, y, x: -g * _over_squared(y, hypot(x, y)),
)
def atan2(y: TensorLike, x: TensorLike) -> Tensor:
    """The angle of each point (`x`, `y`), from -pi to pi. Note that `y` comes first.

    >>> import micrograd_pure as mp
    >>> print(mp.atan2([1, 1, -1], [1, -1, 0]))
    [ 0.7854  2.3562 -1.5708]
    """


@elementwise(math.sinh, lambda g, out, x: g * cosh(x), ieee=ieee_sinh)
def sinh(x: TensorLike) -> Tensor:
    """The hyperbolic sine of each entry of `x`: `(exp(x) - exp(-x)) / 2`.

    >>> import micrograd_pure as mp
    >>> print(mp.sinh([-1, 0, 1]))
    [-1.1752  0.0000  1.1752]
    """


@elementwise(math.cosh, lambda g, out, x: g * sinh(x), ieee=ieee.ieee_cosh)
def cosh(x: TensorLike) -> Tensor:
    """The hyperbolic cosine of each entry of `x`: `(exp(x) + exp(-x)) / 2`.

    >>> import micrograd_pure as mp
    >>> print(mp.cosh([-1, 0, 1]))
    [1.5431 1.0000 1.5431]
    """
