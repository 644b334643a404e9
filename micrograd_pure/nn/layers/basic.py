"""The layers that nearly every network has."""

from ..._portable.hints import Shape, TensorLike
from ...engine.draws import rand, randn
from ...engine.value import Value
from ...kernels.shapes import read_shape
from ...ops.shaping import flatten
from .. import functional as F
from ..functional.arguments import fraction
from ..module import Module


def uniform_weights(shape: Shape, fan_in: float) -> Value:
    """Draws from ±1 / sqrt(fan_in), so that a sum over `fan_in` inputs does not grow with it."""
    return Value((2.0 * rand(shape) - 1.0) * (fan_in**-0.5 if fan_in else 0.0))


class Linear(Module):
    """`x @ weight.T + bias`, on the last dimension.

    >>> from micrograd_pure import nn
    >>> nn.Linear(3, 5)([[1, 2, 3], [4, 5, 6]]).shape
    (2, 5)
    """

    _settings = "in_features out_features"

    def __init__(self, in_features: int, out_features: int, bias: bool = True) -> None:
        self.out_features, self.in_features = shape = read_shape(
            "Linear", [out_features, in_features]
        )
        self.weight = uniform_weights(shape, in_features)
        self.bias = uniform_weights(shape[:1], in_features) if bias else None

    def forward(self, input: TensorLike) -> Value:
        return F.linear(input, self.weight, self.bias)


class Embedding(Module):
    """A table with a trainable row for each class. The row at `padding_idx` stays zero."""

    _settings = "num_embeddings embedding_dim padding_idx"

    def __init__(
        self, num_embeddings: int, embedding_dim: int, padding_idx: "int | None" = None
    ) -> None:
        self.num_embeddings, self.embedding_dim = num_embeddings, embedding_dim
        self.padding_idx = padding_idx
        table = randn(num_embeddings, embedding_dim)
        self.weight = Value(table if padding_idx is None else table.put(padding_idx, 0.0))

    def forward(self, input: TensorLike) -> Value:
        return F.embedding(input, self.weight, self.padding_idx)


class Flatten(Module):
    """Merge dimensions: by default, all but the batch."""

    _settings = "start_dim end_dim"

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input: TensorLike) -> Value:
        return flatten(input, self.start_dim, self.end_dim)  # type: ignore[return-value]


class Dropout(Module):
    """In training, zero each entry with probability `p` and scale the rest up."""

    _settings = "p"

    def __init__(self, p: float = 0.5) -> None:
        self.p = fraction("Dropout: p", p)

    def forward(self, input: TensorLike) -> Value:
        return F.dropout(input, self.p, self.training)
