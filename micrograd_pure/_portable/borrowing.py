"""Using a part of the package for a moment, so that a small heap gets its room back."""

import sys

from .hints import Any, Function
from .loading import LOADED, PACKAGE
from .runtime import SMALL_HEAP


def borrowing(work: Function, prefixes: "tuple[str, ...]") -> Any:
    """`work()`. A small heap then forgets the parts that it loaded, if their names start so."""
    if not SMALL_HEAP:
        return work()
    before = _loaded(prefixes)
    try:
        return work()
    finally:
        for name in _loaded(prefixes):
            if name not in before:
                _forget(name)


def _loaded(prefixes: "tuple[str, ...]") -> "list[str]":
    starts = [f"{PACKAGE}.{prefix}" for prefix in prefixes]
    return [name for start in starts for name in sys.modules if name.startswith(start)]


def _forget(name: str) -> None:
    del sys.modules[name]
    LOADED.pop(name[len(PACKAGE) + 1 :], None)
    parent, _, own = name.rpartition(".")
    if parent in sys.modules:
        delattr(sys.modules[parent], own)
