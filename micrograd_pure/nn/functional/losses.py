"""Losses. Each takes `reduction`: "mean", "sum" or "none". A target never broadcasts."""

import math

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import ShapeError, resized
from ...ops import reductions
from ...ops.arithmetic import div, log
from ...ops.elementary import abs, log1p
from ...ops.indexing import gather
from ...ops.kinds import kind_of
from ...ops.lanewise import log_softmax
from ...ops.logic import ne, select
from ...ops.operands import as_operand, shape_of
from ...ops.picking import pick
from ...ops.shaping import broadcast_to, shaped
from ...ops.validating import valid_class, valid_probability
from .activations import logsigmoid
from .arguments import fraction, of_shape, one_of

_LOG_FLOOR = -100.0


def _reduced(losses: Tensor, reduction: str, total_weight: "TensorLike | None" = None) -> Tensor:
    if one_of("reduction", reduction, ("mean", "sum", "none")) != "mean":
        return losses if reduction == "none" else reductions.sum(losses)
    if total_weight is None:
        return reductions.mean(losses)
    return div(reductions.sum(losses), total_weight)


def _alike(name: str, input: TensorLike, target: TensorLike) -> "tuple[Tensor, Tensor]":
    x, y = as_operand(input), as_operand(target)
    if shape_of(x) != shape_of(y):
        raise ShapeError(f"{name}: the input has shape {shape_of(x)}, the target {shape_of(y)}")
    return x, y


def _weighted(losses: Tensor, weight: "TensorLike | None") -> Tensor:
    return losses if weight is None else losses * broadcast_to(weight, shape_of(losses))


def mse_loss(input: TensorLike, target: TensorLike, *, reduction: str = "mean") -> Tensor:
    """The squared error.

    >>> from micrograd_pure.nn import functional as F
    >>> F.mse_loss([1, 2], [1, 4])
    2.0
    """
    x, y = _alike("mse_loss", input, target)
    error = x - y
    return _reduced(error * error, reduction)


def l1_loss(input: TensorLike, target: TensorLike, *, reduction: str = "mean") -> Tensor:
    """The absolute error."""
    x, y = _alike("l1_loss", input, target)
    return _reduced(abs(x - y), reduction)


def huber_loss(
    input: TensorLike, target: TensorLike, reduction: str = "mean", delta: float = 1.0
) -> Tensor:
    """Half the squared error up to `delta`, and a straight line beyond."""
    if not delta > 0:
        raise ValueError(f"huber_loss: delta must be above 0, not {delta}")
    x, y = _alike("huber_loss", input, target)
    error = x - y
    near = abs(error) < delta
    small = select(near, error, 0.0)
    return _reduced(
        select(near, 0.5 * small * small, delta * (abs(error) - 0.5 * delta)), reduction
    )


def binary_cross_entropy(
    input: TensorLike,
    target: TensorLike,
    weight: "TensorLike | None" = None,
    *,
    reduction: str = "mean",
) -> Tensor:
    """`-(y * log(p) + (1 - y) * log(1 - p))` for probabilities `p`. No log goes below -100."""
    p, y = _alike("binary_cross_entropy", input, target)
    p = select(valid_probability(p) & valid_probability(y), p, math.nan)
    low, high = p < math.exp(_LOG_FLOOR), p >= 1.0
    log_yes = select(low, _LOG_FLOOR, log(select(low, 1.0, p)))
    log_no = select(high, _LOG_FLOOR, log1p(-select(high, 0.0, p)))
    return _reduced(_weighted((y - 1.0) * log_no - y * log_yes, weight), reduction)


def binary_cross_entropy_with_logits(
    input: TensorLike,
    target: TensorLike,
    weight: "TensorLike | None" = None,
    *,
    reduction: str = "mean",
    pos_weight: "TensorLike | None" = None,
) -> Tensor:
    """`binary_cross_entropy` of `sigmoid(input)`, accurate for inputs of any size."""
    x, y = _alike("binary_cross_entropy_with_logits", input, target)
    losses = (y - 1.0) * logsigmoid(-x) - _weighted(y * logsigmoid(x), pos_weight)
    return _reduced(_weighted(losses, weight), reduction)


def _class_dim(name: str, x: Tensor) -> int:
    if not shape_of(x):
        raise ShapeError(f"{name} needs a score for each class, not a single number")
    return min(len(x.shape) - 1, 1)


def _class_losses(
    name: str, logs: Tensor, target: TensorLike, weight: "TensorLike | None", ignore_index: int
) -> "tuple[Tensor, Tensor, Tensor]":
    """Each sample's loss, a mask of the samples that count, and their total weight."""
    dim, target = _class_dim(name, logs), as_operand(target)
    samples, count = resized(logs.shape, dim), logs.shape[dim]
    if shape_of(target) != samples:
        raise ShapeError(
            f"{name}: scores of shape {logs.shape} need classes of shape {samples}, "
            f"not {shape_of(target)}"
        )
    if kind_of(target) is bool:
        raise TypeError(f"{name} needs whole numbers as classes, not a mask")
    counted = ne(target, float(ignore_index))
    classes = valid_class(select(counted, target, 0.0), float(count))
    losses = -shaped(gather(logs, dim, shaped(classes, resized(logs.shape, dim, 1))), samples)
    if weight is None:
        return select(counted, losses, 0.0), counted, reductions.sum(counted)
    weights = pick([of_shape(name + ": the weight", weight, (count,)), classes], (None,))
    return (
        select(counted, losses * weights, 0.0),
        counted,
        reductions.sum(select(counted, weights, 0.0)),
    )


def nll_loss(
    input: TensorLike,
    target: TensorLike,
    weight: "TensorLike | None" = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
) -> Tensor:
    """Minus the log-probability that `input` gives each target class. See `cross_entropy`."""
    losses, _, total = _class_losses("nll_loss", as_operand(input), target, weight, ignore_index)
    return _reduced(losses, reduction, total)


def cross_entropy(
    input: TensorLike,
    target: TensorLike,
    weight: "TensorLike | None" = None,
    *,
    ignore_index: int = -100,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """Minus the log of the probability that `softmax(input)` gives the target.

    Args:
        input: Scores of shape (classes,) or (batch, classes, ...).
        target: A class for each sample, or probabilities in the shape of `input`.
        weight: A weight for each class.
        ignore_index: Samples of this class do not count.
        reduction: "mean", "sum" or "none".
        label_smoothing: The share of each target that is spread evenly over all classes.

    >>> from micrograd_pure.nn import functional as F
    >>> round(F.cross_entropy([[0, 0], [0, 0]], [0, 1]), 4)
    0.6931
    """
    x, target = as_operand(input), as_operand(target)
    dim, smoothing = _class_dim("cross_entropy", x), fraction("label_smoothing", label_smoothing)
    count, soft = x.shape[dim], shape_of(target) == x.shape
    if shape_of(target) == resized(x.shape, dim):  # an ignored sample's scores may be anything
        x = select(shaped(ne(target, ignore_index), resized(x.shape, dim, 1)), x, 0.0)
    logs = weighted = log_softmax(x, dim)
    if weight is not None and (soft or smoothing):
        weight = of_shape("cross_entropy: the weight", weight, (count,))
        weighted = logs * shaped(weight, (count,) + (1,) * (x.ndim - dim - 1))
    if soft:
        target = target * (1.0 - smoothing) + smoothing / count
        return _reduced(-reductions.sum(weighted * target, dim), reduction)
    losses, counted, total = _class_losses("cross_entropy", logs, target, weight, ignore_index)
    if smoothing:
        spread = select(counted, reductions.mean(weighted, dim), 0.0)
        losses = (1.0 - smoothing) * losses - smoothing * spread
    return _reduced(losses, reduction, total)
