"""Losses. Each takes `reduction`: "mean", "sum" or "none". A target never broadcasts."""

import math

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import ShapeError, resized, size_of
from ...ops import reductions
from ...ops.activations import exp
from ...ops.arithmetic import div, log
from ...ops.elementary import abs, log1p
from ...ops.indexing import gather
from ...ops.kinds import kind_of
from ...ops.lanewise import log_softmax
from ...ops.logic import eq, ne, select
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
    """The mean squared error. Each entry's loss is `(input - target) ** 2`.

    Args:
        input: The predictions, in any shape.
        target: The right answers, in the same shape.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    Returns:
        A scalar; or with "none", the losses in the shape of `input`.

    >>> from micrograd_pure.nn import functional as F
    >>> F.mse_loss([1, 2], [1, 4])
    2.0
    >>> F.mse_loss([1, 2], [1, 4], reduction="none")
    Array([0.0, 4.0])
    """
    x, y = _alike("mse_loss", input, target)
    error = x - y
    return _reduced(error * error, reduction)


def l1_loss(input: TensorLike, target: TensorLike, *, reduction: str = "mean") -> Tensor:
    """The mean absolute error. Each entry's loss is `abs(input - target)`.

    Args:
        input: The predictions, in any shape.
        target: The right answers, in the same shape.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    Returns:
        A scalar; or with "none", the losses in the shape of `input`.

    >>> from micrograd_pure.nn import functional as F
    >>> F.l1_loss([1, 2], [1, 5])
    1.5
    """
    x, y = _alike("l1_loss", input, target)
    return _reduced(abs(x - y), reduction)


def huber_loss(
    input: TensorLike, target: TensorLike, reduction: str = "mean", delta: float = 1.0
) -> Tensor:
    """The Huber loss, which is squared for small errors and linear for outliers.

    For each entry, with `e = abs(input - target)`:

        e * e / 2 if e < delta else delta * (e - delta / 2)

    Args:
        input: The predictions, in any shape.
        target: The right answers, in the same shape.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        delta: The error at which the square gives way to a straight line. It must be above 0.

    Returns:
        A scalar; or with "none", the losses in the shape of `input`.

    >>> from micrograd_pure.nn import functional as F
    >>> F.huber_loss([0.5, 10], [0, 0], reduction="none")
    Array([0.125, 9.5])
    """
    if not delta > 0:
        raise ValueError(f"huber_loss: delta must be above 0, not {delta}")
    x, y = _alike("huber_loss", input, target)
    error = x - y
    near = abs(error) < delta
    small = select(near, error, 0.0)
    return _reduced(
        select(near, 0.5 * small * small, delta * (abs(error) - 0.5 * delta)), reduction
    )


def smooth_l1_loss(
    input: TensorLike, target: TensorLike, *, reduction: str = "mean", beta: float = 1.0
) -> Tensor:
    """The absolute error, with its corner at 0 rounded into a square.

    It is `F.huber_loss` with a `delta` of `beta`, divided by `beta`. For each entry, with
    `e = abs(input - target)`:

        e * e / (2 * beta) if e < beta else e - beta / 2

    Args:
        input: The predictions, in any shape.
        target: The right answers, in the same shape.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        beta: The error at which the square gives way to a straight line, at least 0. With 0, this
            is `F.l1_loss`.

    Returns:
        A scalar; or with "none", the losses in the shape of `input`.

    >>> from micrograd_pure.nn import functional as F
    >>> F.smooth_l1_loss([1, 10], [0, 0], reduction="none", beta=2)
    Array([0.25, 9.0])
    """
    if not beta >= 0:
        raise ValueError(f"smooth_l1_loss: beta must be at least 0, not {beta}")
    x, y = _alike("smooth_l1_loss", input, target)
    return huber_loss(x, y, reduction, beta) / beta if beta else l1_loss(x, y, reduction=reduction)


def kl_div(
    input: TensorLike, target: TensorLike, *, reduction: str = "mean", log_target: bool = False
) -> Tensor:
    """The Kullback-Leibler divergence, which measures how far a prediction is from a distribution.

    Each entry's loss is `target * (log(target) - input)`, or 0 where the target is 0. For the mean
    divergence of a batch, use "batchmean": the default also divides by the number of classes.

    Args:
        input: The predicted log-probabilities, as `F.log_softmax` gives them, in any shape.
        target: The right probabilities, in the same shape.
        reduction: "mean" or "sum" of the losses, or "none" to keep each; or "batchmean" for their
            sum divided by the size of the first dimension.
        log_target: Whether `target` holds log-probabilities too.

    Returns:
        A scalar; or with "none", the losses in the shape of `input`.

    >>> from micrograd_pure.nn import functional as F
    >>> logs = F.log_softmax([[0, 0]], dim=1)
    >>> round(F.kl_div(logs, [[1, 0]], reduction="batchmean"), 4)  # log(2)
    0.6931
    """
    one_of("reduction", reduction, ("mean", "batchmean", "sum", "none"))
    logs, target = _alike("kl_div", input, target)
    chances = exp(target) if log_target else target
    is_possible = ne(chances, 0.0)  # an impossible class adds nothing
    gaps = (target if log_target else log(select(is_possible, target, 1.0))) - logs
    losses = chances * select(is_possible, gaps, 0.0)
    if reduction == "batchmean":
        return div(reductions.sum(losses), size_of(shape_of(logs)[:1]))
    return _reduced(losses, reduction)


def binary_cross_entropy(
    input: TensorLike,
    target: TensorLike,
    weight: "TensorLike | None" = None,
    *,
    reduction: str = "mean",
) -> Tensor:
    """The cross-entropy of yes-or-no predictions that are given as probabilities.

    For a probability `p` and a target `y`, the loss is `-(y * log(p) + (1 - y) * log(1 - p))`. No
    log goes below -100. After a sigmoid, `binary_cross_entropy_with_logits` is more accurate.

    Args:
        input: The probabilities of yes, from 0 to 1, in any shape.
        target: 1 for yes and 0 for no, or anything between, in the same shape.
        weight: A factor for each loss, which broadcasts to that shape; or None for none.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    Returns:
        A scalar; or with "none", the losses in the shape of `input`.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.binary_cross_entropy([0.9, 0.5, 0.1], [1, 1, 1], reduction="none"))
    [0.1054 0.6931 2.3026]
    """
    p, y = _alike("binary_cross_entropy", input, target)
    p = select(valid_probability(p) & valid_probability(y), p, math.nan)
    # With 32-bit floats, the slope of the logarithm overflows before the floor is reached.
    floored, high = p < math.exp(_LOG_FLOOR), p >= 1.0
    low = floored | eq(div(1.0, p), math.inf)
    log_low = select(floored, _LOG_FLOOR, log(reductions.constant(p)))
    log_yes = select(low, log_low, log(select(low, 1.0, p)))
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
    """The binary cross-entropy of `sigmoid(input)`, accurate for scores of any size.

    For a score `x` and a target `y`, the loss is:

        -(pos_weight * y * log(sigmoid(x)) + (1 - y) * log(1 - sigmoid(x)))

    Args:
        input: The scores, or logits, in any shape. One above 0 favours yes.
        target: 1 for yes and 0 for no, or anything between, in the same shape.
        weight: A factor for each loss, which broadcasts to that shape; or None for none.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        pos_weight: A factor for the yes term alone, as for a rare class, which broadcasts likewise.
            None means 1.

    Returns:
        A scalar; or with "none", the losses in the shape of `input`.

    >>> from micrograd_pure.nn import functional as F
    >>> x, y = [2, 0, -1000], [1, 1, 1]
    >>> print(F.binary_cross_entropy_with_logits(x, y, reduction="none"))
    [   0.1269    0.6931 1000.0000]
    """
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
    """The negative log-likelihood: minus the log-probability that `input` gives each target class.

    The loss of sample `i` is `-input[i][target[i]]`. After `log_softmax`, this is `cross_entropy`.

    Args:
        input: Log-probabilities, of shape (classes,) or (batch, classes, ...).
        target: The class of each sample, from 0 up, in the shape of `input` less its classes.
        weight: A factor for each class, of shape (classes,). The mean then divides by the total
            weight of the samples.
        ignore_index: Samples of this class have a loss of 0, and do not count in the mean.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    Returns:
        A scalar; or with "none", the losses in the shape of `input` less its classes.

    >>> from micrograd_pure.nn import functional as F
    >>> F.nll_loss([[-0.25, -1.5], [-2.5, -0.1]], [0, 0], reduction="none")
    Array([0.25, 2.5])
    """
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
    """The loss for classification: minus the log of the probability that softmax gives the target.

    For one sample with the scores `x`:

        -log_softmax(x)[target]          # if the target is a class
        -sum(target * log_softmax(x))    # if it is a probability for each class

    Args:
        input: Scores, or logits, of shape (classes,) or (batch, classes, ...). Do not apply a
            softmax first.
        target: The class of each sample, from 0 up, in the shape of `input` less its classes; or
            probabilities in the shape of `input`.
        weight: A factor for each class, of shape (classes,). If the targets are classes, the mean
            then divides by the total weight of the samples.
        ignore_index: If the targets are classes, samples of this one have a loss of 0, and do not
            count in the mean.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        label_smoothing: The share of each target that is spread evenly over all classes, from 0 to
            1.

    Returns:
        A scalar; or with "none", the losses in the shape of `input` less its classes.

    >>> from micrograd_pure.nn import functional as F
    >>> scores = [[5, 0], [0, 0], [0, 5]]  # right, undecided and wrong
    >>> print(F.cross_entropy(scores, [0, 0, 0], reduction="none"))
    [0.0067 0.6931 5.0067]
    >>> round(F.cross_entropy(scores, [0, 0, 0]), 4)
    1.9022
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
        if ignore_index >= 0:
            raise ValueError("cross_entropy: ignore_index needs classes, not probabilities")
        target = target * (1.0 - smoothing) + smoothing / count
        return _reduced(-reductions.sum(weighted * target, dim), reduction)
    losses, counted, total = _class_losses("cross_entropy", logs, target, weight, ignore_index)
    if smoothing:
        spread = select(counted, reductions.mean(weighted, dim), 0.0)
        losses = (1.0 - smoothing) * losses - smoothing * spread
    return _reduced(losses, reduction, total)
