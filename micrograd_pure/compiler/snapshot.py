"""A snapshot of all the Python state that a function could read or change.

The function's code names globals and attributes. Those lead to objects, and to more functions with
more names. The snapshot follows them all, and sets a watch on each.
"""

import builtins
import sys
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType

from .._portable.hints import Any, Function, Iterable
from .._portable.objects import CONTAINERS, is_ours, items_of, slots_of
from ..engine.value import Value
from ..nn.module import Module
from ..ops.primitive import Primitive
from . import trust
from .bytecode import cells_of, names_in
from .namespaces import Namespace
from .watches import MISSING, Arrivals, Attribute, Contents, Entry, Memory, Watch

#: Wrappers written in C, and the attributes that hold what they wrap.
_WRAPPED = {
    MethodType: ("__self__", "__func__"),
    partial: ("func", "args", "keywords"),
    property: ("fget", "fset", "fdel"),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
}
# The errors are those of something that was deleted.
_QUICK = "def holds():\n try: return {}\n except (LookupError, AttributeError, ValueError): pass"


class Snapshot:
    """Watches on all that `roots` can reach, but for what is `opaque`: a file, say, or a clock."""

    def __init__(self, roots: "Iterable[object]", names: "Iterable[str]" = ()) -> None:
        self.watches: "list[Watch]" = []
        self.values: "set[Value]" = set()
        self.opaque: "list[object]" = []
        self.names = set(names)  # of attributes, and of the built-in functions that are used
        self._pending = list(roots)
        self._namespaces: "dict[int, Namespace]" = {}
        self._own_packages = {str(getattr(self._pending[0], "__module__", "")).partition(".")[0]}
        self._seen: "dict[int, object]" = {}
        self._explore()
        if "label" in self.names:
            self.watches += [Attribute(value, "label") for value in self.values]

    def add(self, root: object) -> None:
        self._pending.append(root)
        self._explore()

    def _explore(self) -> None:
        while self._pending:
            while self._pending:
                item = self._pending.pop()
                if id(item) not in self._seen:
                    self._seen[id(item)] = item
                    self._try_to_visit(item)
            for namespace in self._namespaces.values():  # new code may have named more of them
                self._watch_names(namespace)

    def changes(self) -> "list[Watch]":
        return [watch for watch in self.watches if not watch.holds()]

    def holds(self) -> bool:
        for i, watch in enumerate(self.watches):
            if not watch.holds():  # it will probably be this one again
                self.watches[0], self.watches[i] = watch, self.watches[0]
                return False
        return True

    def quick_holds(self) -> Function:
        """`holds`, as generated code."""
        scope: "dict[str, Any]" = {}

        def refer(thing: object) -> str:
            name = repr(thing) if type(thing) in (bool, type(None)) else f"x{len(scope)}"
            scope[name] = thing
            return name

        tests = [f"({w.quick_test(refer)} or {refer(w)}.holds())" for w in self.watches]
        exec(_QUICK.format(" and ".join(tests + ["True"])), scope)
        holds: Function = scope["holds"]
        return holds

    def _watch(self, watch: Watch) -> None:
        self.watches.append(watch)
        self._pending.append(watch.seen)

    def _try_to_visit(self, item: object) -> None:
        try:
            self._visit(item)
        except Exception:  # a proxy, say, that fails when it is looked at
            self.opaque.append(item)

    def _visit(self, item: Any) -> None:
        kind = type(item)
        if item is MISSING or trust.is_inert(item):
            self.names.add(trust.builtin_name(item))
        elif isinstance(item, Value):
            self.values.add(item)
            self.watches.append(Attribute(item, "requires_grad"))
            for name in () if item.requires_grad else ("_kind", "_packed"):
                self._watch(Attribute(item, name))
        elif kind in _WRAPPED:
            self._pending += [getattr(item, name) for name in _WRAPPED[kind]]
        elif kind is BuiltinFunctionType and trust.is_method(item):
            self._pending.append(item.__self__)
        elif kind is FunctionType:
            self._visit_function(item)
        elif isinstance(item, Primitive):  # a user's operation
            self._pending += [getattr(item, x, None) for x in ("forward", "ieee", "shape_rule")]
            self._pending += item.rules
        elif isinstance(item, ModuleType):
            (self.opaque.append if self._is_foreign(item.__name__) else self._enter)(item)
        elif isinstance(item, type):
            for namespace in self._visit_class(item, item):
                namespace.may_be_called = True
        elif trust.is_buffer(item):
            self.watches.append(Memory(item))
        elif is_ours(kind.__module__) and hasattr(item, "__wrapped__"):  # it is compiled
            self._pending.append(item.__wrapped__)
        else:
            self._visit_object(item)

    def _visit_function(self, function: FunctionType) -> None:
        cells = [Attribute(c, "cell_contents", name) for name, c in cells_of(function).items()]
        home = function.__globals__.get("__name__")  # `__module__` may be a decorator's copy
        if is_ours(home):  # it reads only what it is given, but it may wrap a user's function
            self._pending.append(getattr(function, "__wrapped__", None))
        elif trust.is_pure(home, function.__name__):
            self._pending += [cell.seen for cell in cells]
        elif self._is_foreign(home):
            self.opaque.append(function)
        else:
            defaults = [x for x in ("__defaults__", "__kwdefaults__") if getattr(function, x)]
            for watch in cells + [Attribute(function, name) for name in defaults]:
                self._watch(watch)
            self._visit_code(function)
            self._enter(function)

    def _visit_code(self, function: FunctionType) -> None:
        self.watches.append(Attribute(function, "__code__"))
        outer, attributes, imports = names_in(function.__code__)
        self.names.update(attributes)
        for name in sorted(set(outer)):
            self._watch(Entry(None, function.__globals__, name))
            if name not in function.__globals__:
                self._pending.append(getattr(builtins, name, None))
        for name in imports:  # an import that has yet to happen is an effect
            self._pending += [sys.modules.get(x, __import__) for x in (name, name.split(".")[0])]

    def _visit_class(self, cls: type, item: object) -> "list[Namespace]":
        bases = [base for base in cls.__mro__ if not trust.is_understood(base)]
        if issubclass(cls, Module):
            self._own_packages.add(cls.__module__.partition(".")[0])
        if any(trust.is_written_in_c(x) or self._is_foreign(x.__module__) for x in bases):
            self.opaque.append(item)
            return []
        return [self._enter(base) for base in bases]

    def _visit_object(self, item: Any) -> None:
        self._visit_class(type(item), item)
        if isinstance(item, CONTAINERS):
            watch = Contents(item)
            self.watches += [] if isinstance(item, (tuple, frozenset)) else [watch]
            if not set(map(type, watch.seen)) <= trust.ATOMS:
                self._pending += items_of(item)
        if type(item) not in (list, tuple, dict) and not any(item is x for x in self.opaque[-1:]):
            self.watches.append(Attribute(item, "__class__"))
            for name in slots_of(item):
                self._watch(Attribute(item, name))
            if hasattr(item, "__dict__"):
                self._enter(item)

    def _is_foreign(self, home: object) -> bool:
        """Other people's packages are not followed, for they lead to half of the interpreter."""
        return trust.is_installed(home) and str(home).partition(".")[0] not in self._own_packages

    def _enter(self, owner: Any) -> Namespace:
        if id(owner) not in self._namespaces:
            namespace = self._namespaces[id(owner)] = Namespace(owner, self.names)
            if not namespace.is_trusted:
                self.watches.append(Arrivals(owner, namespace.attributes, namespace.matters))
        return self._namespaces[id(owner)]

    def _watch_names(self, namespace: Namespace) -> None:
        for name in list(namespace.attributes):
            if name not in namespace.watched and namespace.matters(name):
                namespace.watched.add(name)
                self._watch(namespace.watch_on(name))
