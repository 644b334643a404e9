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


def ieee_sin(x: float) -> float:
    return math.sin(x) if math.isfinite(x) else math.nan


def ieee_cos(x: float) -> float:
    return math.cos(x) if math.isfinite(x) else math.nan


def ieee_tan(x: float) -> float:
    return math.tan(x) if math.isfinite(x) else math.nan


def ieee_asin(x: float) -> float:
    return math.asin(x) if abs(x) <= 1.0 else math.nan


def ieee_acos(x: float) -> float:
    return math.acos(x) if abs(x) <= 1.0 else math.nan


def ieee_sinh(x: float) -> float:
    try:
        return math.sinh(x)
    except (OverflowError, ValueError):
        return math.copysign(math.inf, x)
