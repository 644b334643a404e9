"""`MultiheadAttention`."""

import math

from ..._portable.hints import Any, Shape, Tensor, TensorLike
from ...engine.value import Value
from ...kernels.shapes import ShapeError
from ...making.filled import zeros
from ...ops.logic import select
from ...ops.operands import as_operand, shape_of
from ...ops.shaping import shaped, transpose
from .. import functional as F
from ..functional.arguments import fraction, of_shape
from ..functional.attention import is_mask
from ..functional.linear_map import to_multiply_by
from ..module import Module
from .linear import Linear, uniform_weights


def _as_penalty(mask: Tensor) -> Tensor:
    return select(mask, -math.inf, 0.0) if is_mask(mask) else mask


class MultiheadAttention(Module):
    """Attention in several heads, between learned linear maps.

    The query, the key and the value each go through a linear map, and are cut into heads of width
    `d = embed_dim / num_heads`. Each head computes `softmax(q @ k.T / sqrt(d)) @ v`. The heads are
    joined, and go through `out_proj`.

    Inputs have shape (length, [batch,] embed_dim), and the result has the shape of the query. A
    call gives `(result, weights)`, and `forward` lists its masks and options.

    The three input maps are drawn evenly from within `sqrt(1.5 / embed_dim)` of 0, and the weight
    of `out_proj` as in any `Linear`. All biases start at 0.

    Args:
        embed_dim: The size of the last dimension of the inputs and of the result.
        num_heads: The number of heads, which must divide `embed_dim`.
        dropout: The probability of dropout on the attention weights, in training.
        bias: Whether the linear maps have biases.
        batch_first: Whether the inputs and the result have the batch before the length.

    Attributes:
        in_proj_weight: The query, key and value maps in that order, as a parameter of shape
            (3 * embed_dim, embed_dim).
        in_proj_bias: Their biases, of shape (3 * embed_dim,), or None.
        out_proj: The last map, a `Linear(embed_dim, embed_dim)`.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> x = mp.randn(5, 8)
    >>> attention = nn.MultiheadAttention(8, num_heads=2)
    >>> out, weights = attention(x, x, x, is_causal=True)
    >>> out.shape, weights[0].tolist()
    ((5, 8), [1.0, 0.0, 0.0, 0.0, 0.0])
    """

    _settings = "embed_dim num_heads dropout batch_first"
    _linear_maps = (("in_proj_weight", 3),)

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        *,
        batch_first: bool = False,
    ) -> None:
        if num_heads < 1 or embed_dim % num_heads:
            raise ValueError(f"embed_dim {embed_dim} does not split into {num_heads} heads")
        self.embed_dim, self.num_heads, self.batch_first = embed_dim, num_heads, batch_first
        self.dropout = fraction("dropout", dropout)
        # Glorot's bound, sqrt(6 / (inputs + outputs)), for the query, key and value maps as one.
        self.in_proj_weight = uniform_weights((3 * embed_dim, embed_dim), 4 * embed_dim / 6)
        self.in_proj_bias = Value(zeros(3 * embed_dim)) if bias else None
        self.out_proj = Linear(embed_dim, embed_dim, bias)
        if self.out_proj.bias is not None:
            self.out_proj.bias.data = 0.0

    def forward(
        self,
        query: TensorLike,
        key: TensorLike,
        value: TensorLike,
        key_padding_mask: "TensorLike | None" = None,
        need_weights: bool = True,
        attn_mask: "TensorLike | None" = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> "tuple[Value, Any]":
        """Attend from each query to the keys, when the layer is called.

        Here a mask of bools says what may *not* be seen, the opposite of
        `F.scaled_dot_product_attention`. A mask of floats is added to the scores. With
        `batch_first`, the batch comes first in the three inputs and in the result.

        Args:
            query: A tensor of shape (queries, [batch,] embed_dim).
            key: A tensor of shape (keys, [batch,] embed_dim).
            value: A tensor in the shape of `key`. For self-attention, all three are the same.
            key_padding_mask: The keys that no query may see, in shape ([batch,] keys).
            need_weights: With False, None is returned in place of the weights.
            attn_mask: The keys that each query may not see, in shape (queries, keys); or for each
                head, (batch * num_heads, queries, keys), where no batch counts as 1.
            average_attn_weights: Whether the returned weights are the mean over the heads.
            is_causal: Whether query `i` sees only the keys up to `i`. It needs no `attn_mask`.

        Returns:
            The result, in the shape of `query`; and the attention weights, of shape
                ([batch,] queries, keys), or if not averaged, ([batch,] num_heads, queries, keys).

        >>> import micrograd_pure as mp
        >>> from micrograd_pure import nn
        >>> attention, x = nn.MultiheadAttention(8, num_heads=2), mp.zeros(3, 8)
        >>> out, weights = attention(x, x, x, key_padding_mask=[False, False, True])
        >>> print(weights.data)
        [[0.5 0.5 0.0]
         [0.5 0.5 0.0]
         [0.5 0.5 0.0]]
        """
        inputs = [as_operand(x) for x in (query, key, value)]
        shapes = [shape_of(x) for x in inputs]
        turned = all(len(shape) == 3 for shape in shapes) and not self.batch_first
        inputs = [transpose(x, 0, 1) if turned else x for x in inputs]
        if any(len(s) not in (2, 3) for s in shapes) or len({x.shape[:-2] for x in inputs}) > 1:
            raise ShapeError(f"MultiheadAttention: inputs of shapes {shapes} do not fit together")
        weights = to_multiply_by(self.in_proj_weight).split(self.embed_dim)
        biases: Any = (
            [None] * 3 if self.in_proj_bias is None else self.in_proj_bias.split(self.embed_dim)
        )
        q, k, v = [F.linear(*each) for each in zip(inputs, weights, biases)]
        mask = self._joined_mask(
            attn_mask, key_padding_mask, q.shape[:-2], (q.shape[-2], k.shape[-2])
        )
        p = self.dropout if self.training else 0.0
        mixed, shares = F.multi_head_attention(q, k, v, self.num_heads, mask, p, is_causal)
        out = self.out_proj(transpose(mixed, 0, 1) if turned else mixed)
        if not need_weights:
            return out, None
        return out, shares.mean(-3) if average_attn_weights else shares

    def _joined_mask(
        self, mask: "TensorLike | None", padding: "TensorLike | None", batch: Shape, pairs: Shape
    ) -> "Tensor | None":
        """Both masks as one penalty that broadcasts to (batch, heads, queries, keys)."""
        if mask is not None:
            mask = _as_penalty(as_operand(mask))
            if shape_of(mask) != pairs:
                stacked = (self.num_heads * (batch[0] if batch else 1),) + pairs
                mask = shaped(
                    of_shape("attn_mask", mask, stacked), batch + (self.num_heads,) + pairs
                )
        if padding is None:
            return mask
        padding = _as_penalty(of_shape("key_padding_mask", padding, batch + pairs[1:]))
        padding = shaped(padding, batch + (1, 1) + pairs[1:])
        return padding if mask is None else mask + padding
