"""One axis of a plot: its range, its ticks, and where a number falls on it."""

import math

from .._portable.hints import Iterable
from .._portable.precision import EPSILON
from ..drawing.text import printable

_SLACK: float = EPSILON**0.6  # for rounding, as a share of a step


class Axis:
    """An axis that holds `numbers`. Those that it cannot show, such as nan, are left out.

    It widens to round numbers, unless it is `exact`. With `whole`, its ticks are whole numbers.
    """

    def __init__(
        self,
        numbers: "Iterable[float]",
        label: str,
        log: bool = False,
        exact: bool = False,
        whole: bool = False,
    ) -> None:
        self.label, self.log, self.exact = one_line(label), log, exact
        shown = [x for x in numbers if (0 if log else -math.inf) < x < math.inf] or [1.0]
        low, high = self._scaled(min(shown)), self._scaled(max(shown))
        if high - low <= 4500 * EPSILON * max(abs(low), abs(high), 1e-290):  # a single number
            spare = 0.25 if log else min(abs(low) / 10, 1e306) if abs(low) > 1e-290 else 0.25
            low, high = low - spare, high + spare
        step = _round_step((high - low) * 0.8)
        step = max(step, 1.0) if whole or log else step
        grain = step / 4 if log else step / 8  # it ends on a tick, or halfway between two
        first, last = math.floor(low / grain + _SLACK), math.ceil(high / grain - _SLACK)
        self._low, self._high = (low, high) if exact else (first * grain, last * grain)
        marks = [k * grain for k in range(first, last + 1) if log or k % 2 == 0]
        if log and last - first <= 2 and step == 1:  # there is room for the twos and the fives
            marks = [x + math.log10(k) / 4 for x in marks for k in (1, 2, 5)]
        self.ticks = [
            (self._place(x), self._spell(4 * x, step)) for x in marks if math.isfinite(4 * x)
        ]
        self.ticks = [tick for tick in self.ticks if -_SLACK <= tick[0] <= 1 + _SLACK]

    def _scaled(self, x: float) -> float:
        """A quarter of `x` or of its logarithm: then no difference or rounding can overflow."""
        return (math.log10(x) if self.log else x) / 4

    def _place(self, scaled: float) -> float:
        return (scaled - self._low) / (self._high - self._low)

    def place(self, x: float) -> float:
        """From 0 at the low end to 1 at the high end; nan for a number that has no place."""
        is_shown = (0 if self.log else -math.inf) < x < math.inf
        return self._place(self._scaled(x)) if is_shown else math.nan

    def at(self, place: float) -> float:
        return 4 * (self._low + place * (self._high - self._low))

    def _spell(self, x: float, step: float) -> str:
        if self.log:
            power = math.floor(x + _SLACK)
            return f"{10**x:g}" if -4 < x < 5 else f"{10 ** (x - power):.0f}e{power}"
        size = max(abs(self._low), abs(self._high))
        digits = min(max(math.ceil(math.log10(size / step * 4 + 1)) + 1, 5), 15)
        return ("{:." + str(digits) + "g}").format(x + 0.0).replace("e+0", "e").replace("e+", "e")


def _round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`."""
    unit = 10.0 ** math.floor(math.log10(least))
    return [unit * k for k in (1, 2, 5, 10) if unit * k >= least * (1 - _SLACK)][0]


def one_line(text: object) -> str:
    return " ".join(printable(str(text)).split())
