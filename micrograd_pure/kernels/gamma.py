"""The logarithm of the gamma function, and all its derivatives."""

import math

from .ieee import ieee_div, ieee_pow

BERNOULLI = (1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6)  # B2, B4, B6, ...


def ieee_lgamma(x: float) -> float:
    try:
        return math.lgamma(x)
    except (OverflowError, ValueError):  # at a pole, or for a huge x
        return math.inf


def polygamma_of(n: float, x: float) -> float:
    """The `n`th derivative of the digamma function, which is the derivative of `lgamma`."""
    if not x > -math.inf:
        return math.nan
    if x <= 0.0 and x % 1.0 == 0.0:  # a pole, whose two sides agree only for an odd n
        return math.inf if n % 2.0 else ieee_div(-1.0, x) if x == 0.0 else math.nan
    if x < 0.0:  # the reflection formula
        mirrored = math.pow(-1.0, n) * polygamma_of(n, 1.0 - x)
        return mirrored - math.pow(math.pi, n + 1.0) * cot_slope(n, x)
    factorial, total = math.gamma(n + 1.0), 0.0
    while x < 15.0 + 2.0 * n:  # move to where the asymptotic series is accurate
        total += factorial * ieee_pow(x, -n - 1.0)
        x += 1.0
    term = factorial * ieee_pow(x, -n - 1.0)
    total += term / 2.0
    term *= (n + 1.0) / (2.0 * x)
    for k, bernoulli in enumerate(BERNOULLI, 1):
        total += bernoulli * term
        term *= (2 * k + n) * (2 * k + n + 1.0) / ((2 * k + 1) * (2 * k + 2) * x * x)
    total += factorial / n * ieee_pow(x, -n) if n else -math.log(x)
    return total if n % 2.0 else -total


def cot_slope(n: float, x: float) -> float:
    """The `n`th derivative of the cotangent at `pi * x`. It is a polynomial in that cotangent."""
    x -= round(x)
    if abs(x) < 0.25:
        cot = ieee_div(1.0, math.tan(math.pi * x))
    else:  # this form is exactly 0 at one half
        cot = math.tan(math.pi * (math.copysign(0.5, x) - x))
    coefficients = [0.0, 1.0]
    for _ in range(int(n)):  # the derivative of cot is -(1 + cot ** 2)
        slopes = [k * c for k, c in enumerate(coefficients)][1:]
        coefficients = [-a - b for a, b in zip(slopes + [0.0, 0.0], [0.0, 0.0] + slopes)]
    total = coefficients.pop()
    while coefficients:
        total = total * cot + coefficients.pop()
    return total
