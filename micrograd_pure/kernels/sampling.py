"""The kernel that draws classes by their weights, given uniform draws."""

import math

from .._portable.hints import Rows, Shape
from .ieee import ieee_log
from .running import lane_cumsum


def with_replacement(weights: Rows, draws: Rows) -> Rows:
    totals, chosen = lane_cumsum(weights), []
    last = totals.index(totals[-1])
    for draw in draws:  # find the first total past it, by bisection
        low, high = 0, last
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if totals[middle] > draw * totals[-1] else (middle + 1, high)
        chosen.append(float(low))
    return chosen


def without_replacement(weights: Rows, draws: Rows, count: int) -> Rows:
    """A race, in which each class waits for an exponential time whose rate is its weight."""
    waits = [(-ieee_log(u) / w, i) for i, (w, u) in enumerate(zip(weights, draws)) if w]
    if len(waits) < count:
        raise ValueError(
            f"multinomial: cannot draw {count} classes without replacement, "
            f"when only {len(waits)} have any weight"
        )
    return [float(i) for _, i in sorted(waits)[:count]]


def multinomial_rows(weights: Rows, draws: Rows, shape: Shape, drawn: Shape, count: int) -> Rows:
    """With a `count`, there is a draw for each class. With 0, there is one for each sample."""
    if len(shape) > 1:
        return [multinomial_rows(w, u, shape[1:], drawn[1:], count) for w, u in zip(weights, draws)]
    for weight in weights:
        if not 0.0 <= weight < math.inf:
            raise ValueError(f"multinomial: the probability {weight} is negative or not finite")
    top = max(weights)
    if not top:
        raise ValueError("multinomial: the probabilities are all 0")
    weights = [weight / top for weight in weights]
    return without_replacement(weights, draws, count) if count else with_replacement(weights, draws)
