"""Losses for a choice among classes."""

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import ShapeError, resized
from ...ops import reductions
from ...ops.gathering import gather
from ...ops.kinds import kind_of
from ...ops.lanewise import log_softmax
from ...ops.logic import ne, select
from ...ops.operands import as_operand, shape_of
from ...ops.picking import pick
from ...ops.shaping import shaped
from ...ops.validating import valid_class
from .arguments import fraction, of_shape
from .losses import reduced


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
    return reduced(losses, reduction, total)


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
        return reduced(-reductions.sum(weighted * target, dim), reduction)
    losses, counted, total = _class_losses("cross_entropy", logs, target, weight, ignore_index)
    if smoothing:
        spread = select(counted, reductions.mean(weighted, dim), 0.0)
        losses = (1.0 - smoothing) * losses - smoothing * spread
    return reduced(losses, reduction, total)
