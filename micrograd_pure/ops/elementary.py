"""Elementwise functions: exponentials, roots, trigonometry and activations."""

import builtins
import math

from .._portable import standard
from .._portable.hints import Tensor
from ..kernels import ieee
from .kinds import first
from .logic import eq, select
from .primitive import Op, mark_builtin

exp = Op("exp", math.exp, lambda g, out, x: g * out, ieee=ieee.ieee_exp)
"""The exponential."""

expm1 = Op("expm1", math.expm1, lambda g, out, x: g * exp(x), ieee=ieee.ieee_expm1)
"""`exp(x) - 1`, accurate near 0."""

log1p = Op("log1p", standard.log1p, lambda g, out, x: g / (1.0 + x), ieee=ieee.ieee_log1p)
"""`log(1 + x)`, accurate near 0."""

sqrt = Op("sqrt", math.sqrt, lambda g, out, x: g / (2.0 * out), ieee=ieee.ieee_sqrt)
"""The square root: nan below 0."""

abs = Op(
    "abs", builtins.abs, lambda g, out, x: select(x > 0.0, g, select(x < 0.0, -g, 0.0)), kind=first
)
"""The absolute value. Its gradient at 0 is 0."""

sin: Op = Op("sin", math.sin, lambda g, out, x: g * cos(x), ieee=ieee.ieee_sin)
"""The sine."""

cos: Op = Op("cos", math.cos, lambda g, out, x: -g * sin(x), ieee=ieee.ieee_cos)
"""The cosine."""

tan = Op("tan", math.tan, lambda g, out, x: g * (1.0 + out * out), ieee=ieee.ieee_tan)
"""The tangent."""


def _asin_rule(g: Tensor, out: Tensor, x: Tensor) -> Tensor:
    return g / sqrt((1.0 - x) * (1.0 + x))


asin = Op("asin", math.asin, _asin_rule, ieee=ieee.ieee_asin)
"""The inverse sine: nan outside [-1, 1]."""

acos = Op("acos", math.acos, lambda g, out, x: _asin_rule(-g, out, x), ieee=ieee.ieee_acos)
"""The inverse cosine: nan outside [-1, 1]."""

atan = Op("atan", math.atan, lambda g, out, x: g / (1.0 + x * x))
"""The inverse tangent."""


def over_length(x: Tensor, length: Tensor) -> Tensor:
    """`x / length`, taken as 0 where the length is 0."""
    return x / select(eq(length, 0.0), math.inf, length)


hypot = Op(
    "hypot",
    standard.hypot,
    lambda g, out, x, y: g * over_length(x, out),
    lambda g, out, x, y: g * over_length(y, out),
)
"""`sqrt(x * x + y * y)`, without overflow or underflow in the squares."""


def _over_squared(x: Tensor, length: Tensor) -> Tensor:
    return over_length(over_length(x, length), length)


atan2 = Op(
    "atan2",
    math.atan2,
    lambda g, out, y, x: g * _over_squared(x, hypot(x, y)),
    lambda g, out, y, x: -g * _over_squared(y, hypot(x, y)),
)
"""`atan2(y, x)`: the angle of the point (x, y)."""

sinh: Op = Op("sinh", math.sinh, lambda g, out, x: g * cosh(x), ieee=ieee.ieee_sinh)
"""The hyperbolic sine."""

cosh: Op = Op("cosh", math.cosh, lambda g, out, x: g * sinh(x), ieee=ieee.ieee_cosh)
"""The hyperbolic cosine."""


def _tanh_rule(g: Tensor, out: Tensor, x: Tensor) -> Tensor:
    s = sech(x)
    return g * (s * s)  # this is 1 - out * out, which would round to 0 in the tails


tanh = Op("tanh", math.tanh, _tanh_rule)
"""The hyperbolic tangent."""

sech: Op = Op("sech", ieee.hyperbolic_secant, lambda g, out, x: -g * (out * tanh(x)))


def _erf_rule(g: Tensor, out: Tensor, x: Tensor) -> Tensor:
    return g * (2.0 / math.sqrt(math.pi) * exp(-x * x))


erf = Op("erf", math.erf, _erf_rule)
"""The error function."""

erfc = Op("erfc", math.erfc, lambda g, out, x: _erf_rule(-g, out, x))
"""`1 - erf(x)`, accurate where that would round to 0."""

sigmoid: Op = Op("sigmoid", ieee.logistic, lambda g, out, x: g * (out * sigmoid(-x)))
"""`1 / (1 + exp(-x))`."""

relu = Op(
    "relu", "0.0 if {0} <= 0.0 else {0}", lambda g, out, x: select(out <= 0.0, 0.0, g), kind=first
)
"""`max(x, 0)`. Its gradient at 0 is 0, and nan stays nan."""


mark_builtin(exp, expm1, log1p, sqrt, abs, sin, cos, tan, asin, acos, atan, hypot, atan2, sinh)
mark_builtin(cosh, tanh, sech, erf, erfc, sigmoid, relu)
