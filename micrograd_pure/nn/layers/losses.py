"""The losses as layers, which keep their settings. Each is called as `loss(input, target)`."""

from ..._portable.hints import TensorLike
from ...engine.value import Value
from .. import functional as F
from ..module import Module


class _Loss(Module):
    _function: str

    def forward(self, input: TensorLike, target: TensorLike) -> Value:
        options = {
            name: getattr(self, name) for name in self._settings.split() + list(self._buffers)
        }
        loss: Value = getattr(F, self._function)(input, target, **options)
        return loss


class MSELoss(_Loss):
    """`F.mse_loss` as a layer."""

    _function, _settings = "mse_loss", "reduction"

    def __init__(self, *, reduction: str = "mean") -> None:
        self.reduction = reduction


class L1Loss(_Loss):
    """`F.l1_loss` as a layer."""

    _function, _settings = "l1_loss", "reduction"

    def __init__(self, *, reduction: str = "mean") -> None:
        self.reduction = reduction


class HuberLoss(_Loss):
    """`F.huber_loss` as a layer."""

    _function, _settings = "huber_loss", "reduction delta"

    def __init__(self, reduction: str = "mean", delta: float = 1.0) -> None:
        self.reduction, self.delta = reduction, delta


class SmoothL1Loss(_Loss):
    """`F.smooth_l1_loss` as a layer."""

    _function, _settings = "smooth_l1_loss", "reduction beta"

    def __init__(self, *, reduction: str = "mean", beta: float = 1.0) -> None:
        self.reduction, self.beta = reduction, beta


class KLDivLoss(_Loss):
    """`F.kl_div` as a layer."""

    _function, _settings = "kl_div", "reduction log_target"

    def __init__(self, *, reduction: str = "mean", log_target: bool = False) -> None:
        self.reduction, self.log_target = reduction, log_target


class BCELoss(_Loss):
    """`F.binary_cross_entropy` as a layer."""

    _function, _settings = "binary_cross_entropy", "reduction"

    def __init__(self, weight: "TensorLike | None" = None, *, reduction: str = "mean") -> None:
        self.register_buffer("weight", weight)
        self.reduction = reduction


class BCEWithLogitsLoss(_Loss):
    """`F.binary_cross_entropy_with_logits` as a layer."""

    _function, _settings = "binary_cross_entropy_with_logits", "reduction"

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
    """`F.nll_loss` as a layer."""

    _function, _settings = "nll_loss", "ignore_index reduction"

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
    """`F.cross_entropy` as a layer."""

    _function, _settings = "cross_entropy", "ignore_index reduction label_smoothing"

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
