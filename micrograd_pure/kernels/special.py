"""More functions that answer as IEEE 754 does. A scalar network needs none of them."""

import math

from .._portable.standard import log1p
from .ieee import ieee_log


def ieee_expm1(x: float) -> float:
    try:
        return math.expm1(x)
    except (OverflowError, ValueError):
        return math.inf


def ieee_log1p(x: float) -> float:
    return float(log1p(x)) if x > -1.0 else ieee_log(1.0 + x)


def ieee_sqrt(x: float) -> float:
    return math.sqrt(x) if x >= 0.0 else math.nan
