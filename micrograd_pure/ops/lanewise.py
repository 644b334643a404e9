"""Operations that mix the entries along one dimension."""

from .._portable.hints import Shape, Tensor, TensorLike
from ..kernels.lanewise import lane_dot_rows, log_softmax_rows, rms_normalize_rows, softmax_rows
from ..kernels.shapes import read_dim
from .activations import exp
from .elementary import expm1, sqrt
from .operands import as_operand, shape_of
from .primitive import mark_builtin
from .reductions import sum
from .tensorwise import TensorOp


def same_shape(shape: Shape, setting: object) -> Shape:
    return shape


#: `sum(x * y, -1, keepdim=True)` for two tensors of one shape, in a single pass.
lane_dot = TensorOp(
    "lane_dot",
    lane_dot_rows,
    lambda g, out, x, y: g * y,
    lambda g, out, x, y: g * x,
    shape=lambda shape, same: shape[:-1] + (1,),
    linear=True,
)


def _dot_along(x: Tensor, y: Tensor, dim: int) -> Tensor:
    return lane_dot(x, y) if dim == len(shape_of(x)) - 1 else sum(x * y, dim, keepdim=True)


def _softmax_rule(g: Tensor, out: Tensor, x: Tensor, dim: int) -> Tensor:
    g = g - _dot_along(g, out, dim)
    return out * (g - _dot_along(g, out, dim))  # a second pass removes what rounding left


softmax_op = TensorOp("softmax", softmax_rows, _softmax_rule, shape=same_shape)


def _log_softmax_rule(g: Tensor, out: Tensor, x: Tensor, dim: int) -> Tensor:
    others = sum(g, dim, keepdim=True) - g
    return -(g * expm1(out) + exp(out) * others)  # expm1 keeps 1 - p exact for p near 1


log_softmax_op = TensorOp("log_softmax", log_softmax_rows, _log_softmax_rule, shape=same_shape)


def _rms_normalize_rule(g: Tensor, out: Tensor, x: Tensor, eps: float) -> Tensor:
    n = float(x.shape[-1] or 1)
    return (g - out * (lane_dot(g, out) / n)) / sqrt(lane_dot(x, x) / n + eps)


#: `x / sqrt(mean(x * x) + eps)` along the last dimension: the core of RMS and layer norm.
rms_normalize = TensorOp("rms_normalize", rms_normalize_rows, _rms_normalize_rule, shape=same_shape)


def along(op: TensorOp, x: TensorLike, dim: int) -> Tensor:
    x = as_operand(x)
    return op(x, read_dim(op.name, dim, shape_of(x)))


def softmax(x: TensorLike, dim: int = -1) -> Tensor:
    """Turn scores into probabilities: `exp(x) / sum(exp(x))`, computed without overflow.

    Args:
        x: The scores. One of -inf gets a probability of 0.
        dim: The dimension along which the results add up to 1.

    Returns:
        A tensor in the shape of `x`.

    >>> import micrograd_pure as mp
    >>> print(mp.softmax([1, 2, 3]))
    [0.0900 0.2447 0.6652]
    >>> mp.softmax([1000, 1000, float("-inf")])
    Array([0.5, 0.5, 0.0])
    """
    return along(softmax_op, x, dim)


def log_softmax(x: TensorLike, dim: int = -1) -> Tensor:
    """The logarithm of the softmax, `x - logsumexp(x)`.

    It is accurate where the softmax itself would round to 0.

    Args:
        x: The scores.
        dim: The dimension along which the probabilities add up to 1.

    Returns:
        A tensor in the shape of `x`.

    >>> import micrograd_pure as mp
    >>> print(mp.log_softmax([0, 1000]), mp.softmax([0, 1000]).log())
    [-1000     0] [-inf    0]
    """
    return along(log_softmax_op, x, dim)


mark_builtin(lane_dot, softmax_op, log_softmax_op, rms_normalize)
