"""The error function, and the logarithm of the normal distribution function."""
# mypy: disable-error-code="empty-body"

import math

from .._portable.hints import Tensor, TensorLike
from .activations import exp
from .arithmetic import log
from .elementary import log1p
from .elementwise import elementwise
from .logic import select
from .operands import as_operand

_FAR = 10.0  # past this, 12 terms of the continued fraction give every digit


def log_ndtr(x: TensorLike) -> Tensor:
    """The logarithm of the chance that a standard normal draw is below each entry of `x`.

    It is `log(erfc(-x / sqrt(2)) / 2)`, but stays accurate far out on both tails, where that
    formula gives -inf or 0.

    >>> import micrograd_pure as mp
    >>> print(mp.special.log_ndtr([0, -40]))
    [  -0.6931 -804.6084]
    """
    x = as_operand(x)
    is_far, is_positive = x < -_FAR, x > 0.0
    tail = 0.5 * erfc(select(is_positive, x, select(is_far, 0.0, -x)) * math.sqrt(0.5))
    near = select(is_positive, log1p(-tail), log(select(is_positive, 1.0, tail)))
    # Far below 0 the chance is the density over t + 1 / (t + 2 / (t + ...)), with t = -x.
    fraction = t = select(is_far, -x, _FAR)
    for k in range(12, 0, -1):
        fraction = t + k / fraction
    return select(is_far, -0.5 * t * t - log(fraction) - 0.5 * math.log(2.0 * math.pi), near)


def _erf_rule(g: Tensor, out: Tensor, x: Tensor) -> Tensor:
    return g * (2.0 / math.sqrt(math.pi) * exp(-x * x))


@elementwise(math.erf, _erf_rule)
def erf(x: TensorLike) -> Tensor:
    """The error function of each entry of `x`.

    It is the integral of `2 / sqrt(pi) * exp(-t * t)` over `t` from 0 to `x`.

    >>> import micrograd_pure as mp
    >>> print(mp.erf([-1, 0, 2]))
    [-0.8427  0.0000  0.9953]
    """


@elementwise(math.erfc, lambda g, out, x: _erf_rule(-g, out, x))
def erfc(x: TensorLike) -> Tensor:
    """The complementary error function of each entry of `x`.

    It is `1 - erf(x)`, accurate where that would round to 0.

    >>> import micrograd_pure as mp
    >>> print(mp.erfc([6]), 1 - mp.erf([6]))
    [2.15e-17] [0]
    """
