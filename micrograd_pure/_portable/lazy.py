"""Public names that are imported on first use, so that a small device pays only for what it runs.

A table of *homes* gives, for each module, its public names with spaces between them. A module that
is itself public has no names.
"""

from .hints import Callable
from .loading import load_part
from .runtime import INTROSPECTIVE


def names_in(homes: "dict[str, str]") -> "list[str]":
    return [name for home in homes for name in (homes[home] or home.split(".")[-1]).split()]


def find(homes: "dict[str, str]", name: str) -> object:
    """What `name` stands for, or None."""
    for home, names in homes.items():
        if f" {name} " in f" {names} ":
            return getattr(load_part(home), name)
        if not names and home.split(".")[-1] == name:
            return load_part(home)
    return None


def hand_out(
    part: str, *tables: "dict[str, str]"
) -> "tuple[Callable[[str], object], Callable[[], list[str]]]":
    """The `__getattr__` and the `__dir__` of the package `part`."""

    def names() -> "list[str]":
        return [name for homes in tables for name in names_in(homes)]

    def get(name: str) -> object:
        for homes in tables:
            found = names() if name == "__all__" else find(homes, name)
            if found is not None:
                if INTROSPECTIVE:
                    found = load_part("_portable.explaining").public(found, load_part(part))
                setattr(load_part(part), name, found)
                return found
        return load_part("_portable.explaining").refuse_name(part, name)

    return get, names
