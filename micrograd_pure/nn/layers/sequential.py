"""`Sequential`."""

from ..._portable.hints import Any, Function, Iterable, Iterator, Mapping, Self
from ..members import attributes_of, module_behind
from ..module import Module


class Numbered(Module):
    """Layers that are named by their positions."""

    def append(self, layer: Function) -> Self:
        """Add `layer`, a Module or a function, at the end. It returns the container.

        >>> from micrograd_pure import nn
        >>> nn.Sequential(nn.Linear(2, 8)).append(nn.ReLU())
        Sequential(
          (0): Linear(in_features=2, out_features=8)
          (1): ReLU()
        )
        """
        numbers = [int(name) + 1 for name in self._assigned if name.isdigit()]
        self._put(str(max(numbers + [len(self)])), layer)
        return self

    def extend(self, layers: "Iterable[Function]") -> Self:
        """Add each of `layers` at the end, as `append` does. It returns the container.

        >>> from micrograd_pure import nn
        >>> len(nn.Sequential(nn.Linear(2, 8)).extend([nn.ReLU(), nn.Linear(8, 1)]))
        3
        """
        for layer in layers:
            self.append(layer)
        return self

    def _put(self, name: str, layer: Function) -> None:
        if not callable(layer) or isinstance(layer, type):
            raise TypeError(
                f"{type(self).__name__} takes layers one by one, such as nn.ReLU(), not {layer!r}"
            )
        setattr(self, name, layer)

    def _named_layers(self) -> "list[tuple[str, Any]]":
        """The numbered layers, and any Module that was assigned to a name."""
        return [
            (name, item)
            for name, item in attributes_of(self)
            if name.isdigit() or module_behind(item) not in (None, self)
        ]

    def _layers(self) -> "list[Any]":
        return [layer for _, layer in self._named_layers()]

    def __len__(self) -> int:
        return len(self._layers())

    def __iter__(self) -> "Iterator[Any]":
        return iter(self._layers())

    def __setitem__(self, position: int, layer: Function) -> None:
        self._put(self._named_layers()[position][0], layer)


class Sequential(Numbered):
    """A chain of layers, each of which is called on the result of the one before.

    It has a length, and is indexed and sliced like a list. The layers are named by their positions,
    so the first one's weight is `0.weight`. A slice shares its layers, and numbers them from 0.

    Args:
        *layers: Modules, or any functions of one argument, such as `mp.tanh`. Or one dict
            that gives each Module a name.

    >>> from micrograd_pure import nn
    >>> model = nn.Sequential(nn.Linear(2, 8), nn.Tanh())
    >>> model
    Sequential(
      (0): Linear(in_features=2, out_features=8)
      (1): Tanh()
    )
    >>> model([1, 2]).shape
    (8,)
    """

    def __init__(self, *layers: "Function | Mapping[str, Module]") -> None:
        if len(layers) == 1 and isinstance(layers[0], dict):
            for name, layer in layers[0].items():
                self.add_module(name, layer)
        else:
            self.extend(layers)  # type: ignore[arg-type]

    def __getitem__(self, position: "int | slice") -> Any:
        chosen = self._layers()[position]
        return Sequential(*chosen) if isinstance(position, slice) else chosen

    def forward(self, input: Any) -> Any:
        for layer in self._layers():
            input = layer(input)
        return input
