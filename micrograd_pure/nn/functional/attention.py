"""Attention: each query takes a mean of the values, weighted by how well it matches each key."""

import math

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import ShapeError, broadcast_shapes
from ...ops.gathering import counting
from ...ops.kinds import kind_of
from ...ops.lanewise import softmax
from ...ops.linalg import matmul_op, matmul_t
from ...ops.logic import eq, select
from ...ops.operands import as_operand, shape_of
from ...ops.reductions import constant
from ...ops.shaping import shaped, transpose
from .dropping import dropout


def is_mask(mask: TensorLike) -> bool:
    """Whether an attention mask is of bools. The other sort is of floats, to add to the scores."""
    if kind_of(mask) is int:
        raise TypeError("an attention mask of ints is ambiguous: compare it, as in mask == 1")
    return kind_of(mask) is bool


def _attend(
    q: TensorLike,
    k: TensorLike,
    v: TensorLike,
    mask: "TensorLike | None",
    dropout_p: float,
    is_causal: bool,
    scale: "float | None",
) -> "tuple[Tensor, Tensor]":
    """The result, and the weights that made it."""
    q, k, v = as_operand(q), as_operand(k), as_operand(v)
    shapes = [shape_of(q), shape_of(k), shape_of(v)]
    if min(map(len, shapes)) < 2 or q.shape[-1] != k.shape[-1] or k.shape[-2] != v.shape[-2]:
        raise ShapeError(f"attention: a query, key and value of shapes {shapes} do not fit")
    scores = matmul_t(q, k) * (1 / math.sqrt(q.shape[-1] or 1) if scale is None else scale)
    if is_causal:
        scores = select(counting((q.shape[-2], 1)) >= counting(k.shape[-2:-1]), scores, -math.inf)
    if mask is None:
        weights = softmax(scores)
    else:
        mask = as_operand(mask)
        if broadcast_shapes("attention: the mask", [shape_of(mask), scores.shape]) != scores.shape:
            raise ShapeError(f"attention: a mask of shape {mask.shape} does not fit {scores.shape}")
        scores = select(mask, scores, -math.inf) if is_mask(mask) else scores + mask
        blind = eq(constant(scores).amax(-1, keepdim=True), -math.inf)  # it may see no key at all
        weights = select(blind, 0.0, softmax(select(blind, 0.0, scores)))
    weights = dropout(weights, dropout_p)
    return matmul_op(weights, v), weights


def scaled_dot_product_attention(
    query: TensorLike,
    key: TensorLike,
    value: TensorLike,
    attn_mask: "TensorLike | None" = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: "float | None" = None,
) -> Tensor:
    """Attention: for each query, a mean of the values, weighted by how well it matches each key.

    Over the last two dimensions, it is `softmax(query @ key.T * scale) @ value`. The dimensions
    before those broadcast. A query that sees no key gives zeros.

    Args:
        query: A tensor of shape (..., queries, width).
        key: A tensor of shape (..., keys, width).
        value: A tensor of shape (..., keys, value_width).
        attn_mask: A mask that is True where a query *may* see a key; or floats, which are added to
            the scores instead. It broadcasts to (..., queries, keys).
        dropout_p: The probability of dropout on the weights. Pass 0 outside training.
        is_causal: Whether query `i` sees only the keys up to `i`. It applies as well as any mask.
        scale: The factor on the scores. None means `1 / sqrt(width)`.

    Returns:
        A tensor of shape (..., queries, value_width).

    >>> from micrograd_pure.nn import functional as F
    >>> keys, values = [[1, 0], [0, 1]], [[10], [20]]
    >>> queries = [[50, 0], [0, 0]]  # like the first key; like neither
    >>> print(F.scaled_dot_product_attention(queries, keys, values))
    [[10]
     [15]]
    """
    return _attend(query, key, value, attn_mask, dropout_p, is_causal, scale)[0]


def multi_head_attention(
    query: TensorLike,
    key: TensorLike,
    value: TensorLike,
    num_heads: int,
    attn_mask: "TensorLike | None" = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
) -> "tuple[Tensor, Tensor]":
    """Cut the last dimension into heads, attend in each, and join the results again.

    Each head is a `scaled_dot_product_attention` of width `width / num_heads`. There are no learned
    maps here: `nn.MultiheadAttention` adds those.

    Args:
        query: A tensor of shape (..., queries, width).
        key: A tensor of shape (..., keys, width).
        value: A tensor of shape (..., keys, value_width).
        num_heads: The number of heads, which must divide both widths.
        attn_mask: A mask that is True where a query *may* see a key; or floats, which are added to
            the scores instead. It broadcasts to (..., num_heads, queries, keys).
        dropout_p: The probability of dropout on the weights. Pass 0 outside training.
        is_causal: Whether query `i` sees only the keys up to `i`. It applies as well as any mask.

    Returns:
        The result, of shape (..., queries, value_width), and the weights, of shape
            (..., num_heads, queries, keys).

    >>> import micrograd_pure as mp
    >>> from micrograd_pure.nn import functional as F
    >>> x = mp.ones(3, 8)
    >>> out, weights = F.multi_head_attention(x, x, x, 2, is_causal=True)
    >>> out.shape, weights.shape
    ((3, 8), (2, 3, 3))
    >>> print(weights[0])
    [[1.0000 0.0000 0.0000]
     [0.5000 0.5000 0.0000]
     [0.3333 0.3333 0.3333]]
    """

    def into_heads(x: Tensor) -> Tensor:
        shape = shape_of(x)
        if len(shape) < 2 or num_heads < 1 or shape[-1] % num_heads:
            raise ShapeError(f"attention: shape {shape} does not split into {num_heads} heads")
        return transpose(shaped(x, shape[:-1] + (num_heads, shape[-1] // num_heads)), -3, -2)

    q, k, v = [into_heads(as_operand(x)) for x in (query, key, value)]
    mixed, weights = _attend(q, k, v, attn_mask, dropout_p, is_causal, None)
    mixed = transpose(mixed, -3, -2)
    return shaped(mixed, mixed.shape[:-2] + (num_heads * v.shape[-1],)), weights
