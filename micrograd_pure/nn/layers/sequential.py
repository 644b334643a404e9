"""`Sequential`."""

from ..._types import Any, Function, Iterator
from ..module import Module


class Sequential(Module):
    """Call each of `layers` on the result of the one before. It is indexed like a list.

    >>> from micrograd_pure import nn
    >>> nn.Sequential(nn.Linear(2, 8), nn.Tanh())
    Sequential(
      (0): Linear(in_features=2, out_features=8)
      (1): Tanh()
    )
    """

    def __init__(self, *layers: Function) -> None:
        for layer in layers:
            self.append(layer)

    def append(self, layer: Function) -> "Sequential":
        """Add a layer at the end."""
        self._put(len(self), layer)
        return self

    def _put(self, position: int, layer: Function) -> None:
        if not callable(layer) or isinstance(layer, type):
            raise TypeError(f"Sequential takes layers one by one, such as nn.ReLU(), not {layer!r}")
        setattr(self, str(position), layer)

    def _layers(self) -> "list[Any]":
        return [getattr(self, name) for name in self._assigned if name.isdigit()]

    def __len__(self) -> int:
        return len(self._layers())

    def __iter__(self) -> "Iterator[Any]":
        return iter(self._layers())

    def __getitem__(self, position: "int | slice") -> Any:
        chosen = self._layers()[position]
        return Sequential(*chosen) if isinstance(position, slice) else chosen

    def __setitem__(self, position: int, layer: Function) -> None:
        self._put(range(len(self))[position], layer)

    def forward(self, input: Any) -> Any:
        for layer in self._layers():
            input = layer(input)
        return input
