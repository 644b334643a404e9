"""The circular functions and sinh, as IEEE 754 answers for them."""

import math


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
