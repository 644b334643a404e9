"""Looking into Python objects."""

from collections import deque

from .hints import Iterable
from .loading import PACKAGE

#: The containers whose contents can be listed.
CONTAINERS = (list, tuple, dict, set, frozenset, deque)


def is_ours(module_name: object) -> bool:
    """Whether a module is part of this package, whatever that is called."""
    return f"{module_name}.".startswith(PACKAGE + ".")


def items_of(container: "Iterable[object]") -> "list[object]":
    """A container's items; for a dict, its keys and then its values."""
    return (
        list(container) + list(container.values())
        if isinstance(container, dict)
        else list(container)
    )


def slots_of(item: object) -> "list[str]":
    """The attributes that `item` keeps outside its `__dict__`."""
    members = [pair for cls in getattr(type(item), "__mro__", ()) for pair in cls.__dict__.items()]
    return [n for n, x in members if type(x).__name__ == "member_descriptor" and n[:2] != "__"]
