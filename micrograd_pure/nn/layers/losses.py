"""The losses as layers, which keep their settings. Each is called as `loss(input, target)`."""

from ..._portable.hints import Any, TensorLike
from ...engine.value import Value
from .. import functional as F
from ..module import Module


class _Loss(Module):
    _function: Any

    def forward(self, input: TensorLike, target: TensorLike) -> Value:
        options = {
            name: getattr(self, name) for name in self._settings.split() + list(self._buffers)
        }
        loss: Value = self._function(input, target, **options)
        return loss


class MSELoss(_Loss):
    """The mean squared error, `F.mse_loss`, as a layer that is called as `loss(input, target)`.

    Args:
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    >>> from micrograd_pure import nn
    >>> nn.MSELoss()([1, 2], [1, 4])
    2.0
    """

    _settings = "reduction"
    _function = property(lambda self: F.mse_loss)

    def __init__(self, *, reduction: str = "mean") -> None:
        self.reduction = reduction


class L1Loss(_Loss):
    """The mean absolute error, `F.l1_loss`, as a layer that is called as `loss(input, target)`.

    Args:
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    >>> from micrograd_pure import nn
    >>> nn.L1Loss()([1, 2], [1, 5])
    1.5
    """

    _settings = "reduction"
    _function = property(lambda self: F.l1_loss)

    def __init__(self, *, reduction: str = "mean") -> None:
        self.reduction = reduction


class HuberLoss(_Loss):
    """The Huber loss, `F.huber_loss`, as a layer that is called as `loss(input, target)`.

    Args:
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        delta: The error at which the square gives way to a straight line. It must be above 0.

    >>> from micrograd_pure import nn
    >>> nn.HuberLoss(reduction="none")([0.5, 10], [0, 0])
    Array([0.125, 9.5])
    """

    _settings = "reduction delta"
    _function = property(lambda self: F.huber_loss)

    def __init__(self, reduction: str = "mean", delta: float = 1.0) -> None:
        self.reduction, self.delta = reduction, delta


class SmoothL1Loss(_Loss):
    """`F.smooth_l1_loss` as a layer that is called as `loss(input, target)`.

    Args:
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        beta: The error at which the square gives way to a straight line, at least 0.

    >>> from micrograd_pure import nn
    >>> nn.SmoothL1Loss(reduction="none", beta=2)([1, 10], [0, 0])
    Array([0.25, 9.0])
    """

    _settings = "reduction beta"
    _function = property(lambda self: F.smooth_l1_loss)

    def __init__(self, *, reduction: str = "mean", beta: float = 1.0) -> None:
        self.reduction, self.beta = reduction, beta


class KLDivLoss(_Loss):
    """The Kullback-Leibler divergence, `F.kl_div`, as a layer.

    It is called as `loss(input, target)`, with log-probabilities and the right probabilities.

    Args:
        reduction: "mean" or "sum" of the losses, or "none" to keep each; or "batchmean" for the
            mean divergence of a batch, which is their sum divided by the size of the first
            dimension.
        log_target: Whether the target holds log-probabilities too.

    >>> from micrograd_pure import nn
    >>> logs = nn.LogSoftmax(dim=1)([[0, 0]])
    >>> round(nn.KLDivLoss(reduction="batchmean")(logs, [[1, 0]]), 4)
    0.6931
    """

    _settings = "reduction log_target"
    _function = property(lambda self: F.kl_div)

    def __init__(self, *, reduction: str = "mean", log_target: bool = False) -> None:
        self.reduction, self.log_target = reduction, log_target


class BCELoss(_Loss):
    """The binary cross-entropy of probabilities, `F.binary_cross_entropy`, as a layer.

    It is called as `loss(input, target)`, with the probabilities of yes and targets from 0 to 1.

    Args:
        weight: A factor for each loss, which broadcasts to the input's shape; or None for none. It
            is kept as a buffer.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    >>> from micrograd_pure import nn
    >>> print(nn.BCELoss(reduction="none")([0.9, 0.5, 0.1], [1, 1, 1]))
    [0.1054 0.6931 2.3026]
    """

    _settings = "reduction"
    _function = property(lambda self: F.binary_cross_entropy)

    def __init__(self, weight: "TensorLike | None" = None, *, reduction: str = "mean") -> None:
        self.register_buffer("weight", weight)
        self.reduction = reduction


class BCEWithLogitsLoss(_Loss):
    """The binary cross-entropy of scores, `F.binary_cross_entropy_with_logits`, as a layer.

    It is called as `loss(input, target)`, with scores that have not been through a sigmoid and
    targets from 0 to 1. Both weights are kept as buffers.

    Args:
        weight: A factor for each loss, which broadcasts to the input's shape; or None for none.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        pos_weight: A factor for the yes term alone, as for a rare class, which broadcasts likewise.
            None means 1.

    >>> from micrograd_pure import nn
    >>> print(nn.BCEWithLogitsLoss(reduction="none")([2, 0, -2], [1, 1, 1]))
    [0.1269 0.6931 2.1269]
    """

    _settings = "reduction"
    _function = property(lambda self: F.binary_cross_entropy_with_logits)

    def __init__(
        self,
        weight: "TensorLike | None" = None,
        *,
        reduction: str = "mean",
        pos_weight: "TensorLike | None" = None,
    ) -> None:
        self.register_buffer("weight", weight)
        self.register_buffer("pos_weight", pos_weight)
        self.reduction = reduction


class NLLLoss(_Loss):
    """The negative log-likelihood, `F.nll_loss`, as a layer.

    It is called as `loss(input, target)`, with log-probabilities of shape (classes,) or
    (batch, classes, ...), and the class of each sample.

    Args:
        weight: A factor for each class, of shape (classes,), which is kept as a buffer. The mean
            then divides by the total weight of the samples.
        ignore_index: Samples of this class have a loss of 0, and do not count in the mean.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.

    >>> from micrograd_pure import nn
    >>> nn.NLLLoss()([[-0.25, -1.5], [-2.5, -0.1]], [0, 0])
    1.375
    """

    _settings = "ignore_index reduction"
    _function = property(lambda self: F.nll_loss)

    def __init__(
        self,
        weight: "TensorLike | None" = None,
        *,
        ignore_index: int = -100,
        reduction: str = "mean",
    ) -> None:
        self.register_buffer("weight", weight)
        self.ignore_index, self.reduction = ignore_index, reduction


class CrossEntropyLoss(_Loss):
    """The loss for classification, `F.cross_entropy`, as a layer.

    It is called as `loss(input, target)`, with scores of shape (classes,) or (batch, classes, ...)
    that have not been through a softmax. The target is the class of each sample, or probabilities
    in the shape of the scores.

    Args:
        weight: A factor for each class, of shape (classes,), which is kept as a buffer. If the
            targets are classes, the mean then divides by the total weight of the samples.
        ignore_index: If the targets are classes, samples of this one have a loss of 0, and do not
            count in the mean.
        reduction: "mean" or "sum" of the losses, or "none" to keep each.
        label_smoothing: The share of each target that is spread evenly over all classes, from 0 to
            1.

    >>> from micrograd_pure import nn
    >>> round(nn.CrossEntropyLoss()([[5, 0], [0, 0], [0, 5]], [0, 0, 0]), 4)
    1.9022
    """

    _settings = "ignore_index reduction label_smoothing"
    _function = property(lambda self: F.cross_entropy)

    def __init__(
        self,
        weight: "TensorLike | None" = None,
        *,
        ignore_index: int = -100,
        reduction: str = "mean",
        label_smoothing: float = 0.0,
    ) -> None:
        self.register_buffer("weight", weight)
        self.ignore_index, self.reduction, self.label_smoothing = (
            ignore_index,
            reduction,
            label_smoothing,
        )
