"""Normalising layers."""

from ..._portable.hints import Sizes, TensorLike
from ...engine.value import Value
from ...kernels.shapes import ShapeError, read_shape
from ...making.filled import ones, zeros
from ...ops.operands import as_operand, shape_of
from .. import functional as F
from ..module import Module


class LayerNorm(Module):
    """Layer normalisation, which standardises each sample by its own mean and variance.

    It gives the last dimensions a mean of 0 and a variance of 1, then scales and shifts them. The
    input's shape must end in `normalized_shape`, and the output has the same shape.

        y = (x - mean) / sqrt(variance + eps) * weight + bias

    Args:
        normalized_shape: The sizes of the last dimensions, which are normalised together. One
            number means the last dimension alone.
        eps: A small number added to the variance, so that nothing is divided by 0.
        elementwise_affine: Whether it has parameters to learn.
        bias: Whether those include a bias.

    Attributes:
        weight: The scales, of shape `normalized_shape`, ones at first; or None.
        bias: The shifts, of shape `normalized_shape`, zeros at first; or None.

    >>> from micrograd_pure import nn
    >>> print(nn.LayerNorm(3)([[1, 2, 3], [10, 30, 50]]).data)
    [[-1.2247  0.0000  1.2247]
     [-1.2247  0.0000  1.2247]]
    """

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
    """RMS normalisation, which is layer normalisation with no centring and no bias.

    It gives the last dimensions a mean square of 1, then scales them. The input's shape must end in
    `normalized_shape`, and the output has the same shape.

        y = x / sqrt(mean(x * x) + eps) * weight

    Args:
        normalized_shape: The sizes of the last dimensions, which are normalised together. One
            number means the last dimension alone.
        eps: A small number added to the mean square. None means `2**-52`.
        elementwise_affine: Whether it has a `weight` to learn.

    Attributes:
        weight: The scales, of shape `normalized_shape`, ones at first; or None.

    >>> from micrograd_pure import nn
    >>> print(nn.RMSNorm(2)([[1, 7], [10, 70]]).data)
    [[0.2 1.4]
     [0.2 1.4]]
    """

    _settings = "normalized_shape eps"

    def __init__(
        self, normalized_shape: Sizes, eps: "float | None" = None, elementwise_affine: bool = True
    ) -> None:
        self.normalized_shape, self.eps = read_shape("RMSNorm", [normalized_shape]), eps
        self.weight = Value(ones(normalized_shape)) if elementwise_affine else None

    def forward(self, input: TensorLike) -> Value:
        return F.rms_norm(input, self.normalized_shape, self.weight, self.eps)


class GroupNorm(Module):
    """Group normalisation, which standardises each group of channels in each sample.

    It takes (batch, channels, ...), and keeps the shape. A group is a run of neighbouring channels,
    and its statistics are over all its entries in one sample. So, unlike batch normalisation, it is
    the same for any size of batch, and after `eval()`.

        y = (x - mean) / sqrt(variance + eps) * weight + bias

    Args:
        num_groups: The number of equal groups, which must divide `num_channels`.
        num_channels: The number of channels.
        eps: A small number added to the variance, so that nothing is divided by 0.
        affine: Whether it has a `weight` and a `bias` to learn.

    Attributes:
        weight: The scales, of shape (num_channels,), ones at first; or None.
        bias: The shifts, of shape (num_channels,), zeros at first; or None.

    >>> from micrograd_pure import nn
    >>> print(nn.GroupNorm(2, 4)([[1, 3, 50, 10]]).data)
    [[-1  1  1 -1]]
    """

    _settings = "num_groups num_channels eps"

    def __init__(
        self, num_groups: int, num_channels: int, eps: float = 1e-5, affine: bool = True
    ) -> None:
        if num_groups < 1 or num_channels % num_groups:
            raise ValueError(f"{num_channels} channels do not split into {num_groups} groups")
        self.num_groups, self.num_channels, self.eps = num_groups, num_channels, eps
        self.weight = Value(ones(num_channels)) if affine else None
        self.bias = Value(zeros(num_channels)) if affine else None

    def forward(self, input: TensorLike) -> Value:
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)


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
    """Batch normalisation for vectors or sequences, which standardises each channel.

    It takes (batch, channels) or (batch, channels, length), and keeps the shape. A channel's
    statistics are over the batch and the length.

    In training it uses the mean and variance of the batch, and moves its running statistics towards
    them. After `eval()` it uses the running statistics that training left.

        y = (x - mean) / sqrt(variance + eps) * weight + bias
        running = (1 - momentum) * running + momentum * statistic_of_the_batch

    Args:
        num_features: The number of channels.
        eps: A small number added to the variance, so that nothing is divided by 0.
        momentum: How far the running statistics move at each batch, from 0 to 1. With None, they
            are the plain mean over all batches.
        affine: Whether it has a `weight` and a `bias` to learn.
        track_running_stats: Whether it keeps running statistics. Without them, it uses those of the
            batch even after `eval()`.

    Attributes:
        weight: The scales, of shape (num_features,), ones at first; or None.
        bias: The shifts, of shape (num_features,), zeros at first; or None.
        running_mean: A buffer of shape (num_features,), zeros at first; or None.
        running_var: A buffer of shape (num_features,), ones at first; or None. It follows the
            unbiased variance.
        num_batches_tracked: A scalar buffer that counts the batches of training; or None.

    >>> from micrograd_pure import nn
    >>> norm = nn.BatchNorm1d(2)
    >>> print(norm([[1, 10], [2, 30], [3, 50]]).data)
    [[-1.2247 -1.2247]
     [ 0.0000  0.0000]
     [ 1.2247  1.2247]]
    >>> print(norm.running_mean.data)  # a tenth of the way to [2, 30]
    [0.2 3.0]
    """

    _ranks = (2, 3)


class BatchNorm2d(_BatchNorm):
    """Batch normalisation for images, which standardises each channel.

    It takes (batch, channels, height, width), and keeps the shape. A channel's statistics are over
    the batch, the height and the width.

    In training it uses the mean and variance of the batch, and moves its running statistics towards
    them. After `eval()` it uses the running statistics that training left.

        y = (x - mean) / sqrt(variance + eps) * weight + bias
        running = (1 - momentum) * running + momentum * statistic_of_the_batch

    Args:
        num_features: The number of channels.
        eps: A small number added to the variance, so that nothing is divided by 0.
        momentum: How far the running statistics move at each batch, from 0 to 1. With None, they
            are the plain mean over all batches.
        affine: Whether it has a `weight` and a `bias` to learn.
        track_running_stats: Whether it keeps running statistics. Without them, it uses those of the
            batch even after `eval()`.

    Attributes:
        weight: The scales, of shape (num_features,), ones at first; or None.
        bias: The shifts, of shape (num_features,), zeros at first; or None.
        running_mean: A buffer of shape (num_features,), zeros at first; or None.
        running_var: A buffer of shape (num_features,), ones at first; or None. It follows the
            unbiased variance.
        num_batches_tracked: A scalar buffer that counts the batches of training; or None.

    >>> from micrograd_pure import nn
    >>> image = [[[10, 20], [30, 40]]]  # one channel
    >>> print(nn.BatchNorm2d(1)([image]).data)
    [[[[-1.3416 -0.4472]
       [ 0.4472  1.3416]]]]
    """

    _ranks = (4,)
