"""What a Module holds, and under which dotted names."""

from .._portable.hints import Any, Iterator
from .._portable.runtime import tidying
from ..engine.value import Value

PLAIN = {float, int, str, bool, type(None)}
_SPARE_NAMES = 50_000
_next_of = tidying(list.pop)


class Holder:
    """The notes that a Module keeps on its own attributes."""

    _assigned: "tuple[str, ...]" = ()  # kept because MicroPython's attributes have no order
    _buffers: "tuple[str, ...]" = ()
    _parameter_places: Any = ()  # where it has held a parameter, such as "weight" or "w.0"
    _first_call: "int | None" = None  # a serial number


class Member:
    """An `item` under its dotted `name`. The Member `holder` holds it, at `key`."""

    def __init__(self, item: Any, holder: "Member | None" = None, key: Any = "") -> None:
        self.item, self.holder, self.key = item, holder, key
        self.name: str = f"{holder.name}.{key}" if holder and holder.name else str(key)
        self.is_buffer = bool(holder and key in getattr(holder.item, "_buffers", ()))

    def holders(self) -> "Iterator[Member]":
        member = self.holder
        while member:
            yield member
            member = member.holder


def module_behind(item: Any) -> Any:
    """The Module that `item` is, or that a decorator such as `jit` has wrapped in it; or None."""
    while not isinstance(item, Holder):
        if not (callable(item) and hasattr(item, "__wrapped__")):
            return None
        item = getattr(item.__wrapped__, "__self__", item.__wrapped__)
    return item


def attributes_of(module: Holder) -> "list[tuple[str, Any]]":
    """What was assigned to `module` and not deleted since, in order."""
    return [(name, getattr(module, name)) for name in module._assigned if hasattr(module, name)]


def contents(item: Any) -> "list[tuple[Any, Any]]":
    """The keys and items of something that holds them in a known order, but for plain data."""
    if isinstance(item, Holder):
        pairs: Any = attributes_of(item)
    elif isinstance(item, dict):
        pairs = [(key, item[key]) for key in sorted(item, key=str)]
    else:
        pairs = enumerate(item) if isinstance(item, (list, tuple)) else ()
    return [(key, held) for key, held in pairs if type(held) not in PLAIN]


def walk(
    root: Member, opened: Any = (), every_path: bool = False, deep: bool = True
) -> "Iterator[Member]":
    """All that `root` holds, depth first. It enters each holder once, or once for each path.

    A wrapper counts as the Module behind it if that Module's id is in `opened`. Unless the walk
    is `deep`, it enters no Module but the root.
    """
    pending, seen = [root], set()
    while pending:
        member = _next_of(pending)
        if opened and id(module_behind(member.item)) in opened:
            member.item = module_behind(member.item)
        item = member.item
        if id(item) in seen and not isinstance(item, Value):  # noqa: SIM102
            if not every_path or any(item is outer.item for outer in member.holders()):
                continue
        seen.add(id(item))
        yield member
        if deep or member.holder is None or not isinstance(item, Holder):
            pending += [Member(held, member, key) for key, held in reversed(contents(item))]


def members_of(module: Holder, every_path: bool = False) -> "list[Member]":
    """All that `module` holds. A wrapped Module is listed only if nothing else leads to it.

    With `every_path`, what is shared is listed under each of its names, unless those are far too
    many, as among Modules that all refer to one another.
    """
    opened: "set[int]" = set()
    while True:
        found = list(walk(Member(module), opened))
        wrapped = {id(module_behind(member.item)) for member in found}
        missed = wrapped - {id(member.item) for member in found} - {id(None)}
        if not missed:
            break
        opened |= missed
    if not every_path:
        return found
    limit = 100 * len(found) + _SPARE_NAMES
    named = [member for _, member in zip(range(limit), walk(Member(module), opened, True))]
    return named if len(named) < limit else found


def member_at(module: Holder, name: str) -> Any:
    """What a dotted name leads to, or None."""
    item: Any = module
    for part in name.split("."):
        item = {str(key): held for key, held in contents(item)}.get(part)
    return item


def each_once(members: "list[Member]") -> "list[Member]":
    first = {id(member.item): i for i, member in reversed(list(enumerate(members)))}
    return [members[i] for i in sorted(first.values())]
