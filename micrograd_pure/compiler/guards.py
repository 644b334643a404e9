"""Notice when what a traced function took from outside is no longer what it would take now."""

from .._compat import captured_names
from .._types import Any, Function
from ..engine.value import Value
from ..nn.module import LAST_EDIT, Module, attributes_of, is_leaf
from ..nn.state import Snapshot
from ..operand import Operand
from ..ops.primitive import Primitive
from ..tracing.symbol import Symbol
from .trace import Trace

_ATOMS = {float, int, bool, str, type(None)}


class Captures:
    """The outer names that `f` reads, and those of the helpers beside it that it calls."""

    def __init__(self, f: Any) -> None:
        self._names: "list[str]" = []
        self._readers: "list[Function]" = []
        self.objects: "list[Any]" = []
        home, functions = None, [_unwrapped(f)]
        for function in functions:
            home = home or getattr(function, "__globals__", None)
            for name, read in captured_names(function):
                self._names.append(name)
                self._readers.append(read)
                self.objects.append(read())
                helper = _unwrapped(read())
                is_new = not any(helper is known for known in functions)
                if is_new and getattr(helper, "__globals__", 0) is home:
                    functions.append(helper)

    def check(self) -> None:
        for name, read, old in zip(self._names, self._readers, self.objects):
            new = read()
            if new is not old and not (
                type(new) is type(old) and type(new) in _ATOMS and new == old
            ):
                raise RuntimeError(
                    f"{name!r} was rebound after jit had traced a function that reads it: pass it "
                    "as an argument, assign to a Value's .data, or call mp.jit again"
                )


def _unwrapped(f: Any) -> Any:
    """The function inside a method, a decorator or a Module."""
    f = type(f).forward if isinstance(f, Module) else f
    while callable(f) and type(getattr(f, "__wrapped__", None)) is type(_unwrapped):
        f = f.__wrapped__
    return f


class _Attributes:
    """A snapshot of `(owner, name)` pairs."""

    def __init__(self, pairs: "list[tuple[Any, str]]") -> None:
        self._owners, self._names = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
        self._seen = list(map(getattr, self._owners, self._names))  # kept, so that ids stay taken
        self._ids = list(map(id, self._seen))

    def hold(self) -> bool:
        return list(map(id, map(getattr, self._owners, self._names))) == self._ids


class Guard:
    """A snapshot of the attributes and containers that lead from `roots` to a trace's Values."""

    def __init__(self, trace: Trace, roots: "list[Any]") -> None:
        leads = _paths(trace, roots + trace.modules)
        holders = list(leads.values())
        self._containers = Snapshot(holders)
        self._values, self._flags = trace.outside, [x.requires_grad for x in trace.outside]
        of_modules, of_others = [], []
        for holder in holders:
            if isinstance(holder, Module):
                names = [name for name, x in _held_by(holder) if x is None or id(x) in leads]
                names += holder._setting_names + ("training", "_assigned")
                of_modules += [(holder, name) for name in names]
            elif not isinstance(holder, (list, dict, tuple)):
                of_others += [(holder, name) for name, x in _held_by(holder) if id(x) in leads]
        self._of_modules, self._edit = _Attributes(of_modules), LAST_EDIT[0]
        self._of_others = _Attributes(of_others) if of_others else None

    def holds(self) -> bool:
        try:
            edit = LAST_EDIT[0]
            if edit is not self._edit and not self._of_modules.hold():
                return False
            self._edit = edit
            return (
                self._containers.holds()
                and [x.requires_grad for x in self._values] == self._flags
                and (self._of_others is None or self._of_others.hold())
            )
        except AttributeError:  # one was deleted
            return False


def _held_by(holder: Any) -> "list[tuple[Any, Any]]":
    if isinstance(holder, (list, tuple)):
        return [] if set(map(type, holder)) <= _ATOMS else list(enumerate(holder))
    if isinstance(holder, dict):
        return list(holder.items())
    if isinstance(holder, Module):
        return attributes_of(holder)
    if isinstance(holder, (Operand, Primitive, Guard, Captures, type)):  # or jit would watch itself
        return []
    if type(holder).__name__ == "module":
        return []
    if type(holder).__name__ == "method":
        return [("__self__", holder.__self__)]
    return list(getattr(holder, "__dict__", {}).items())


def _reachable(roots: "list[Any]") -> "tuple[list[Any], dict[int, list[Any]]]":
    """All that `roots` hold, however deeply; and by the id of each, what holds it."""
    found = list(roots)
    holders_of: "dict[int, list[Any]]" = {id(root): [] for root in roots}
    for holder in found:
        for _, held in _held_by(holder):
            if type(held) not in _ATOMS:
                if id(held) not in holders_of:
                    found.append(held)
                holders_of.setdefault(id(held), []).append(holder)
    return found, holders_of


def _refuse_new_state(trace: Trace, found: "list[Any]", holders_of: "dict[int, list[Any]]") -> None:
    """Generated code repeats no assignment to a name or an attribute, so such state would stick."""
    dropped_one = any(id(value) not in holders_of for value in trace.outside)
    for x in found:
        data = x._data if isinstance(x, Value) else x
        if type(data) is Symbol and data.tape is trace.tape:
            in_container = any(isinstance(holder, (list, dict)) for holder in holders_of[id(x)])
            if dropped_one or not in_container:  # a list that only collects does no harm
                raise RuntimeError(
                    "a traced value was stored outside the function: return it, or keep state in "
                    "a buffer or in a Value's .data"
                )
        elif isinstance(x, Value) and x._serial < trace.start and x.requires_grad and is_leaf(x):
            raise RuntimeError("a parameter was created inside jit: call the function once before")


def _paths(trace: Trace, roots: "list[Any]") -> "dict[int, Any]":
    """By id, all that leads from `roots` to a Module or to a Value that `trace` read."""
    found, holders_of = _reachable(roots)
    _refuse_new_state(trace, found, holders_of)
    read = {id(value) for value in trace.outside}
    leads: "dict[int, Any]" = {}
    pending = [x for x in found if id(x) in read or isinstance(x, Module)]
    while pending:
        x = pending.pop()
        if id(x) not in leads:
            leads[id(x)] = x
            pending += holders_of[id(x)]
    return leads
