"""The root, the absolute value, and the exponential and the logarithm near 0."""
# mypy: disable-error-code="empty-body, has-type"

import builtins
import math

from .._portable import standard
from .._portable.hints import Tensor, TensorLike
from ..kernels import special
from .activations import exp
from .elementwise import elementwise
from .kinds import first
from .logic import eq, select


@elementwise(math.expm1, lambda g, out, x: g * exp(x), ieee=special.ieee_expm1)
def expm1(x: TensorLike) -> Tensor:
    """`exp(x) - 1` for each entry of `x`, accurate near 0.

    >>> import micrograd_pure as mp
    >>> mp.expm1(1e-20), mp.exp(1e-20) - 1
    (1e-20, 0.0)
    """


@elementwise(standard.log1p, lambda g, out, x: g / (1.0 + x), ieee=special.ieee_log1p)
def log1p(x: TensorLike) -> Tensor:
    """`log(1 + x)` for each entry of `x`, accurate near 0.

    >>> import micrograd_pure as mp
    >>> mp.log1p(1e-20), mp.log(1 + 1e-20)
    (1e-20, 0.0)
    """


@elementwise(math.sqrt, lambda g, out, x: g / (2.0 * out), ieee=special.ieee_sqrt)
def sqrt(x: TensorLike) -> Tensor:
    """The square root of each entry of `x`: nan below 0.

    >>> import micrograd_pure as mp
    >>> mp.sqrt([9, 0.25, -1])
    Array([3.0, 0.5, nan])
    """


@elementwise(
    builtins.abs, lambda g, out, x: select(x > 0.0, g, select(x < 0.0, -g, 0.0)), kind=first
)
def abs(x: TensorLike) -> Tensor:
    """The absolute value of each entry of `x`. Its gradient at 0 is 0.

    >>> import micrograd_pure as mp
    >>> mp.abs([-2, 0, 3])
    Array([2.0, 0.0, 3.0])
    """


def over_length(x: TensorLike, length: TensorLike) -> Tensor:
    """`x / length`, taken as 0 where the length is 0."""
    return x / select(eq(length, 0.0), math.inf, length)
