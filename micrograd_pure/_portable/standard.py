"""The functions of the standard library that some runtime lacks, with a stand-in for each."""

import math
import random
import time

from .hints import Function, Iterable


def native(module: str, name: str, portable: Function) -> Function:
    """The standard library's function where the runtime has it, else the portable one."""
    try:
        return getattr(__import__(module), name, portable)
    except ImportError:
        return portable


#: For each function that some runtime lacks: its home module and its stand-in.
#: `export` reads this to give an exported model the same fallbacks.
STAND_INS: "dict[str, tuple[str, Function]]" = {}


def _supply(module: str, name: str, portable: Function) -> Function:
    STAND_INS[name] = (module, portable)
    return native(module, name, portable)


def portable_add(x: float, y: float) -> float:
    return x + y


def portable_sub(x: float, y: float) -> float:
    return x - y


def portable_mul(x: float, y: float) -> float:
    return x * y


def portable_truediv(x: float, y: float) -> float:
    return x / y


def portable_is(x: object, y: object) -> bool:
    return x is y


def portable_sumprod(xs: "Iterable[float]", ys: "Iterable[float]") -> float:
    total: float = sum(map(mul, xs, ys), 0.0)
    return total


def portable_fsum(xs: "Iterable[float]") -> float:
    return sum(xs, 0.0)


def portable_log1p(x: float) -> float:
    rounded = 1.0 + x
    if rounded == 1.0 or x == math.inf:
        return x
    return math.log(rounded) * (x / (rounded - 1.0))  # the ratio undoes the rounding of 1 + x


def portable_hypot(*xs: float) -> float:
    scale = max([abs(x) for x in xs] + [0.0])
    if scale in (0.0, math.inf):
        return sum([abs(x) for x in xs], 0.0)
    return scale * math.sqrt(sum([(x / scale) * (x / scale) for x in xs]))


def portable_gauss(mean: float, deviation: float) -> float:
    radius = math.sqrt(-2.0 * math.log(1.0 - random.random()))  # Box and Muller's transform
    return mean + deviation * radius * math.cos(2.0 * math.pi * random.random())


def portable_shuffle(items: "list[object]") -> None:
    for i in range(len(items) - 1, 0, -1):
        j = random.randrange(i + 1)
        items[i], items[j] = items[j], items[i]


add: Function = _supply("operator", "add", portable_add)
sub: Function = _supply("operator", "sub", portable_sub)
mul: Function = _supply("operator", "mul", portable_mul)
truediv: Function = _supply("operator", "truediv", portable_truediv)
sumprod: Function = _supply("math", "sumprod", portable_sumprod)
fsum: Function = _supply("math", "fsum", portable_fsum)
log1p: Function = _supply("math", "log1p", portable_log1p)
hypot: Function = _supply("math", "hypot", portable_hypot)
gauss: Function = _supply("random", "gauss", portable_gauss)
is_: Function = native("operator", "is_", portable_is)
shuffle: Function = native("random", "shuffle", portable_shuffle)
clock: Function = native("time", "perf_counter", time.time)
