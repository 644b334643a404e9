"""Functions of floats that answer as IEEE 754 does, where Python would raise."""

import math

from .._portable.standard import log1p


def ieee_div(x: float, y: float) -> float:
    return x / y if y else x * math.copysign(math.inf, y)


def ieee_pow(x: float, y: float) -> float:
    try:
        return math.pow(x, y)
    except (OverflowError, ValueError):
        if x < 0.0 and y % 1.0:
            return math.nan
        return math.copysign(math.inf, x) if y % 2.0 == 1.0 else math.inf


def ieee_exp(x: float) -> float:
    try:
        return math.exp(x)
    except (OverflowError, ValueError):
        return math.inf


def ieee_expm1(x: float) -> float:
    return ieee_exp(x) if x > 700.0 else math.expm1(x)


def ieee_log(x: float) -> float:
    return math.log(x) if x > 0.0 else -math.inf if x == 0.0 else math.nan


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


def ieee_cosh(x: float) -> float:
    try:
        return math.cosh(x)
    except (OverflowError, ValueError):
        return math.inf


def ieee_sech2(x: float) -> float:
    return 1.0 / ieee_cosh(x) / ieee_cosh(x)


def logistic(x: float) -> float:
    """1 / (1 + exp(-x)), arranged so that exp never overflows."""
    if x >= 0.0:
        return 1.0 / (1.0 + math.exp(-x))
    small = math.exp(x)
    return small / (1.0 + small)
