"""Every difference between CPython, PyPy, Pyodide and MicroPython, and nothing else."""

import gc
import math
import os
import random
import sys
import time

from ._loading import load_part
from ._types import Any, Function, Iterator

MICROPYTHON = sys.implementation.name == "micropython"
WEBASSEMBLY = sys.platform == "emscripten"


def most_locals(portable: bool, has_loops: bool) -> int:
    """How many local variables a generated function may have: here, or on every runtime."""
    if not (portable or MICROPYTHON or WEBASSEMBLY):
        return 20000
    return 240 if has_loops else 900  # MicroPython crashes if a loop reads a local past the 255th


def tidying(function: Function) -> Function:
    """`function`; but on a small MicroPython heap, every 8th call first collects garbage.

    That collector never moves anything. Left alone until the heap is full, it leaves a graph
    strewn all over it, with no gap long enough for the backward sweep's table.
    """
    if not MICROPYTHON or gc.mem_free() + gc.mem_alloc() > 500_000:  # type: ignore[attr-defined]
        return function
    calls = [0]

    def tidy(argument: Any) -> Any:
        calls[0] = (calls[0] + 1) % 8
        if not calls[0]:
            gc.collect()
        return function(argument)

    return tidy


def free_without_recursion(cls: Any, link: str) -> None:
    """In WebAssembly, freeing a long chain of objects overflows the stack: so unlink them first."""
    orphans: "list[Any]" = []

    def unlink(self: Any) -> None:
        outermost = not orphans
        orphans.extend([None] * outermost + [getattr(self, link, ())])
        setattr(self, link, ())
        while outermost and orphans:  # the None marks this loop as running until its last turn
            orphans.pop()

    if WEBASSEMBLY:
        cls.__del__ = unlink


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


def portable_add(x: Any, y: Any) -> Any:
    return x + y


def portable_sub(x: Any, y: Any) -> Any:
    return x - y


def portable_mul(x: Any, y: Any) -> Any:
    return x * y


def portable_truediv(x: Any, y: Any) -> Any:
    return x / y


def portable_sumprod(xs: Any, ys: Any) -> Any:
    return sum(map(mul, xs, ys), 0.0)


def portable_fsum(xs: Any) -> Any:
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


def portable_shuffle(items: "list[Any]") -> None:
    for i in range(len(items) - 1, 0, -1):
        j = random.randrange(i + 1)
        items[i], items[j] = items[j], items[i]


def portable_count(start: int, step: int) -> "Iterator[int]":
    return map(tidying(lambda i: start + i * step), range(sys.maxsize))


add = _supply("operator", "add", portable_add)
sub = _supply("operator", "sub", portable_sub)
mul = _supply("operator", "mul", portable_mul)
truediv = _supply("operator", "truediv", portable_truediv)
sumprod = _supply("math", "sumprod", portable_sumprod)
fsum = _supply("math", "fsum", portable_fsum)
log1p = _supply("math", "log1p", portable_log1p)
hypot = _supply("math", "hypot", portable_hypot)
gauss = _supply("random", "gauss", portable_gauss)
shuffle = native("random", "shuffle", portable_shuffle)
count = native("itertools", "count", portable_count)
clock = native("time", "perf_counter", time.time)
ordered_dict = __import__("collections").OrderedDict if MICROPYTHON else dict
hash_by_identity: Any = (lambda self: id(self)) if MICROPYTHON else object.__hash__
_thread_id = native("_thread", "get_ident", lambda: 0)


def per_thread(default: Any) -> Any:
    """An object whose attribute `current` starts as `default` in each thread."""
    if not MICROPYTHON:
        return type("PerThread", (__import__("_thread")._local,), {"current": default})()
    values: "dict[int, Any]" = {}
    current = property(
        lambda self: values.get(_thread_id(), default),
        lambda self, value: values.update({_thread_id(): value}),
    )
    return type("PerThread", (), {"current": current})()


def named_like(wrapper: Any, function: Function) -> Any:
    """Give `wrapper` the name and docstring of `function`, where functions have them."""
    if not MICROPYTHON:
        __import__("functools").update_wrapper(wrapper, function, updated=())
    return wrapper


def name_methods(cls: Any) -> None:
    """Give the methods that a factory made their own names, for `help`, tracebacks and pickle."""
    for name, method in [] if MICROPYTHON else cls.__dict__.items():
        if type(method) is type(name_methods) and method.__name__ in ("<lambda>", "method"):
            method.__name__, method.__qualname__ = name, f"{cls.__name__}.{name}"


def is_terminal(stream: Any) -> bool:
    return hasattr(stream, "isatty") and bool(stream.isatty())


def random_state_restorer() -> Function:
    """A function that puts `random` back as it is now, or reseeds it where that cannot be."""
    if MICROPYTHON:
        seed = random.getrandbits(30)
        return lambda: random.seed(seed)
    state = random.getstate()
    return lambda: random.setstate(state)


def write_atomically(path: Any, chunks: "list[bytes]") -> None:
    """Replace the file at `path`, so that a failure or a kill leaves the old one whole."""
    target = str(path) if MICROPYTHON else os.path.realpath(path)
    draft = f"{target}.{int.from_bytes(os.urandom(6), 'big'):x}.tmp"
    file = open(draft, "wb")  # noqa: SIM115 (only a draft that was opened needs removing)
    try:
        with file:
            if not MICROPYTHON and os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)
            for chunk in chunks:
                file.write(chunk)
            file.flush()
            if not MICROPYTHON:
                os.fsync(file.fileno())
        native("os", "replace", os.rename)(draft, target)
    except BaseException:
        os.remove(draft)
        raise


def captured_names(function: Any) -> "list[tuple[str, Function]]":
    """Each outer name that `function` reads, with a function that reads it again.

    MicroPython does not show what a function captures, so there the list is empty.
    """
    code = getattr(function, "__code__", None)
    if MICROPYTHON or code is None:
        return []
    import dis
    from functools import partial

    cells = zip(code.co_freevars, function.__closure__ or ())
    readers: Any = {name: partial(getattr, cell, "cell_contents") for name, cell in cells}
    blocks = [code]
    for block in blocks:
        blocks += [inner for inner in block.co_consts if isinstance(inner, type(code))]
        for step in dis.get_instructions(block):
            if step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
                readers[step.argval] = partial(function.__globals__.get, step.argval)
    return [(name, read) for name, read in readers.items() if _is_bound(read)]


def _is_bound(read: Function) -> bool:
    try:
        read()
    except ValueError:  # an empty closure cell
        return False
    return True


AnomalyError: "type[Exception]" = ArithmeticError if MICROPYTHON else FloatingPointError


class _Deferred:
    def __init__(self, part: str) -> None:
        self._part = part

    def __getattr__(self, name: str) -> Function:
        return lambda *args, **kwargs: getattr(load_part(self._part), name)(*args, **kwargs)


def deferred(part: str) -> Any:
    """A module of the package. MicroPython, short of heap, imports it at the first call into it."""
    return _Deferred(part) if MICROPYTHON else load_part(part)
