"""The head of a bundle made with `--only`. It is never imported itself."""

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BUILDERS: "dict[str, Any]" = {}
_PARTS: "dict[str, Any]" = {}
_KEPT: "list[str]" = []
_PUBLIC_PARTS = "engine linalg nn nn.functional nn.init nn.utils optim plot special"
#: What a small heap never runs, and so can throw away.
_ROOMY_PARTS = "engine.shortcuts kernels.loops ops.spelling tensors.foreign tensors.numbers"


class _Part:
    """Stands for one module of the package. Its names are among this file's globals."""

    def __init__(self, part: str) -> None:
        self._part, self.__name__ = part, (__name__ + "." + part).rstrip(".")
        self.__path__: "list[str]" = []

    def __getattr__(self, name: str) -> "Any":
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)
        _load(self._part)
        scope, number = globals(), _BUILDERS.get(self._part, [None])[0]
        for key in (
            (f"{name}_{number}", f"__getattr___{number}", name) if number is not None else ()
        ):
            if key in scope:
                return scope[key](name) if key.startswith("__getattr__") else scope[key]
        raise ImportError(_left_out(name))


def _left_out(name: str) -> str:
    return (
        f"If the library has {name}, it was left out of this bundle, which holds only {_KEPT[0]}: "
        "make it again with more names in --only, where Array stands for tensors"
    )


def _load(part: str) -> "Any":
    if part not in _PARTS:
        _PARTS[part] = _Part(part)
    if part in _BUILDERS and _BUILDERS[part][1:]:
        number, build = _BUILDERS[part]
        _BUILDERS[part] = (number,)
        del globals()[f"_part{number}"]  # it runs only once, and its code takes room
        if hasattr(gc, "mem_free"):  # in a fixed heap, this keeps what lasts packed at one end
            gc.collect()
        build()
    return _PARTS[part]


def _start(kept: str, builders: "dict[str, Any]") -> None:
    _KEPT.append(kept)
    _BUILDERS.update(builders)
    for part in _PUBLIC_PARTS.split():
        _PARTS[part] = _Part(part)
        sys.modules[f"{__name__}.{part}"] = _PARTS[part]
    root, runtime = _load(""), _load("_portable.runtime")
    for part in _ROOMY_PARTS.split() if runtime.SMALL_HEAP else ():
        globals().pop(f"_part{_BUILDERS.pop(part, [None])[0]}", None)
    globals().update(__getattr__=lambda name: getattr(root, name), __path__=[])
