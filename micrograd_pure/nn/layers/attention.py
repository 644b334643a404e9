"""`MultiheadAttention`."""

import math

from ..._portable.hints import Any, Shape, Tensor, TensorLike
from ...engine.value import Value
from ...kernels.shapes import ShapeError
from ...ops.logic import select
from ...ops.operands import as_operand, shape_of
from ...ops.shaping import shaped, transpose
from ...tensors.making import zeros
from .. import functional as F
from ..functional.arguments import fraction, of_shape
from ..functional.attention import is_mask
from ..module import Module
from .basic import Linear, uniform_weights


def _as_penalty(mask: Tensor) -> Tensor:
    return select(mask, -math.inf, 0.0) if is_mask(mask) else mask


class MultiheadAttention(Module):
    """Attention in several heads, between learned linear maps.

    Inputs have shape (length, [batch,] embed_dim), or with `batch_first` the batch comes first.

    >>> import micrograd_pure as mp
    >>> x = mp.randn(5, 8)
    >>> out, weights = mp.nn.MultiheadAttention(8, num_heads=2)(x, x, x, is_causal=True)
    >>> out.shape, weights[0].tolist()
    ((5, 8), [1.0, 0.0, 0.0, 0.0, 0.0])
    """

    _settings = "embed_dim num_heads dropout batch_first"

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
        """The result and the attention weights. Here a mask says what may *not* be seen."""
        inputs = [as_operand(x) for x in (query, key, value)]
        shapes = [shape_of(x) for x in inputs]
        turned = all(len(shape) == 3 for shape in shapes) and not self.batch_first
        inputs = [transpose(x, 0, 1) if turned else x for x in inputs]
        if any(len(s) not in (2, 3) for s in shapes) or len({x.shape[:-2] for x in inputs}) > 1:
            raise ShapeError(f"MultiheadAttention: inputs of shapes {shapes} do not fit together")
        weights = self.in_proj_weight.split(self.embed_dim)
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
