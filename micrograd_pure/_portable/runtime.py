"""What differs between CPython, PyPy, Pyodide and MicroPython, beyond missing functions."""

import gc
import sys

from .hints import Any, Callable, Function, Item
from .loading import PACKAGE, load_part
from .standard import native


def has_small_heap() -> bool:
    return hasattr(gc, "mem_free") and gc.mem_free() + gc.mem_alloc() < 500_000  # type: ignore[attr-defined]


#: Functions here have attributes, code can be looked into, and numbers can be subclassed.
INTROSPECTIVE: bool = hasattr(native, "__dict__")
#: The heap has a fixed size, so what only saves time or gives advice is not worth its bytes.
FIXED_HEAP: bool = hasattr(gc, "mem_free")
SMALL_HEAP = has_small_heap()
WEBASSEMBLY = sys.platform == "emscripten"  # its short stack cannot be probed without a crash

AnomalyError: Any = native("builtins", "FloatingPointError", ArithmeticError)
_KEEPS_ORDER = list(dict.fromkeys([3, 1, 2, 0])) == [3, 1, 2, 0]
ordered_dict = dict if _KEEPS_ORDER else __import__("collections").OrderedDict
hash_by_identity: Any = object.__hash__ if INTROSPECTIVE else lambda self: id(self)
count: Function = native("itertools", "count", lambda: map(tidying(int), range(sys.maxsize)))


def most_locals(portable: bool, has_loops: bool) -> int:
    """How many local variables a generated function may have: here, or on every runtime."""
    if not (portable or WEBASSEMBLY):
        return 20000
    return 240 if has_loops else 900  # MicroPython crashes if a loop reads a local past the 255th


_collect_below = [500_000]  # free bytes


def tidy() -> None:
    """Collect garbage once it has taken a tenth of the room that the last collection left.

    MicroPython's collector never moves anything. Left alone until the heap is full, it leaves what
    survives strewn all over it, with no gap long enough for a tensor or a table.
    """
    free = gc.mem_free  # type: ignore[attr-defined]
    if free() < _collect_below[0]:
        gc.collect()
        _collect_below[0] = free() * 9 // 10


def tidying(function: Function) -> Function:
    """`function`; but in a small heap, it first calls `tidy`."""

    def tidied(argument: object) -> object:
        tidy()
        return function(argument)

    return tidied if SMALL_HEAP else function


def free_without_recursion(cls: type, link: str) -> None:
    """In WebAssembly, freeing a long chain of objects overflows the stack: so unlink them first."""
    orphans: "list[object]" = []

    def unlink(self: object) -> None:
        outermost = not orphans
        orphans.extend([None] * outermost + [getattr(self, link, ())])
        setattr(self, link, ())
        while outermost and orphans:  # the None marks this loop as running until its last turn
            orphans.pop()

    if WEBASSEMBLY:
        cls.__del__ = unlink  # type: ignore[attr-defined]


def calling_function(depth: int) -> str:
    """The name of the function `depth` calls above the one that asks, where that can be seen."""
    try:
        return sys._getframe(depth + 1).f_code.co_name
    except (AttributeError, ValueError):
        return ""


def named_like(wrapper: Any, function: object, method_of: str = "") -> Any:
    """Give `wrapper` the name, docstring and signature of `function`, where functions have them."""
    if INTROSPECTIVE:
        for detail in ("__module__", "__name__", "__qualname__", "__doc__"):
            if hasattr(function, detail):
                setattr(wrapper, detail, getattr(function, detail))
        if method_of:  # a public class, under which `pickle` finds it
            wrapper.__module__ = PACKAGE
            wrapper.__qualname__ = f"{method_of}.{wrapper.__name__}"
    return wrapping(wrapper, function)


def wrapping(wrapper: Item, function: object) -> Item:
    """Note that `wrapper` calls `function`, for whoever must follow the call."""
    if INTROSPECTIVE:
        wrapper.__wrapped__ = function  # type: ignore[attr-defined]
    return wrapper


class _LateMethod:
    def __init__(self, cls: type, name: str, load: "Callable[[str], Function]") -> None:
        self.cls, self.name, self.load = cls, name, load

    def __get__(self, instance: object, owner: type) -> object:
        setattr(self.cls, self.name, self.load(self.name))
        return self.cls.__dict__[self.name].__get__(instance, owner)


def add_late_methods(cls: Any, names: "Callable[[], list[str]]", load: Function) -> None:
    """Give `cls` the method `load(name)` for each name, but put off loading it until it is used."""

    def find(self: object, name: str) -> object:
        method = load(name)
        if method is None:
            message = f"{type(self).__name__} has no attribute {name!r}"
            if name[0] != "_":
                message = load_part("_portable.explaining").with_advice(message, "x." + name)
            raise AttributeError(message)
        setattr(cls, name, method)
        return getattr(self, name)

    if FIXED_HEAP:  # this takes less heap, but on CPython it would slow every other attribute
        cls.__getattr__ = find
    for name in names() if INTROSPECTIVE else ():
        setattr(cls, name, _LateMethod(cls, name, load))
