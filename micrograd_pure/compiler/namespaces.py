"""Which names of an object, a class or a module matter, given the names that the code uses."""

from types import ModuleType

from .._portable.hints import Any
from .._portable.objects import is_ours
from ..nn.module import Module
from . import trust
from .watches import Entry, OwnAttribute, Watch

#: With one of these in the code, any attribute of any object may be used.
_INDIRECT = {"getattr", "hasattr", "setattr", "delattr", "vars", "dir", "attrgetter"}
_INDIRECT |= {"methodcaller", "__dict__", "__getattribute__"}
#: And with one of these, any attribute of a Module.
_MODULE_WALKS = {name for name, x in vars(Module).items() if name[0] != "_" and callable(x)}
_MODULE_WALKS -= {"forward"}
_MAKING = {"__init__", "__new__", "__post_init__"}
_SHOWING = {"__repr__", "__str__", "__format__"}
_UNUSED = {"__wrapped__", "__init_subclass__", "__annotate__", "__annotate_func__", "_abc_impl"}
_UNUSED |= {"__replace__", "__reduce__", "__getstate__", "__setstate__", "__copy__", "__deepcopy__"}


class Namespace:
    """The attributes of `owner`. `used` is the growing set of the names that the code uses."""

    def __init__(self, owner: Any, used: "set[str]") -> None:
        self.owner, self.attributes, self.used = owner, vars(owner), used
        self.watched: "set[str]" = set()
        self.may_be_called = False  # a class that the code itself can reach
        self._is_class = isinstance(owner, type)
        cls = owner if self._is_class else type(owner)
        home = owner.__name__ if isinstance(owner, ModuleType) else cls.__module__
        is_stateless = self._is_class or not hasattr(cls, "state_dict")
        #: Only what the code names matters in it: it is a trusted module, or part of the library.
        self.is_trusted = (is_ours(home) and is_stateless) or (
            cls is ModuleType and trust.is_pure(home)
        )
        self._unwatched = getattr(cls, "_unwatched", ())
        self._unread_bases = [base for base in cls.__mro__ if trust.has_unread_methods(base)]

    def watch_on(self, name: str) -> Watch:
        """Reading an attribute is quickest, but a class may have a say in what that gives."""
        bases = type(self.owner).__mro__
        is_direct = not any(hasattr(vars(base).get(name), "__get__") for base in bases)
        if (
            is_direct
            and not self._is_class
            and not any("__getattribute__" in vars(base) for base in bases[:-1])
        ):
            return OwnAttribute(self.owner, self.attributes, name)
        return Entry(self.owner, self.attributes, name)

    def matters(self, name: str) -> bool:
        if name in self.used or name == "forward":
            return True
        if self.is_trusted or name in _UNUSED or name in self._unwatched:
            return False
        if name.startswith("__"):
            return self._is_called_unnamed(name)
        if any(name in vars(base) for base in self._unread_bases):
            return self._is_class or name[0] != "_"  # an overridden method; not a private note
        return self._is_read_whole()

    def _is_called_unnamed(self, name: str) -> bool:
        if name in _MAKING:
            return self.may_be_called
        if name in _SHOWING:
            return not self.used.isdisjoint(("str", "repr", "format"))
        return callable(self.attributes.get(name))

    def _is_read_whole(self) -> bool:
        if not _INDIRECT.isdisjoint(self.used):
            return True
        if self._is_class or not self._unread_bases:
            return False
        is_bare_module = all(issubclass(Module, base) for base in self._unread_bases)
        return not is_bare_module or not _MODULE_WALKS.isdisjoint(self.used)
