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
    """`log(abs(gamma(x)))` for each entry of `x`: inf at 0 and at the negative whole numbers.

    For a whole number above 0, it is the logarithm of `(x - 1)!`.

    >>> import micrograd_pure as mp
    >>> round(mp.exp(mp.lgamma(5.0)), 6)
    24.0
    """


def digamma(x: TensorLike) -> Tensor:
    """The derivative of `lgamma` at each entry of `x`.

    It is -inf at 0, and nan at the negative whole numbers.

    >>> import micrograd_pure as mp
    >>> print(mp.digamma([1, 2]))
    [-0.5772  0.4228]
    """
    return polygamma(0.0, x)


mark_builtin(polygamma)
