"""Convolution layers."""

from ..._portable.hints import Sizes, TensorLike
from ...engine.value import Value
from ...kernels.shapes import read_shape, size_of
from .. import functional as F
from ..functional.arguments import one_of, per_dim
from ..functional.convolution import convolve, pad_amounts
from ..module import Module
from .linear import uniform_weights


def _check_groups(inputs: int, outputs: int, groups: int) -> None:
    if groups < 1 or inputs % groups or outputs % groups:
        raise ValueError(f"{inputs} and {outputs} channels do not split into {groups} groups")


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
        _check_groups(in_channels, out_channels, groups)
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
    """A 1D convolution layer, whose learned filters slide along a sequence as in `F.conv1d`.

    It maps ([batch,] in_channels, length) to ([batch,] out_channels, out_length), where:

        out_length = (length + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    The weight and the bias are drawn evenly from within `1 / sqrt(n)` of 0, where `n` is the number
    of weights in one filter.

    Args:
        in_channels: The number of channels in the input.
        out_channels: The number of filters, each of which makes a channel of the output.
        kernel_size: The length of a filter.
        stride: How far the filter moves between outputs.
        padding: How many entries are added at each end; or "valid" for none; or "same", with a
            stride of 1, for as many as keep the size.
        dilation: The distance between the entries that a filter reads, where 1 means neighbours.
        groups: The number of equal groups that the input and output channels are split into. Each
            output channel reads only its own group's inputs.
        bias: Whether each output channel has a bias.
        padding_mode: What the added entries are: "zeros", or "reflect", "replicate" or "circular",
            as in `F.pad`.

    Attributes:
        weight: A parameter of shape (out_channels, in_channels / groups, kernel_size).
        bias: A parameter of shape (out_channels,), or None.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> conv = nn.Conv1d(2, 4, kernel_size=3, stride=2)
    >>> conv(mp.zeros(5, 2, 11)).shape, conv.weight.shape
    ((5, 4, 5), (4, 2, 3))
    """

    _rank = 1


class Conv2d(_Convolution):
    """A 2D convolution layer, whose learned filters slide over an image as in `F.conv2d`.

    It maps ([batch,] in_channels, height, width) to ([batch,] out_channels, out_height, out_width).
    Each of `kernel_size`, `stride`, `padding` and `dilation` is one number, or a pair for the
    height and the width. Along each of those:

        out_size = (size + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    The weight and the bias are drawn evenly from within `1 / sqrt(n)` of 0, where `n` is the number
    of weights in one filter.

    Args:
        in_channels: The number of channels in the input, such as 3 for a colour image.
        out_channels: The number of filters, each of which makes a channel of the output.
        kernel_size: The height and width of a filter.
        stride: How far the filter moves between outputs.
        padding: How many entries are added at each end; or "valid" for none; or "same", with a
            stride of 1, for as many as keep the size.
        dilation: The distance between the entries that a filter reads, where 1 means neighbours.
        groups: The number of equal groups that the input and output channels are split into. Each
            output channel reads only its own group's inputs.
        bias: Whether each output channel has a bias.
        padding_mode: What the added entries are: "zeros", or "reflect", "replicate" or "circular",
            as in `F.pad`.

    Attributes:
        weight: A parameter of shape (out_channels, in_channels / groups, kernel_height,
            kernel_width).
        bias: A parameter of shape (out_channels,), or None.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> images = mp.zeros(2, 1, 8, 8)
    >>> nn.Conv2d(1, 4, kernel_size=3)(images).shape
    (2, 4, 6, 6)
    >>> nn.Conv2d(1, 4, kernel_size=3, padding="same")(images).shape
    (2, 4, 8, 8)
    """

    _rank = 2


class ConvTranspose2d(Module):
    """A transposed 2D convolution layer, which can enlarge an image as in `F.conv_transpose2d`.

    It maps ([batch,] in_channels, height, width) to ([batch,] out_channels, out_height, out_width).
    Each of `kernel_size`, `stride`, `padding`, `output_padding` and `dilation` is one number, or a
    pair for the height and the width. Along each of those:

        full_size = (size - 1) * stride + dilation * (kernel_size - 1) + 1
        out_size = full_size - 2 * padding + output_padding

    The weight and the bias are drawn evenly from within `1 / sqrt(n)` of 0, where `n` is the number
    of weights for one input channel.

    Args:
        in_channels: The number of channels in the input.
        out_channels: The number of channels in the output.
        kernel_size: The height and width of the window that each entry is spread over.
        stride: The distance between the windows of neighbouring entries.
        padding: How many entries are cut from each end of the result.
        output_padding: How many more entries the result has at the bottom and on the right. It must
            be less than the stride or the dilation.
        groups: The number of equal groups that the input and output channels are split into. Each
            output channel reads only its own group's inputs.
        bias: Whether each output channel has a bias.
        dilation: The distance between the entries of a window, where 1 means neighbours.

    Attributes:
        weight: A parameter of shape (in_channels, out_channels / groups, kernel_height,
            kernel_width).
        bias: A parameter of shape (out_channels,), or None.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> double = nn.ConvTranspose2d(3, 2, kernel_size=4, stride=2, padding=1)
    >>> double(mp.zeros(1, 3, 5, 5)).shape, double.weight.shape
    ((1, 2, 10, 10), (3, 2, 4, 4))
    """

    _settings = "in_channels out_channels kernel_size stride padding output_padding groups dilation"

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Sizes = 1,
    ) -> None:
        _check_groups(in_channels, out_channels, groups)
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size = per_dim("kernel_size", kernel_size, 2, 1)
        self.stride, self.padding = (
            per_dim("stride", stride, 2, 1),
            per_dim("padding", padding, 2, 0),
        )
        self.output_padding = per_dim("output_padding", output_padding, 2, 0)
        self.dilation = per_dim("dilation", dilation, 2, 1)
        shape = read_shape("Conv", (in_channels, out_channels // groups) + self.kernel_size)
        self.weight = uniform_weights(shape, size_of(shape[1:]))
        self.bias = uniform_weights((out_channels,), size_of(shape[1:])) if bias else None

    def forward(self, input: TensorLike) -> Value:
        steps = (self.stride, self.padding, self.output_padding, self.groups, self.dilation)
        return F.conv_transpose2d(input, self.weight, self.bias, *steps)
