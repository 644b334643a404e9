"""Convolution and pooling layers."""

from ..._portable.hints import Sizes, TensorLike
from ...engine.value import Value
from ...kernels.shapes import read_shape, size_of
from .. import functional as F
from ..functional.arguments import one_of, per_dim
from ..functional.windows import convolve, pad_amounts
from ..module import Module
from .basic import uniform_weights


class _Convolution(Module):
    _settings = "in_channels out_channels kernel_size stride padding dilation groups padding_mode"
    _rank: int

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: "Sizes | str" = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
    ) -> None:
        if groups < 1 or in_channels % groups or out_channels % groups:
            raise ValueError(
                f"{in_channels} and {out_channels} channels do not split into {groups} groups"
            )
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size = per_dim("kernel_size", kernel_size, self._rank, 1)
        self.stride = per_dim("stride", stride, self._rank, 1)
        self.dilation = per_dim("dilation", dilation, self._rank, 1)
        pad_amounts(padding, self.kernel_size, self.stride, self.dilation)  # to refuse it early
        self.padding = padding
        self.padding_mode = one_of(
            "padding_mode", padding_mode, ("zeros", "reflect", "replicate", "circular")
        )
        shape = read_shape("Conv", (out_channels, in_channels // groups) + self.kernel_size)
        self.weight = uniform_weights(shape, size_of(shape[1:]))
        self.bias = uniform_weights(shape[:1], size_of(shape[1:])) if bias else None

    def forward(self, input: TensorLike) -> Value:
        steps = (self.stride, self.padding, self.dilation)
        return convolve(  # type: ignore[return-value]
            self._rank, input, self.weight, self.bias, steps, self.groups, self.padding_mode
        )


class Conv1d(_Convolution):
    """Filters that slide along an input of shape ([batch,] channels, length)."""

    _rank = 1


class Conv2d(_Convolution):
    """Filters that slide over an input of shape ([batch,] channels, height, width).

    >>> import micrograd_pure as mp
    >>> mp.nn.Conv2d(1, 4, kernel_size=3, padding="same")(mp.zeros(2, 1, 8, 8)).shape
    (2, 4, 8, 8)
    """

    _rank = 2


class MaxPool2d(Module):
    """The largest entry of each window. By default the windows touch but do not overlap."""

    _settings = "kernel_size stride padding dilation"

    def __init__(
        self,
        kernel_size: Sizes,
        stride: "Sizes | None" = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
    ) -> None:
        self.kernel_size, self.stride = kernel_size, stride
        self.padding, self.dilation = padding, dilation

    def forward(self, input: TensorLike) -> Value:
        return F.max_pool2d(input, self.kernel_size, self.stride, self.padding, self.dilation)


class AvgPool2d(Module):
    """The mean of each window."""

    _settings = "kernel_size stride padding"

    def __init__(
        self, kernel_size: Sizes, stride: "Sizes | None" = None, padding: Sizes = 0
    ) -> None:
        self.kernel_size, self.stride, self.padding = kernel_size, stride, padding

    def forward(self, input: TensorLike) -> Value:
        return F.avg_pool2d(input, self.kernel_size, self.stride, self.padding)
