"""Functions of floats that answer as IEEE 754 does, where Python would raise."""

import math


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


def ieee_log(x: float) -> float:
    return math.log(x) if x > 0.0 else -math.inf if x == 0.0 else math.nan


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
