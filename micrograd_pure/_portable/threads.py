"""State that threads and tasks must not share, or must take turns at."""

import sys

from .hints import Function
from .standard import native

_thread_id = native("_thread", "get_ident", lambda: 0)


class _PortableContextVar:
    """A variable that each thread, and each task of `asyncio`, sets for itself alone."""

    def __init__(self, name: str, default: object) -> None:
        self._default = default
        self._values: "dict[object, object]" = {}

    def _owner(self) -> object:
        return _thread_id(), id(getattr(sys.modules.get("asyncio.core"), "cur_task", None))

    def get(self) -> object:
        return self._values.get(self._owner(), self._default) if self._values else self._default

    def set(self, value: object) -> None:
        self._values[self._owner()] = value
        if value is self._default:
            del self._values[self._owner()]


class _NoLock:
    def __enter__(self, *ignored: object) -> None:
        pass

    __exit__ = __enter__


ContextVar: Function = native("contextvars", "ContextVar", _PortableContextVar)
Lock: Function = native("_thread", "allocate_lock", _NoLock)


def all_or_none(assign: Function, *arguments: object) -> None:
    """Run `assign`, which only stores what is computed already. Ctrl-C cannot stop it half way."""
    try:
        assign(*arguments)
    except BaseException:
        assign(*arguments)
        raise
