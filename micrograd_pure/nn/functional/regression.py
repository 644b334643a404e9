"""Losses that measure the distance from a target."""

from ..._portable.hints import Tensor, TensorLike
from ...ops.elementary import abs
from ...ops.logic import select
from .losses import of_one_shape, reduced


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
    x, y = of_one_shape("mse_loss", input, target)
    error = x - y
    return reduced(error * error, reduction)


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
    x, y = of_one_shape("l1_loss", input, target)
    return reduced(abs(x - y), reduction)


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
    x, y = of_one_shape("huber_loss", input, target)
    error = x - y
    near = abs(error) < delta
    small = select(near, error, 0.0)
    return reduced(select(near, 0.5 * small * small, delta * (abs(error) - 0.5 * delta)), reduction)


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
    x, y = of_one_shape("smooth_l1_loss", input, target)
    return huber_loss(x, y, reduction, beta) / beta if beta else l1_loss(x, y, reduction=reduction)
