"""Modules that only hold others. A plain list or dict does the same, without the methods."""

from ..._portable.hints import Any, Function, Iterable, Iterator, Mapping
from ..members import attributes_of, module_behind
from ..module import Module
from .sequential import Numbered


class ModuleList(Numbered):
    """A list of layers, for a model whose own `forward` decides how to call them.

    It has a length, and is indexed, sliced and iterated over like a list. It grows by `append` and
    `extend`, and cannot be called itself. A plain list in a Module's attribute also works, and
    gives its parameters the same names.

    Args:
        modules: The Modules, or functions, that it starts with; or None for none.

    >>> from micrograd_pure import nn
    >>> layers = nn.ModuleList([nn.Linear(2, 3), nn.Linear(3, 1)])
    >>> layers[-1]
    Linear(in_features=3, out_features=1)
    >>> list(layers.state_dict())
    ['0.weight', '0.bias', '1.weight', '1.bias']
    """

    def __init__(self, modules: "Iterable[Function] | None" = None) -> None:
        self.extend(modules or ())

    def __getitem__(self, position: "int | slice") -> Any:
        chosen = self._layers()[position]
        return ModuleList(chosen) if isinstance(position, slice) else chosen

    __iadd__ = Numbered.extend


class ModuleDict(Module):
    """A dict of Modules, in the order in which they were added. Each is an attribute too.

    It has a length, `in`, and reading and assignment by name, and iterating gives the names. It
    cannot be called itself. A plain dict in a Module's attribute also works, but its parameters
    come in the sorted order of its keys.

    Args:
        modules: A dict from names to Modules, or pairs of the two; or None for none. Each name
            follows the rules of `add_module`, so that of a method, such as "train", is refused.

    >>> from micrograd_pure import nn
    >>> heads = nn.ModuleDict({"size": nn.Linear(4, 1)})
    >>> heads["colour"] = nn.Linear(4, 3)
    >>> list(heads), heads["colour"]([1, 2, 3, 4]).shape
    (['size', 'colour'], (3,))
    """

    def __init__(
        self, modules: "Mapping[str, Module] | Iterable[tuple[str, Module]] | None" = None
    ) -> None:
        self.update(modules or ())

    def update(self, modules: "Mapping[str, Module] | Iterable[tuple[str, Module]]") -> None:
        """Add `modules`, which is a dict or pairs of a name and a Module.

        A name that is there already keeps its place, and gets the new Module.

        >>> from micrograd_pure import nn
        >>> parts = nn.ModuleDict({"gate": nn.ReLU()})
        >>> parts.update({"out": nn.Tanh(), "gate": nn.Sigmoid()})
        >>> parts.items()
        [('gate', Sigmoid()), ('out', Tanh())]
        """
        for name, module in modules.items() if hasattr(modules, "items") else modules:
            self[name] = module

    def items(self) -> "list[tuple[str, Any]]":
        """A list of `(name, module)`, in order.

        >>> from micrograd_pure import nn
        >>> nn.ModuleDict({"gate": nn.Sigmoid(), "out": nn.Tanh()}).items()
        [('gate', Sigmoid()), ('out', Tanh())]
        """
        return [pair for pair in attributes_of(self) if module_behind(pair[1]) is not None]

    def keys(self) -> "list[str]":
        """A list of the names, in order.

        >>> from micrograd_pure import nn
        >>> nn.ModuleDict({"gate": nn.Sigmoid(), "out": nn.Tanh()}).keys()
        ['gate', 'out']
        """
        return [name for name, _ in self.items()]

    def values(self) -> "list[Any]":
        """A list of the Modules, in order.

        >>> from micrograd_pure import nn
        >>> nn.ModuleDict({"gate": nn.Sigmoid(), "out": nn.Tanh()}).values()
        [Sigmoid(), Tanh()]
        """
        return [module for _, module in self.items()]

    def __getitem__(self, name: str) -> Any:
        return dict(self.items())[name]

    def __setitem__(self, name: str, module: Module) -> None:
        self.add_module(name, module)

    def __delitem__(self, name: str) -> None:
        delattr(self, name)

    def __iter__(self) -> "Iterator[str]":
        return iter(self.keys())

    def __len__(self) -> int:
        return len(self.items())
