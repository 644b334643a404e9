"""Modules that only hold others. A plain list or dict does the same, without the methods."""

from ..._portable.hints import Any, Function, Iterable, Iterator, Mapping
from ..members import attributes_of, module_behind
from ..module import Module
from .sequential import Numbered


class ModuleList(Numbered):
    """A list of `modules`, which is indexed, sliced and iterated over as a list is."""

    def __init__(self, modules: "Iterable[Function] | None" = None) -> None:
        self.extend(modules or ())

    def __getitem__(self, position: "int | slice") -> Any:
        chosen = self._layers()[position]
        return ModuleList(chosen) if isinstance(position, slice) else chosen


class ModuleDict(Module):
    """A dict of `modules`, in the order of their arrival. Each is an attribute too."""

    def __init__(
        self, modules: "Mapping[str, Module] | Iterable[tuple[str, Module]] | None" = None
    ) -> None:
        self.update(modules or ())

    def update(self, modules: "Mapping[str, Module] | Iterable[tuple[str, Module]]") -> None:
        """Add `modules`, which is a dict or pairs of a name and a Module."""
        for name, module in modules.items() if hasattr(modules, "items") else modules:
            self[name] = module

    def items(self) -> "list[tuple[str, Any]]":
        """The pairs of a name and a Module."""
        return [pair for pair in attributes_of(self) if module_behind(pair[1]) is not None]

    def keys(self) -> "list[str]":
        """The names."""
        return [name for name, _ in self.items()]

    def values(self) -> "list[Any]":
        """The Modules."""
        return [module for _, module in self.items()]

    def __getitem__(self, name: str) -> Any:
        return dict(self.items())[name]

    def __setitem__(self, name: str, module: Module) -> None:
        self.add_module(name, module)

    def __iter__(self) -> "Iterator[str]":
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.items())
