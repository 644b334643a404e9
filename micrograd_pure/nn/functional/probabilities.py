"""Losses between probabilities."""

import math

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import size_of
from ...ops import reductions
from ...ops.activations import exp
from ...ops.arithmetic import div, log
from ...ops.elementary import log1p
from ...ops.logic import eq, ne, select
from ...ops.operands import shape_of
from ...ops.shaping import broadcast_to
from ...ops.validating import valid_probability
from .activations import logsigmoid
from .arguments import one_of
from .losses import of_one_shape, reduced

_LOG_FLOOR = -100.0


def _weighted(losses: Tensor, weight: "TensorLike | None") -> Tensor:
    return losses if weight is None else losses * broadcast_to(weight, shape_of(losses))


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
    logs, target = of_one_shape("kl_div", input, target)
    chances = exp(target) if log_target else target
    is_possible = ne(chances, 0.0)  # an impossible class adds nothing
    gaps = (target if log_target else log(select(is_possible, target, 1.0))) - logs
    losses = chances * select(is_possible, gaps, 0.0)
    if reduction == "batchmean":
        return div(reductions.sum(losses), size_of(shape_of(logs)[:1]))
    return reduced(losses, reduction)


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
    p, y = of_one_shape("binary_cross_entropy", input, target)
    p = select(valid_probability(p) & valid_probability(y), p, math.nan)
    # With 32-bit floats, the slope of the logarithm overflows before the floor is reached.
    floored, high = p < math.exp(_LOG_FLOOR), p >= 1.0
    low = floored | eq(div(1.0, p), math.inf)
    log_low = select(floored, _LOG_FLOOR, log(reductions.constant(p)))
    log_yes = select(low, log_low, log(select(low, 1.0, p)))
    log_no = select(high, _LOG_FLOOR, log1p(-select(high, 0.0, p)))
    return reduced(_weighted((y - 1.0) * log_no - y * log_yes, weight), reduction)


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
    x, y = of_one_shape("binary_cross_entropy_with_logits", input, target)
    losses = (y - 1.0) * logsigmoid(-x) - _weighted(y * logsigmoid(x), pos_weight)
    return reduced(_weighted(losses, weight), reduction)
