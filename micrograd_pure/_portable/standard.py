"""The functions of the standard library that some runtime lacks, with a stand-in for each."""

import math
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


def supply(module: str, name: str, portable: Function) -> Function:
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


add: Function = supply("operator", "add", portable_add)
sub: Function = supply("operator", "sub", portable_sub)
mul: Function = supply("operator", "mul", portable_mul)
truediv: Function = supply("operator", "truediv", portable_truediv)
sumprod: Function = supply("math", "sumprod", portable_sumprod)
fsum: Function = supply("math", "fsum", portable_fsum)
log1p: Function = supply("math", "log1p", portable_log1p)
hypot: Function = supply("math", "hypot", portable_hypot)
is_: Function = native("operator", "is_", portable_is)
clock: Function = native("time", "perf_counter", time.time)
