"""The layers that nearly every network has."""

from ..._portable.hints import Item, Sequence, Shape, Tensor, TensorLike
from ...engine.value import Value
from ...kernels.shapes import MAX_STORED, read_dim, read_ints, read_shape, resized
from ...making.drawn import first_weights, rand, randn
from ...ops.operands import as_operand, shape_of
from ...ops.shaping import flatten, reshape
from .. import functional as F
from ..functional.arguments import fraction
from ..module import Module


def uniform_weights(shape: Shape, fan_in: float) -> Value:
    """Draws from +-1 / sqrt(fan_in), so that a sum over `fan_in` inputs does not grow with it."""
    bound = fan_in**-0.5 if fan_in else 0.0
    return Value(first_weights(shape, lambda: (2.0 * rand(shape) - 1.0) * bound))


class Linear(Module):
    """A fully connected layer: `x @ weight.T + bias`, on the last dimension.

    It maps (..., in_features) to (..., out_features). The weight and the bias are drawn evenly from
    within `1 / sqrt(in_features)` of 0.

    Args:
        in_features: The size of the input's last dimension.
        out_features: The size of the output's last dimension.
        bias: Whether it has a bias.

    Attributes:
        weight: A parameter of shape (out_features, in_features).
        bias: A parameter of shape (out_features,), or None.

    >>> from micrograd_pure import nn
    >>> layer = nn.Linear(3, 5)
    >>> layer([[1, 2, 3], [4, 5, 6]]).shape, layer.weight.shape
    ((2, 5), (5, 3))
    """

    _settings = "in_features out_features"
    _linear_maps = (("weight", 1),)

    def __init__(self, in_features: int, out_features: int, bias: bool = True) -> None:
        shape = read_shape("Linear", [out_features, in_features], MAX_STORED)
        self.out_features, self.in_features = shape
        self.weight = uniform_weights(shape, in_features)
        self.bias = uniform_weights(shape[:1], in_features) if bias else None

    def forward(self, input: TensorLike) -> Value:
        return F.linear(input, self.weight, self.bias)


class Embedding(Module):
    """A table with a trainable row for each class, such as a word or a letter: `weight[input]`.

    It maps whole numbers in any shape (...) to (..., embedding_dim). The rows are drawn from the
    standard normal distribution.

    Args:
        num_embeddings: The number of rows. The classes run from 0 to one less than this.
        embedding_dim: The length of a row.
        padding_idx: A row that starts as zeros and gets no gradient, so that it stays zero; or None
            for none.

    Attributes:
        weight: A parameter of shape (num_embeddings, embedding_dim).

    >>> from micrograd_pure import nn
    >>> table = nn.Embedding(10, 4, padding_idx=0)
    >>> table([[7, 2, 0], [5, 0, 0]]).shape
    (2, 3, 4)
    >>> table(0)
    Value(data=[0.0, 0.0, 0.0, 0.0])
    """

    _settings = "num_embeddings embedding_dim padding_idx"

    def __init__(
        self, num_embeddings: int, embedding_dim: int, padding_idx: "int | None" = None
    ) -> None:
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.padding_idx = padding_idx
        if padding_idx is not None and not -num_embeddings <= padding_idx < num_embeddings:
            raise IndexError(f"padding_idx {padding_idx} is not one of {num_embeddings} rows")
        shape = read_shape("Embedding", [num_embeddings, embedding_dim], MAX_STORED)

        def table() -> Tensor:
            return randn(shape) if padding_idx is None else randn(shape).put(padding_idx, 0.0)

        self.weight = Value(first_weights(shape, table))

    def forward(self, input: TensorLike) -> Value:
        return F.embedding(input, self.weight, self.padding_idx)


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


class Dropout(Module):
    """A layer that zeroes entries at random in training, against overfitting.

    It scales the rest by `1 / (1 - p)`, so that the mean stays, and keeps the shape. After `eval()`
    it passes its input on as it is.

    Args:
        p: The probability that an entry is zeroed, from 0 to 1.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> import random
    >>> from micrograd_pure import nn
    >>> random.seed(0)
    >>> layer = nn.Dropout(0.5)
    >>> layer([1, 1, 1, 1]), layer.eval()([1, 1, 1, 1])
    (Array([2.0, 2.0, 0.0, 0.0]), Array([1.0, 1.0, 1.0, 1.0]))
    """

    _settings = "p"

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        self.p = fraction("Dropout: p", p)

    def forward(self, input: TensorLike) -> Value:
        return F.dropout(input, self.p, self.training)


class Dropout2d(Dropout):
    """A layer that zeroes whole channels at random in training, as `F.dropout2d` does.

    It takes (batch, channels, height, width), keeps the shape, and scales the other channels by
    `1 / (1 - p)`. After `eval()` it passes its input on as it is.

    Args:
        p: The probability that a channel is zeroed, from 0 to 1.
        inplace: It is accepted as in PyTorch, and ignored. The input is never changed.

    >>> import random
    >>> from micrograd_pure import nn
    >>> random.seed(0)
    >>> nn.Dropout2d(0.5)([[[[1, 2]], [[3, 4]], [[5, 6]]]])  # one image of three channels
    Array([[[[2.0, 4.0]], [[6.0, 8.0]], [[0.0, 0.0]]]])
    """

    def forward(self, input: TensorLike) -> Value:
        return F.dropout2d(input, self.p, self.training)
