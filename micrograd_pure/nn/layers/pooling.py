"""Layers that make a sequence or an image smaller or larger, and have no weights."""

from ..._portable.hints import Sequence, Sizes, TensorLike
from ...engine.value import Value
from .. import functional as F
from ..functional.pooling import Pool
from ..module import Module


class _MaxPool(Module):
    _settings = "kernel_size stride padding dilation ceil_mode"
    _rank: int

    def __init__(
        self,
        kernel_size: Sizes,
        stride: "Sizes | None" = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        *,
        ceil_mode: bool = False,
    ) -> None:
        self.kernel_size, self.stride, self.padding = kernel_size, stride, padding
        self.dilation, self.ceil_mode = dilation, ceil_mode
        self._pool()  # to refuse bad settings early

    def _pool(self) -> Pool:
        steps = (self.stride, self.padding, self.dilation)
        return Pool(self._rank, self.kernel_size, *steps, self.ceil_mode)

    def forward(self, input: TensorLike) -> Value:
        return self._pool().largest(input)  # type: ignore[return-value]


class MaxPool1d(_MaxPool):
    """A layer that shortens a sequence by taking the largest entry of each window.

    It maps ([batch,] channels, length) to ([batch,] channels, out_length), where:

        out_length = (length + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    Args:
        kernel_size: The length of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many entries of -inf are added at each end, at most half of `kernel_size`.
        dilation: The distance between the entries of a window, where 1 means neighbours.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.

    >>> from micrograd_pure import nn
    >>> nn.MaxPool1d(2)([[1, 3, 4, 2, 5]])
    Array([[3.0, 4.0]])
    """

    _rank = 1


class MaxPool2d(_MaxPool):
    """A layer that shrinks an image by taking the largest entry of each window, in each channel.

    It maps ([batch,] channels, height, width) to ([batch,] channels, out_height, out_width). Each
    setting is one number, or a pair for the height and the width. Along each of those:

        out_size = (size + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    Args:
        kernel_size: The size of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many entries of -inf are added at each end, at most half of `kernel_size`.
        dilation: The distance between the entries of a window, where 1 means neighbours.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.

    >>> from micrograd_pure import nn
    >>> nn.MaxPool2d(2)([[[1, 2, 3, 4], [5, 6, 7, 8]]])
    Array([[[6.0, 8.0]]])
    """

    _rank = 2


class _AvgPool(Module):
    _settings = "kernel_size stride padding ceil_mode count_include_pad"
    _rank: int

    def __init__(
        self,
        kernel_size: Sizes,
        stride: "Sizes | None" = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        self.kernel_size, self.stride, self.padding = kernel_size, stride, padding
        self.ceil_mode, self.count_include_pad = ceil_mode, count_include_pad
        self._pool()  # to refuse bad settings early

    def _pool(self) -> Pool:
        return Pool(self._rank, self.kernel_size, self.stride, self.padding, 1, self.ceil_mode)

    def forward(self, input: TensorLike) -> Value:
        return self._pool().mean(input, self.count_include_pad)  # type: ignore[return-value]


class AvgPool1d(_AvgPool):
    """A layer that shortens a sequence by taking the mean of each window.

    It maps ([batch,] channels, length) to ([batch,] channels, out_length), where:

        out_length = (length + 2 * padding - kernel_size) // stride + 1

    Args:
        kernel_size: The length of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many zeros are added at each end, at most half of `kernel_size`.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.
        count_include_pad: Whether the zeros of `padding` count in the mean. The overhang of
            `ceil_mode` never does.

    >>> from micrograd_pure import nn
    >>> nn.AvgPool1d(2)([[2, 4, 6, 8]])
    Array([[3.0, 7.0]])
    """

    _rank = 1


class AvgPool2d(_AvgPool):
    """A layer that shrinks an image by taking the mean of each window, in each channel.

    It maps ([batch,] channels, height, width) to ([batch,] channels, out_height, out_width). Each
    setting is one number, or a pair for the height and the width. Along each of those:

        out_size = (size + 2 * padding - kernel_size) // stride + 1

    Args:
        kernel_size: The size of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many zeros are added at each end, at most half of `kernel_size`.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.
        count_include_pad: Whether the zeros of `padding` count in the mean. The overhang of
            `ceil_mode` never does.

    >>> from micrograd_pure import nn
    >>> nn.AvgPool2d(2)([[[1, 2, 3, 4], [5, 6, 7, 8]]])
    Array([[[3.5, 5.5]]])
    """

    _rank = 2


class AdaptiveAvgPool1d(Module):
    """A layer that averages a sequence of any length into `output_size` entries.

    It maps ([batch,] channels, length) to ([batch,] channels, output_size), with the windows of
    `F.adaptive_avg_pool1d`.

    >>> from micrograd_pure import nn
    >>> nn.AdaptiveAvgPool1d(2)([[1, 2, 3, 4, 5]])
    Array([[2.0, 4.0]])
    """

    _settings = "output_size"

    def __init__(self, output_size: Sizes) -> None:
        self.output_size = output_size

    def forward(self, input: TensorLike) -> Value:
        return F.adaptive_avg_pool1d(input, self.output_size)


class AdaptiveAvgPool2d(Module):
    """A layer that averages an image of any size into one of `output_size`.

    It maps ([batch,] channels, height, width) to ([batch,] channels, out_height, out_width), as
    `F.adaptive_avg_pool2d` does.

    Args:
        output_size: The pair (out_height, out_width), or one number for both. In a pair, None keeps
            that size of the input.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> nn.AdaptiveAvgPool2d(1)(mp.zeros(2, 3, 5, 7)).shape
    (2, 3, 1, 1)
    """

    _settings = "output_size"

    def __init__(self, output_size: "int | Sequence[int | None]") -> None:
        self.output_size = output_size

    def forward(self, input: TensorLike) -> Value:
        return F.adaptive_avg_pool2d(input, self.output_size)


class Upsample(Module):
    """A layer that resizes each channel of a batch of sequences or images, by `F.interpolate`.

    It takes (batch, channels, ...), and resizes the dimensions after the channels. Give either
    `size` or `scale_factor`. The settings are checked when the layer is called.

    Args:
        size: The new sizes, as one number for all those dimensions or one for each.
        scale_factor: What the sizes are multiplied by, as one number or one for each.
        mode: "nearest"; or "linear" for sequences, or "bilinear" for images.
        align_corners: Whether the first and last entries of the result lie exactly on those of the
            input. With "nearest", it must be None.

    >>> from micrograd_pure import nn
    >>> print(nn.Upsample(scale_factor=2)([[[[1, 2]]]]))
    [[[[1 1 2 2]
       [1 1 2 2]]]]
    """

    _settings = "size scale_factor mode align_corners"

    def __init__(
        self,
        size: "Sizes | None" = None,
        scale_factor: "float | Sequence[float] | None" = None,
        mode: str = "nearest",
        align_corners: "bool | None" = None,
    ) -> None:
        self.size, self.scale_factor = size, scale_factor
        self.mode, self.align_corners = mode, align_corners

    def forward(self, input: TensorLike) -> Value:
        return F.interpolate(input, self.size, self.scale_factor, self.mode, self.align_corners)
