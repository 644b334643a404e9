"""Pooling: one number for each window of each channel."""

import math

from ..._portable.hints import Any, Sequence, Shape, Sizes, Tensor, TensorLike
from ...kernels.shapes import ShapeError, resized, within_limits
from ...ops.gathering import gather
from ...ops.joining import stack
from ...ops.operands import as_operand, shape_of
from ...ops.picking import pick_along
from ...ops.reductions import constant
from ...ops.shaping import shaped, stretched
from .arguments import per_dim
from .padding import pad
from .windows import flat_with_windows, windows_of


class Pool:
    """Checked settings for windows over the last `rank` dimensions."""

    def __init__(
        self,
        rank: int,
        kernel_size: Sizes,
        stride: "Sizes | None",
        padding: Sizes,
        dilation: Sizes,
        ceil_mode: bool,
    ) -> None:
        self.rank, self.ceil_mode = rank, ceil_mode
        self.kernel = per_dim("kernel_size", kernel_size, rank, 1)
        self.stride = self.kernel if stride is None else per_dim("stride", stride, rank, 1)
        self.padding = per_dim("padding", padding, rank, 0)
        self.dilation = per_dim("dilation", dilation, rank, 1)
        if any(2 * p > k for p, k in zip(self.padding, self.kernel)):
            raise ValueError(f"padding {padding} is more than half of the kernel {self.kernel}")

    def _padded(self, x: Tensor, inner: float, outer: float) -> Tensor:
        """The padding is filled with `inner`, and what `ceil_mode` adds with `outer`."""
        padding: "list[int]" = []
        overhang: "list[int]" = []
        sizes = x.shape[-self.rank :]
        for n, k, s, p, d in zip(sizes, self.kernel, self.stride, self.padding, self.dilation):
            room = n + 2 * p - d * (k - 1) - 1  # how far a window can move
            starts_inside = room + -room % s < n + p
            padding = [p, p] + padding
            overhang = [0, -room % s if self.ceil_mode and starts_inside else 0] + overhang
        return pad(pad(x, padding, value=inner), overhang, value=outer)

    def _windows(self, x: Tensor, inner: float) -> "tuple[Tensor, Shape]":
        padded = self._padded(x, inner, 0.0)
        windows, counts = windows_of(padded, self.kernel, self.stride, self.dilation)
        return windows, x.shape[: -self.rank] + counts

    def largest(self, input: TensorLike) -> Tensor:
        """The windows only say where each winner is. The gradient goes straight back there."""
        x = self._padded(_as_channels(input, self.rank), -math.inf, -math.inf)
        flat, positions, counts = flat_with_windows(x, self.kernel, self.stride, self.dilation)
        winners = pick_along(constant(flat), 1, None, [positions]).argmax(2)
        places = positions[:, 0] + pick_along(positions[0], 0, None, [winners])
        return shaped(gather(flat, 1, places), x.shape[: -self.rank] + counts)

    def mean(self, input: TensorLike, count_include_pad: bool) -> Tensor:
        x = _as_channels(input, self.rank)
        windows, shape = self._windows(x, 0.0)
        if count_include_pad and not self.ceil_mode:
            return shaped(windows.mean(2), shape)
        ones = stretched(1.0, x.shape[-self.rank :])
        counted = self._windows(ones, float(count_include_pad))[0]
        return shaped(windows.sum(2) / counted.sum(2), shape)


def _as_channels(input: TensorLike, rank: int) -> Tensor:
    x = as_operand(input)
    if len(shape_of(x)) - rank not in (1, 2):
        sizes = "length" if rank == 1 else "height, width"
        raise ShapeError(f"pooling needs shape ([batch,] channels, {sizes}), not {shape_of(x)}")
    return x


def max_pool1d(
    input: TensorLike,
    kernel_size: Sizes,
    stride: "Sizes | None" = None,
    padding: Sizes = 0,
    dilation: Sizes = 1,
    ceil_mode: bool = False,
) -> Tensor:
    """Shorten a sequence by taking the largest entry of each window, in each channel.

    In a tie, the first entry gets the whole gradient.

        out_length = (length + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    Args:
        input: A tensor of shape ([batch,] channels, length).
        kernel_size: The length of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many entries of -inf are added at each end, at most half of `kernel_size`.
        dilation: The distance between the entries of a window, where 1 means neighbours.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.

    Returns:
        A tensor of shape ([batch,] channels, out_length).

    >>> from micrograd_pure.nn import functional as F
    >>> F.max_pool1d([[1, 3, 4, 2, 5]], kernel_size=2)
    Array([[3.0, 4.0]])
    >>> F.max_pool1d([[1, 3, 4, 2, 5]], kernel_size=2, ceil_mode=True)
    Array([[3.0, 4.0, 5.0]])
    """
    return Pool(1, kernel_size, stride, padding, dilation, ceil_mode).largest(input)


def avg_pool1d(
    input: TensorLike,
    kernel_size: Sizes,
    stride: "Sizes | None" = None,
    padding: Sizes = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Tensor:
    """Shorten a sequence by taking the mean of each window, in each channel.

        out_length = (length + 2 * padding - kernel_size) // stride + 1

    Args:
        input: A tensor of shape ([batch,] channels, length).
        kernel_size: The length of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many zeros are added at each end, at most half of `kernel_size`.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.
        count_include_pad: Whether the zeros of `padding` count in the mean. The overhang of
            `ceil_mode` never does.

    Returns:
        A tensor of shape ([batch,] channels, out_length).

    >>> from micrograd_pure.nn import functional as F
    >>> F.avg_pool1d([[2, 4, 6, 8]], kernel_size=2, padding=1)
    Array([[1.0, 5.0, 4.0]])
    >>> F.avg_pool1d([[2, 4, 6, 8]], kernel_size=2, padding=1, count_include_pad=False)
    Array([[2.0, 5.0, 8.0]])
    """
    return Pool(1, kernel_size, stride, padding, 1, ceil_mode).mean(input, count_include_pad)


def max_pool2d(
    input: TensorLike,
    kernel_size: Sizes,
    stride: "Sizes | None" = None,
    padding: Sizes = 0,
    dilation: Sizes = 1,
    ceil_mode: bool = False,
) -> Tensor:
    """Shrink an image by taking the largest entry of each window, in each channel.

    In a tie, the first entry gets the whole gradient. Each setting is one number, or a pair for the
    height and the width. Along each of those:

        out_size = (size + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    Args:
        input: A tensor of shape ([batch,] channels, height, width).
        kernel_size: The size of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many entries of -inf are added at each end, at most half of `kernel_size`.
        dilation: The distance between the entries of a window, where 1 means neighbours.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.

    Returns:
        A tensor of shape ([batch,] channels, out_height, out_width).

    >>> from micrograd_pure.nn import functional as F
    >>> F.max_pool2d([[[1, 2, 3, 4], [5, 6, 7, 8]]], kernel_size=2)
    Array([[[6.0, 8.0]]])
    """
    return Pool(2, kernel_size, stride, padding, dilation, ceil_mode).largest(input)


def avg_pool2d(
    input: TensorLike,
    kernel_size: Sizes,
    stride: "Sizes | None" = None,
    padding: Sizes = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Tensor:
    """Shrink an image by taking the mean of each window, in each channel.

    Each setting is one number, or a pair for the height and the width. Along each of those:

        out_size = (size + 2 * padding - kernel_size) // stride + 1

    Args:
        input: A tensor of shape ([batch,] channels, height, width).
        kernel_size: The size of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many zeros are added at each end, at most half of `kernel_size`.
        ceil_mode: Whether the division rounds up, which keeps a last window that hangs over the
            end, unless it would start after the input.
        count_include_pad: Whether the zeros of `padding` count in the mean. The overhang of
            `ceil_mode` never does.

    Returns:
        A tensor of shape ([batch,] channels, out_height, out_width).

    >>> from micrograd_pure.nn import functional as F
    >>> F.avg_pool2d([[[1, 2, 3, 4], [5, 6, 7, 8]]], kernel_size=2)
    Array([[[3.5, 5.5]]])
    """
    return Pool(2, kernel_size, stride, padding, 1, ceil_mode).mean(input, count_include_pad)


def _adaptive_mean(input: TensorLike, output_size: Any, rank: int) -> Tensor:
    x = _as_channels(input, rank)
    asked = list(output_size) if isinstance(output_size, (tuple, list)) else [output_size] * rank
    if len(asked) != rank:
        raise ValueError(f"output_size must be 1 or {rank} numbers, not {output_size}")
    for dim, count in reversed(list(enumerate(asked, x.ndim - rank))):
        n = x.shape[dim]
        count = per_dim("output_size", n if count is None else count, 1, 1)[0]
        within_limits("pooling", resized(x.shape, dim, count))
        spans = [(i * n // count, -(-(i + 1) * n // count), 1) for i in range(count)]
        x = stack([pick_along(x, dim, span).mean(dim) for span in spans], dim)
    return x


def adaptive_avg_pool1d(input: TensorLike, output_size: Sizes) -> Tensor:
    """Average a sequence of any length into `output_size` entries, in each channel.

    The windows are spread evenly, and some overlap unless `output_size` divides the length:

        out[i] = mean(x[floor(i * length / output_size) : ceil((i + 1) * length / output_size)])

    Args:
        input: A tensor of shape ([batch,] channels, length).
        output_size: The length of the result, at least 1. With 1, it is each channel's mean.

    Returns:
        A tensor of shape ([batch,] channels, output_size).

    >>> from micrograd_pure.nn import functional as F
    >>> F.adaptive_avg_pool1d([[1, 2, 3, 4, 5]], 2)
    Array([[2.0, 4.0]])
    """
    return _adaptive_mean(input, output_size, 1)


def adaptive_avg_pool2d(input: TensorLike, output_size: "int | Sequence[int | None]") -> Tensor:
    """Average an image of any size into one of `output_size`, in each channel.

    Along the height and the width, the windows are those of `F.adaptive_avg_pool1d`.

    Args:
        input: A tensor of shape ([batch,] channels, height, width).
        output_size: The pair (out_height, out_width), or one number for both. In a pair, None keeps
            that size of the input.

    Returns:
        A tensor of shape ([batch,] channels, out_height, out_width).

    >>> from micrograd_pure.nn import functional as F
    >>> image = [[[1, 2, 3, 4], [5, 6, 7, 8]]]  # one channel
    >>> F.adaptive_avg_pool2d(image, 1)
    Array([[[4.5]]])
    >>> F.adaptive_avg_pool2d(image, (None, 2))
    Array([[[1.5, 3.5], [5.5, 7.5]]])
    """
    return _adaptive_mean(input, output_size, 2)
