"""The other elementwise functions: roots, trigonometry and the error function."""
# mypy: disable-error-code="empty-body, has-type"

import builtins
import math

from .._portable import standard
from .._portable.hints import Tensor, TensorLike
from ..kernels import ieee, special
from .activations import exp
from .elementwise import elementwise
from .kinds import first
from .logic import eq, select


@elementwise(math.expm1, lambda g, out, x: g * exp(x), ieee=special.ieee_expm1)
def expm1(x: TensorLike) -> Tensor:
    """`exp(x) - 1`, accurate near 0."""


@elementwise(standard.log1p, lambda g, out, x: g / (1.0 + x), ieee=special.ieee_log1p)
def log1p(x: TensorLike) -> Tensor:
    """`log(1 + x)`, accurate near 0."""


@elementwise(math.sqrt, lambda g, out, x: g / (2.0 * out), ieee=special.ieee_sqrt)
def sqrt(x: TensorLike) -> Tensor:
    """The square root: nan below 0."""


@elementwise(
    builtins.abs, lambda g, out, x: select(x > 0.0, g, select(x < 0.0, -g, 0.0)), kind=first
)
def abs(x: TensorLike) -> Tensor:
    """The absolute value. Its gradient at 0 is 0."""


@elementwise(math.sin, lambda g, out, x: g * cos(x), ieee=special.ieee_sin)
def sin(x: TensorLike) -> Tensor:
    """The sine."""


@elementwise(math.cos, lambda g, out, x: -g * sin(x), ieee=special.ieee_cos)
def cos(x: TensorLike) -> Tensor:
    """The cosine."""


@elementwise(math.tan, lambda g, out, x: g * (1.0 + out * out), ieee=special.ieee_tan)
def tan(x: TensorLike) -> Tensor:
    """The tangent."""


def _asin_rule(g: Tensor, out: Tensor, x: Tensor) -> Tensor:
    return g / sqrt((1.0 - x) * (1.0 + x))


@elementwise(math.asin, _asin_rule, ieee=special.ieee_asin)
def asin(x: TensorLike) -> Tensor:
    """The inverse sine: nan outside [-1, 1]."""


@elementwise(math.acos, lambda g, out, x: _asin_rule(-g, out, x), ieee=special.ieee_acos)
def acos(x: TensorLike) -> Tensor:
    """The inverse cosine: nan outside [-1, 1]."""


@elementwise(math.atan, lambda g, out, x: g / (1.0 + x * x))
def atan(x: TensorLike) -> Tensor:
    """The inverse tangent."""


def over_length(x: TensorLike, length: TensorLike) -> Tensor:
    """`x / length`, taken as 0 where the length is 0."""
    return x / select(eq(length, 0.0), math.inf, length)


@elementwise(
    standard.hypot,
    lambda g, out, x, y: g * over_length(x, out),
    lambda g, out, x, y: g * over_length(y, out),
)
def hypot(x: TensorLike, y: TensorLike) -> Tensor:
    """`sqrt(x * x + y * y)`, without overflow or underflow in the squares."""


def _over_squared(x: Tensor, length: Tensor) -> Tensor:
    return over_length(over_length(x, length), length)


@elementwise(
    math.atan2,
    lambda g, out, y, x: g * _over_squared(x, hypot(x, y)),
    lambda g, out, y, x: -g * _over_squared(y, hypot(x, y)),
)
def atan2(y: TensorLike, x: TensorLike) -> Tensor:
    """`atan2(y, x)`: the angle of the point (x, y)."""


@elementwise(math.sinh, lambda g, out, x: g * cosh(x), ieee=special.ieee_sinh)
def sinh(x: TensorLike) -> Tensor:
    """The hyperbolic sine."""


@elementwise(math.cosh, lambda g, out, x: g * sinh(x), ieee=ieee.ieee_cosh)
def cosh(x: TensorLike) -> Tensor:
    """The hyperbolic cosine."""


def _erf_rule(g: Tensor, out: Tensor, x: Tensor) -> Tensor:
    return g * (2.0 / math.sqrt(math.pi) * exp(-x * x))


@elementwise(math.erf, _erf_rule)
def erf(x: TensorLike) -> Tensor:
    """The error function."""


@elementwise(math.erfc, lambda g, out, x: _erf_rule(-g, out, x))
def erfc(x: TensorLike) -> Tensor:
    """`1 - erf(x)`, accurate where that would round to 0."""
