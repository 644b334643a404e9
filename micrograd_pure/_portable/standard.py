"""Every difference between CPython, PyPy, Pyodide and MicroPython, and nothing else."""

import errno
import gc
import math
import os
import random
import sys
import time

from .hints import Any, Function, Iterator
from .loading import load_part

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


def portable_is(x: object, y: object) -> bool:
    return x is y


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
is_ = native("operator", "is_", portable_is)
shuffle = native("random", "shuffle", portable_shuffle)
count = native("itertools", "count", portable_count)
clock = native("time", "perf_counter", time.time)
ordered_dict = __import__("collections").OrderedDict if MICROPYTHON else dict
hash_by_identity: Any = (lambda self: id(self)) if MICROPYTHON else object.__hash__
_thread_id = native("_thread", "get_ident", lambda: 0)


class _PortableContextVar:
    """A variable that each thread, and each task of `asyncio`, sets for itself alone."""

    def __init__(self, name: str, default: Any) -> None:
        self._default = default
        self._values: "dict[Any, Any]" = {}

    def _owner(self) -> Any:
        return _thread_id(), id(getattr(sys.modules.get("asyncio.core"), "cur_task", None))

    def get(self) -> Any:
        return self._values.get(self._owner(), self._default) if self._values else self._default

    def set(self, value: Any) -> None:
        self._values[self._owner()] = value
        if value is self._default:
            del self._values[self._owner()]


class _NoLock:
    def __enter__(self, *ignored: object) -> None:
        pass

    __exit__ = __enter__


ContextVar = native("contextvars", "ContextVar", _PortableContextVar)
Lock = native("_thread", "allocate_lock", _NoLock)


def calling_function(depth: int) -> str:
    """The name of the function `depth` calls above the one that asks, where that can be seen."""
    return sys._getframe(depth + 1).f_code.co_name if hasattr(sys, "_getframe") else ""


def all_or_none(assign: Function) -> None:
    """Run `assign`, which only stores what is computed already. Ctrl-C cannot stop it half way."""
    try:
        assign()
    except BaseException:
        assign()
        raise


def named_like(wrapper: Any, function: Function) -> Any:
    """Give `wrapper` the name and docstring of `function`, where functions have them."""
    if not MICROPYTHON:
        __import__("functools").update_wrapper(wrapper, function, updated=())
    return wrapper


def wrapping(wrapper: Function, function: Function) -> Function:
    """Note that `wrapper` calls `function`, for whoever must follow the call."""
    if not MICROPYTHON:
        wrapper.__dict__["__wrapped__"] = function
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


path_text = native(
    "os", "fsdecode", lambda path: str(path, "utf-8") if type(path) is bytes else path
)


def write_atomically(path: Any, chunks: "list[bytes]") -> None:
    """Replace the file at `path`, so that a failure or a kill leaves the old one whole."""
    name = path_text(path)
    try:
        _replace(name if MICROPYTHON else os.path.realpath(name), chunks, _writable_mode(name))
        return
    except OSError as error:
        cause = error.args[:2]
    raise OSError(*(cause + (name,)))  # the user's path, not the draft's


def _writable_mode(path: str) -> int:
    """The permissions of the file at `path`, or 0 if there is none. A rename would ignore them."""
    try:
        permissions = os.stat(path)[0]
    except OSError:
        return 0
    if permissions & 0o170000 != 0o100000:
        code = errno.EISDIR if permissions & 0o170000 == 0o040000 else errno.EINVAL
        raise OSError(code, "Not a regular file, so it is left alone")
    may_write = native("os", "access", lambda path, how: True)
    if (permissions & 0o777 and not permissions & 0o222) or not may_write(path, 2):
        raise OSError(errno.EACCES, "The file is read-only")
    return permissions


def _replace(target: str, chunks: "list[bytes]", permissions: int) -> None:
    draft = f"{target}.{int.from_bytes(os.urandom(6), 'big'):x}.tmp"
    file = open(draft, "wb")  # noqa: SIM115 (only a draft that was opened needs removing)
    try:
        with file:
            if permissions and not MICROPYTHON:
                os.chmod(draft, permissions)
            for chunk in chunks:
                file.write(chunk)
            file.flush()
            if not MICROPYTHON:
                os.fsync(file.fileno())
        native("os", "replace", os.rename)(draft, target)
    except BaseException:
        os.remove(draft)
        raise


AnomalyError: "type[Exception]" = ArithmeticError if MICROPYTHON else FloatingPointError


class _Deferred:
    def __init__(self, part: str) -> None:
        self._part = part

    def __getattr__(self, name: str) -> Function:
        return lambda *args, **kwargs: getattr(load_part(self._part), name)(*args, **kwargs)


def deferred(part: str) -> Any:
    """A module of the package. MicroPython, short of heap, imports it at the first call into it."""
    return _Deferred(part) if MICROPYTHON else load_part(part)
