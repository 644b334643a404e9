"""Functions that go up in steps, and the remainder. This module defines its own `round`."""

# mypy: disable-error-code="empty-body"

import math

from .._portable.hints import Tensor, TensorLike
from ..kernels.shapes import whole_number
from .arithmetic import neg, sub
from .elementwise import Op, elementwise
from .kinds import counted, first, kind_of
from .logic import lt, select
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
    """Each entry of `x` rounded down. Its gradient is 0."""
    x = as_operand(x)
    return _flat(_floor(x), x)


def ceil(x: TensorLike) -> Tensor:
    """Each entry of `x` rounded up. Its gradient is 0."""
    return neg(floor(neg(x)))


def round(x: TensorLike, *, decimals: int = 0) -> Tensor:
    """Each entry rounded to `decimals` places. A tie goes to the even digit."""
    x, decimals = as_operand(x), whole_number("decimals", decimals)
    if not decimals:
        return _flat(_nearest(x), x)
    scale = 10.0 ** abs(decimals)
    return round(x * scale) / scale if decimals > 0 else round(x / scale) * scale


def sign(x: TensorLike) -> Tensor:
    """1 above 0, -1 below it, and 0 at 0 and for a nan. Its gradient is 0."""
    x = as_operand(x)
    signs = sub(lt(0, x), lt(x, 0))
    return _flat(signs * 1.0 if kind_of(x) is float else signs, x)


def floor_divide(x: TensorLike, y: TensorLike) -> Tensor:
    """`x // y`: the quotient, rounded down. Its gradient is 0."""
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
    """`x % y`, which is `x - y * floor(x / y)`. As in Python, it has the sign of `y`."""


mark_builtin(_floor, _nearest, _quotient)
