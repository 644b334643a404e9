"""Find a step that meets the strong Wolfe conditions: low enough, and flat enough.

This is algorithms 3.5 and 3.6 of Nocedal and Wright, *Numerical Optimization*, with the constants
and safeguards that PyTorch uses, so that both take the same steps.
"""

import math

from .._portable.hints import Callable, Tensor

_DECREASE, _CURVATURE, _NARROWEST = 1e-4, 0.9, 1e-9


class Probe:
    """The loss at step `t` along a line, its whole gradient, and its slope along the line."""

    def __init__(self, t: float, loss: float, gradient: Tensor, slope: float) -> None:
        self.t, self.loss, self.gradient, self.slope = t, loss, gradient, slope


def _cubic_minimum(a: Probe, b: Probe, low: float, high: float) -> float:
    """The lowest point, within bounds, of the cubic with the losses and slopes of both probes."""
    a, b = (a, b) if a.t <= b.t else (b, a)
    try:
        d1 = a.slope + b.slope - 3 * (a.loss - b.loss) / (a.t - b.t)
        d2 = math.sqrt(d1 * d1 - a.slope * b.slope)
        t = b.t - (b.t - a.t) * ((b.slope + d2 - d1) / (b.slope - a.slope + 2 * d2))
    except (ZeroDivisionError, ValueError):
        t = math.nan
    return (low + high) / 2 if math.isnan(t) else min(max(t, low), high)


def strong_wolfe(
    probe: "Callable[[float], Probe]", start: Probe, t: float, reach: float, tries: int
) -> Probe:
    """Search from step `t`, calling `probe(t)`. `reach` is the direction's largest entry."""

    def too_high(p: Probe) -> bool:
        return not p.loss <= start.loss + _DECREASE * p.t * start.slope

    def flat(p: Probe) -> bool:
        return abs(p.slope) <= -_CURVATURE * start.slope

    last, new, used = start, probe(t), 0
    while used < tries:  # stride out until two probes enclose a good step
        if too_high(new) or (used > 1 and new.loss >= last.loss):
            break
        if flat(new):
            return new
        if new.slope >= 0:
            break
        t = _cubic_minimum(last, new, new.t + 0.01 * (new.t - last.t), 10 * new.t)
        last, new, used = new, probe(t), used + 1
    else:
        last = start
    best, other = (new, last) if new.loss < last.loss else (last, new)
    stalled = False
    while used < tries and abs(best.t - other.t) * reach >= _NARROWEST:  # then close in on it
        t, stalled = _inner_step(best, other, stalled)
        new, used = probe(t), used + 1
        if too_high(new) or new.loss >= best.loss:
            best, other = (new, best) if new.loss < best.loss else (best, new)
        elif flat(new):
            return new
        else:
            best, other = new, best if new.slope * (other.t - best.t) >= 0 else other
    return best


def _inner_step(a: Probe, b: Probe, stalled: bool) -> "tuple[float, bool]":
    """The next step between two probes, and whether it hugs an end. None hugs twice in a row."""
    low, high = min(a.t, b.t), max(a.t, b.t)
    t, margin = _cubic_minimum(a, b, low, high), 0.1 * (high - low)
    hugs = min(high - t, t - low) < margin
    if hugs and (stalled or t in (low, high)):
        return (high - margin if high - t < t - low else low + margin), False
    return t, hugs
