"""Normalising layers."""

from ..._portable.hints import Sizes, TensorLike
from ...engine.value import Value
from ...kernels.shapes import ShapeError, read_shape
from ...ops.operands import as_operand, shape_of
from ...tensors.making import ones, zeros
from .. import functional as F
from ..module import Module


class LayerNorm(Module):
    """Give the last dimensions a mean of 0 and a variance of 1, then scale and shift them."""

    _settings = "normalized_shape eps"

    def __init__(
        self,
        normalized_shape: Sizes,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
    ) -> None:
        self.normalized_shape, self.eps = read_shape("LayerNorm", [normalized_shape]), eps
        self.weight = Value(ones(normalized_shape)) if elementwise_affine else None
        self.bias = Value(zeros(normalized_shape)) if elementwise_affine and bias else None

    def forward(self, input: TensorLike) -> Value:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class RMSNorm(Module):
    """Give the last dimensions a mean square of 1, then scale them."""

    _settings = "normalized_shape eps"

    def __init__(
        self, normalized_shape: Sizes, eps: "float | None" = None, elementwise_affine: bool = True
    ) -> None:
        self.normalized_shape, self.eps = read_shape("RMSNorm", [normalized_shape]), eps
        self.weight = Value(ones(normalized_shape)) if elementwise_affine else None

    def forward(self, input: TensorLike) -> Value:
        return F.rms_norm(input, self.normalized_shape, self.weight, self.eps)


class _BatchNorm(Module):
    _settings = "num_features eps momentum"
    _optional_buffers = ("num_batches_tracked",)
    _ranks: "tuple[int, ...]"
    running_mean: Value
    running_var: Value
    num_batches_tracked: Value

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: "float | None" = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
    ) -> None:
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.weight = Value(ones(num_features)) if affine else None
        self.bias = Value(zeros(num_features)) if affine else None
        self.register_buffer("running_mean", zeros(num_features) if track_running_stats else None)
        self.register_buffer("running_var", ones(num_features) if track_running_stats else None)
        self.register_buffer("num_batches_tracked", 0 if track_running_stats else None)

    def forward(self, input: TensorLike) -> Value:
        x = as_operand(input)
        if len(shape_of(x)) not in self._ranks or x.shape[1] != self.num_features:
            raise ShapeError(f"{self} cannot take an input of shape {shape_of(x)}")
        tracks = self.running_mean is not None
        seen = self.num_batches_tracked.data + 1 if tracks else 1
        momentum = 1.0 / seen if self.momentum is None else self.momentum
        state = (self.running_mean, self.running_var, self.weight, self.bias)
        y = F.batch_norm(x, *state, self.training or not tracks, momentum, self.eps)
        if tracks and self.training:
            self.num_batches_tracked.data = seen
        return y


class BatchNorm1d(_BatchNorm):
    """Normalise each channel of (batch, channels[, length]) over the batch.

    After `eval()` it uses the running statistics that training left. With `momentum=None`, these
    are the plain mean over all batches.
    """

    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    """As `BatchNorm1d`, for inputs of shape (batch, channels, height, width)."""

    _ranks = (4,)
