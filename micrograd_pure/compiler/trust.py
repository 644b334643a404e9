"""What a snapshot takes on trust: what cannot change, and code that only computes or prints."""

import collections
import os
import random
import sys
import types

from .._portable.hints import Any
from .._portable.objects import CONTAINERS, is_ours
from ..codegen.symbol import Symbol
from ..ops.primitive import Primitive
from ..tensors.array import Array
from ..tensors.numbers import Scalar

ATOMS = {float, int, bool, complex, str, bytes, range, slice, object, Array, Symbol}
ATOMS |= {type(None), type(...), type(NotImplemented), types.MemberDescriptorType}
_C_METHODS = tuple({type(str.join), type(object.__init__)} - {types.FunctionType})  # not on PyPy
_PURE_MODULES = {"builtins", "math", "cmath", "operator", "itertools", "functools", "collections"}
_PURE_MODULES |= {"abc", "argparse", "bisect", "heapq", "enum", "types", "typing", "numpy"}
_PURE_MODULES |= {"logging", "warnings"}
_IMPURE = {"open", "input", "eval", "exec", "compile", "globals", "locals", "id", "__import__"}
_IMPURE |= {"breakpoint", "memmap", "fromfile", "genfromtxt", "loadtxt", "load", "save", "savez"}
_IMPURE |= {"savetxt", "savez_compressed", "_lru_cache_wrapper"}
#: The classes written in C whose instances can be looked into.
_TRANSPARENT: "tuple[type, ...]" = CONTAINERS + (
    object,
    type,
    float,
    int,
    str,
    types.SimpleNamespace,
)
_TRANSPARENT += (collections.OrderedDict, collections.defaultdict)
_HEAP_TYPE = 1 << 9


def is_pure(home: object, name: str = "") -> bool:
    """Whether the function or class `name` of the module `home` is a standard and harmless one."""
    path = str(home).lstrip("_").split(".")
    return path[0] in _PURE_MODULES and "random" not in path and name not in _IMPURE


def is_inert(item: Any) -> bool:
    """Whether nothing that `item` is or does needs watching."""
    kind = type(item)
    if kind in ATOMS or isinstance(item, (Scalar, _C_METHODS, types.GetSetDescriptorType)):
        return True
    if isinstance(item, Primitive):
        return item.builtin
    if isinstance(item, type) or (kind is types.BuiltinFunctionType and not is_method(item)):
        return is_pure(item.__module__, item.__name__)
    if kind.__module__ == "numpy" and callable(item):
        return is_pure(getattr(item, "__module__", "numpy"), getattr(item, "__name__", ""))
    return kind.__module__ in ("typing", "logging") or kind.__name__ == "_tuplegetter"


def is_installed(home: object) -> bool:
    """Whether the module of this name came with Python or from an installer, and is not trusted."""
    if home not in sys.modules or is_ours(home) or is_pure(home):
        return False
    path = str(getattr(sys.modules[str(home)], "__file__", ""))
    is_standard = (
        path.startswith(os.path.dirname(os.__file__) + os.sep) or home in sys.builtin_module_names
    )
    return home != "__main__" and (is_standard or "-packages" in path)


def has_unread_methods(cls: type) -> bool:
    """Whether a class has trusted methods, whose names a snapshot therefore does not see."""
    is_marker = cls in _TRANSPARENT or cls.__module__ in ("abc", "typing", "builtins")
    return not is_marker and (is_ours(cls.__module__) or is_pure(cls.__module__))


def is_understood(cls: type) -> bool:
    return (
        cls in _TRANSPARENT
        or cls.__module__ in ("abc", "typing", "enum")
        or (cls.__module__ == "builtins" and issubclass(cls, BaseException))
    )


def is_written_in_c(cls: type) -> bool:
    own = [x for x in vars(cls).values() if isinstance(x, _C_METHODS)]
    return (
        any(getattr(x, "__objclass__", None) is cls for x in own) or not cls.__flags__ & _HEAP_TYPE
    )


def is_method(function: Any) -> bool:
    return not isinstance(getattr(function, "__self__", None), (types.ModuleType, type(None)))


def is_buffer(item: Any) -> bool:
    try:
        with memoryview(item) as view:
            return view.c_contiguous and view.format != "O"
    except (TypeError, ValueError):
        return False


def builtin_name(item: object) -> str:
    """The name of a function such as `getattr`, under whatever name the code found it."""
    return item.__name__ if isinstance(item, (type, types.BuiltinFunctionType)) else ""


def describe(item: object) -> str:
    if isinstance(item, types.ModuleType):
        return f"the module {item.__name__}"
    name = getattr(item, "__name__", None)
    return f"{name}()" if callable(item) and name else f"a {type(item).__name__}"


def moves_on(item: object) -> bool:
    """Whether an opaque thing is known to answer differently each time, as an iterator does.

    The generator behind `random` is not listed, because a trace sees if it was used.
    """
    if item is random or isinstance(item, type) or item is vars(random)["_inst"]:
        return False
    home = getattr(item, "__name__" if isinstance(item, types.ModuleType) else "__module__", "")
    if isinstance(item, types.FunctionType) and home == "random":
        return False
    path = str(home).lstrip("_").split(".")
    return hasattr(type(item), "__next__") or bool({"random", "time", "datetime", "io"} & set(path))
