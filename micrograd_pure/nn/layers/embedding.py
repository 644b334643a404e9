"""`Embedding`."""

from ..._portable.hints import Tensor, TensorLike
from ...engine.value import Value
from ...kernels.shapes import MAX_STORED, read_shape
from ...making.drawn import first_weights, randn
from .. import functional as F
from ..module import Module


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
