"""The gamma functions."""

# mypy: disable-error-code="empty-body"

import math

from .._portable.hints import Tensor, TensorLike
from ..kernels.gamma import ieee_lgamma, polygamma_of
from .elementwise import Op, elementwise
from .primitive import mark_builtin

#: `polygamma(n, x)` is the `n`th derivative of `digamma(x)`.
polygamma: Op = Op("polygamma", polygamma_of, None, lambda g, out, n, x: g * polygamma(n + 1.0, x))


@elementwise(math.lgamma, lambda g, out, x: g * polygamma(0.0, x), ieee=ieee_lgamma)
def lgamma(x: TensorLike) -> Tensor:
    """`log(abs(gamma(x)))`. For a whole number it is the logarithm of `(x - 1)!`."""


def digamma(x: TensorLike) -> Tensor:
    """The derivative of `lgamma` at each entry of `x`."""
    return polygamma(0.0, x)


mark_builtin(polygamma)
