"""Functions that go up in steps, and the remainder. This module defines its own `round`."""

# mypy: disable-error-code="empty-body"

import math

from .._portable.hints import Tensor, TensorLike
from ..kernels.ieee import ieee_pow
from ..kernels.shapes import whole_number
from .arithmetic import neg, sub
from .elementwise import Op, elementwise
from .kinds import counted, first, kind_of
from .logic import eq, lt, select
from .operands import as_operand
from .primitive import mark_builtin


def round_down(x: float) -> float:
    return x // 1.0 if math.isfinite(x) else x


def round_to_even(x: float) -> float:
    below = round_down(x)
    goes_up = x - below > 0.5 or (x - below == 0.5 and below % 2.0 == 1.0)
    return math.copysign(below + 1.0 if goes_up else below, x)


def ieee_quotient(x: float, y: float) -> float:
    return x // y if y else x * math.copysign(math.inf, y)


def ieee_remainder(x: float, y: float) -> float:
    return x % y if y else math.nan


_floor = Op("round_down", round_down, None, kind=first)
_nearest = Op("round_to_even", round_to_even, None, kind=first)
_quotient = Op("quotient", "{0} // {1}", None, None, ieee=ieee_quotient, kind=counted)


def _flat(steps: Tensor, *operands: TensorLike) -> Tensor:
    """`steps`, which has no gradient, as a result whose gradient for each operand is 0."""
    for x in operands:
        steps = select(True, steps, x) if getattr(x, "requires_grad", False) else steps
    return steps


def floor(x: TensorLike) -> Tensor:
    """Each entry of `x` rounded down to a whole number. Floats stay floats. Its gradient is 0.

    >>> import micrograd_pure as mp
    >>> mp.floor([-1.5, 0.5, 2])
    Array([-2.0, 0.0, 2.0])
    """
    x = as_operand(x)
    return _flat(_floor(x), x)


def ceil(x: TensorLike) -> Tensor:
    """Each entry of `x` rounded up to a whole number. Floats stay floats. Its gradient is 0.

    >>> import micrograd_pure as mp
    >>> mp.ceil([-1.5, 0.5, 2])
    Array([-1.0, 1.0, 2.0])
    """
    return neg(floor(neg(x)))


def round(x: TensorLike, *, decimals: int = 0) -> Tensor:
    """Round each entry to the nearest, with a tie going to the even digit. Its gradient is 0.

    Args:
        x: The tensor.
        decimals: How many places to keep after the point. With -1, it rounds to tens.

    >>> import micrograd_pure as mp
    >>> mp.round([0.5, 1.5, 2.5, 2.6])
    Array([0.0, 2.0, 2.0, 3.0])
    >>> mp.round([3.14159], decimals=2)
    Array([3.14])
    """
    x, decimals = as_operand(x), whole_number("decimals", decimals)
    if not decimals:
        return _flat(_nearest(x), x)
    scale = ieee_pow(10.0, abs(decimals))
    if scale == math.inf:
        raise ValueError(f"round: decimals={decimals} is past the range of floats")
    if decimals < 0:
        return round(x / scale) * scale
    is_whole = eq(_floor(x), x)  # as each large float is, whose product would overflow
    return select(is_whole, round(x), round(x * scale) / scale)


def sign(x: TensorLike) -> Tensor:
    """For each entry of `x`: 1 above 0, -1 below it, and 0 at 0 or for a nan. Its gradient is 0.

    >>> import micrograd_pure as mp
    >>> mp.sign([-2.5, 0, 7])
    Array([-1.0, 0.0, 1.0])
    """
    x = as_operand(x)
    signs = sub(lt(0, x), lt(x, 0))
    return _flat(signs * 1.0 if kind_of(x) is float else signs, x)


def floor_divide(x: TensorLike, y: TensorLike) -> Tensor:
    """`x // y`: each entry of `x` divided by that of `y`, and rounded down. Its gradient is 0.

    Ints give ints. Dividing by 0 gives inf, -inf or nan, for ints too.

    >>> import micrograd_pure as mp
    >>> mp.floor_divide([7, -7], 2), mp.arange(4) // 2
    (Array([3.0, -4.0]), Array([0, 0, 1, 1]))
    """
    x, y = as_operand(x), as_operand(y)
    return _flat(_quotient(x, y), x, y)


@elementwise(
    "{0} % {1}",
    lambda g, out, x, y: g,
    lambda g, out, x, y: -g * _quotient(x, y),
    ieee=ieee_remainder,
    kind=counted,
)
def remainder(x: TensorLike, y: TensorLike) -> Tensor:
    """`x % y`: what is left of each entry of `x` after dividing it by that of `y`.

    It is `x - y * (x // y)`, so as in Python it has the sign of `y`. Ints give ints. Where `y` is
    0 it is nan, for ints too.

    >>> import micrograd_pure as mp
    >>> mp.remainder([7, -7], 3), mp.arange(4) % 2
    (Array([1.0, 2.0]), Array([0, 1, 0, 1]))
    """


mark_builtin(_floor, _nearest, _quotient)
