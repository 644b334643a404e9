"""Layers that at most change a shape."""

from ..._portable.hints import Item, Sequence, TensorLike
from ...engine.value import Value
from ...kernels.shapes import read_dim, read_ints, resized
from ...ops.dimensions import flatten, reshape
from ...ops.operands import as_operand, shape_of
from ..module import Module


class Flatten(Module):
    """A layer that merges a run of dimensions into one: by default, all but the batch.

    With the defaults, it maps (batch, channels, height, width) to
    (batch, channels * height * width).

    Args:
        start_dim: The first dimension to merge.
        end_dim: The last dimension to merge, itself included.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> nn.Flatten()(mp.zeros(2, 3, 4, 5)).shape
    (2, 60)
    """

    _settings = "start_dim end_dim"

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input: TensorLike) -> Value:
        return flatten(input, self.start_dim, self.end_dim)  # type: ignore[return-value]


class Unflatten(Module):
    """A layer that cuts one dimension into several. It undoes `Flatten`.

    Args:
        dim: The dimension to cut.
        unflattened_size: The sizes that take its place. One may be -1, for what is left. If their
            product is not the size of `dim`, a call raises `ShapeError`.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> nn.Unflatten(1, (3, 4, -1))(mp.zeros(2, 60)).shape
    (2, 3, 4, 5)
    """

    _settings = "dim unflattened_size"

    def __init__(self, dim: int, unflattened_size: "Sequence[int]") -> None:
        self.dim, self.unflattened_size = dim, read_ints("Unflatten: a size", [unflattened_size])

    def forward(self, input: TensorLike) -> Value:
        x = as_operand(input)
        dim = read_dim("Unflatten", self.dim, shape_of(x))
        return reshape(x, resized(shape_of(x), dim, *self.unflattened_size))  # type: ignore[return-value]


class Identity(Module):
    """A layer that returns its input itself. It stands in for a layer that is switched off.

    Args:
        *args: Any arguments, such as those of the layer that it replaces. They are ignored.
        **kwargs: Any keyword arguments, which are ignored too.

    >>> from micrograd_pure import Value, nn
    >>> x = Value([1.0, 2.0])
    >>> nn.Identity(2, eps=0.1)(x) is x
    True
    """

    def __init__(self, *args: object, **kwargs: object) -> None:
        pass

    def forward(self, input: Item) -> Item:
        return input
