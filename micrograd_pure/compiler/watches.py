"""Watches: each remembers one piece of Python state, tells if it has changed, and can undo that.

`quick_test` is a watch's shortcut, as source text. Where that is true, `holds()` is true too.
"""

from keyword import iskeyword
from operator import is_

from .._portable.hints import Any, Function
from .._portable.objects import items_of

MISSING = object()
_UNROLLED = 64  # items


def same(a: object, b: object) -> bool:
    """Identity, or equal plain data. `==` would not do: it confuses 1, 1.0, True and Value(1)."""
    return a is b or (type(a) is type(b) in (float, int, str, bytes) and repr(a) == repr(b))


class Watch:
    #: What is watched, for messages; and what was seen there.
    place: str
    seen: Any

    def holds(self) -> bool:
        raise NotImplementedError

    def restore(self) -> None:
        raise NotImplementedError

    def quick_test(self, refer: Function) -> str:
        return "False"


class Attribute(Watch):
    """One attribute, such as a slot or the contents of a closure's cell."""

    def __init__(self, owner: object, name: str, place: str = "") -> None:
        self.owner, self.name, self.place = owner, name, place or name
        self.seen = self._read()

    def _read(self) -> object:
        try:
            return getattr(self.owner, self.name)
        except (AttributeError, ValueError):
            return MISSING

    def holds(self) -> bool:
        return same(self._read(), self.seen)

    def restore(self) -> None:
        if self.seen is MISSING:
            delattr(self.owner, self.name)
        else:
            setattr(self.owner, self.name, self.seen)

    def quick_test(self, refer: Function) -> str:
        return _attribute_test(self.owner, self.name, self.seen, refer)


def _attribute_test(owner: object, name: str, seen: object, refer: Function) -> str:
    if not name.isidentifier() or iskeyword(name) or not name.isascii():
        return f"getattr({refer(owner)}, {refer(name)}) is {refer(seen)}"
    return "False" if seen is MISSING else f"{refer(owner)}.{name} is {refer(seen)}"


class Entry(Watch):
    """One name in the namespace of an object, a class or a module. It may be missing."""

    def __init__(self, owner: object, namespace: Any, name: str) -> None:
        self.owner, self.namespace, self.place = owner, namespace, name
        self.seen = namespace.get(name, MISSING)

    def holds(self) -> bool:
        return same(self.namespace.get(self.place, MISSING), self.seen)

    def restore(self) -> None:
        _put(self.owner, self.namespace, self.place, self.seen)

    def quick_test(self, refer: Function) -> str:
        namespace, name = refer(self.namespace), refer(self.place)
        if self.seen is MISSING:
            return f"{name} not in {namespace}"
        return f"{namespace}[{name}] is {refer(self.seen)}"


class OwnAttribute(Entry):
    """Likewise, where `owner.name` reads just that entry."""

    def holds(self) -> bool:
        return same(vars(self.owner).get(self.place, MISSING), self.seen)

    def quick_test(self, refer: Function) -> str:
        return _attribute_test(self.owner, self.place, self.seen, refer)


class Arrivals(Watch):
    """That a namespace gains no name for which `matters(name)` is true."""

    def __init__(self, owner: object, namespace: Any, matters: Function) -> None:
        self.owner, self.namespace, self.matters = owner, namespace, matters
        self.seen = None
        self._known = set(namespace)

    def _new(self) -> "list[str]":
        return [name for name in self.namespace.keys() - self._known if self.matters(name)]

    @property
    def place(self) -> str:  # type: ignore[override]
        return ", ".join(sorted(self._new()))

    def holds(self) -> bool:
        return not self._new()

    def restore(self) -> None:
        for name in self._new():
            _put(self.owner, self.namespace, name, MISSING)

    def quick_test(self, refer: Function) -> str:
        return f"len({refer(self.namespace)}) == {len(self.namespace)}"


def _put(owner: object, namespace: Any, name: str, item: object) -> None:
    if isinstance(owner, type):  # its namespace is read-only
        delattr(owner, name) if item is MISSING else setattr(owner, name, item)
    elif item is MISSING:
        del namespace[name]
    else:
        namespace[name] = item


class Contents(Watch):
    """All the items of a list, dict, set or deque."""

    def __init__(self, container: Any) -> None:
        self.container, self.place = container, f"a {type(container).__name__}"
        self.seen = items_of(container)

    def holds(self) -> bool:
        now, seen = items_of(self.container), self.seen
        return len(now) == len(seen) and (all(map(is_, now, seen)) or all(map(same, now, seen)))

    def restore(self) -> None:
        container, items = self.container, self.seen
        container.clear()
        if isinstance(container, dict):
            for key, item in zip(items, items[len(items) // 2 :]):
                container[key] = item
        else:
            (container.update if isinstance(container, set) else container.extend)(items)

    def quick_test(self, refer: Function) -> str:
        if type(self.container) is not list or len(self.seen) > _UNROLLED:
            return "False"
        name = refer(self.container)
        tests = [f"{name}[{i}] is {refer(item)}" for i, item in enumerate(self.seen)]
        return " and ".join([f"len({name}) == {len(tests)}"] + tests)


class Summary(Watch):
    """That a function of no arguments gives an equal answer. What changes it has its own watch."""

    def __init__(self, summary: Function) -> None:
        self.summary, self.place, self.seen = summary, "an optimiser", summary()

    def holds(self) -> bool:
        return bool(self.summary() == self.seen)

    def restore(self) -> None:
        pass

    def quick_test(self, refer: Function) -> str:
        return f"{refer(self.summary)}() == {refer(self.seen)}"


class Memory(Watch):
    """The bytes of a buffer, such as a NumPy array."""

    def __init__(self, buffer: Any) -> None:
        self.buffer, self.place = buffer, f"a {type(buffer).__name__}"
        self.seen = self._read()

    def _read(self) -> "tuple[Any, bytes]":
        with memoryview(self.buffer) as view:
            return view.shape, view.tobytes()

    def holds(self) -> bool:
        return bool(self._read() == self.seen)

    def restore(self) -> None:
        if hasattr(self.buffer, "extend"):  # it may have grown
            del self.buffer[:]
            getattr(self.buffer, "frombytes", self.buffer.extend)(self.seen[1])
        else:
            memoryview(self.buffer).cast("B")[:] = self.seen[1]
