"""Convolution and pooling. Both copy each window into a row, and then work on the rows."""

import math

from ..._portable.caching import remember
from ..._portable.hints import Shape, Sizes, Tensor, TensorLike
from ...kernels.shapes import ShapeError, size_of, within_limits
from ...ops.indexing import gather
from ...ops.joining import cat, split
from ...ops.operands import as_operand, shape_of, wrap
from ...ops.picking import pick_along
from ...ops.shaping import shaped, transpose
from .arguments import of_shape, one_of, per_dim
from .basic import linear
from .padding import pad

_POSITIONS: "dict[object, tuple[Tensor, Shape]]" = {}


def _positions(
    sizes: Shape, kernel: Shape, stride: Shape, dilation: Shape
) -> "tuple[Tensor, Shape]":
    """The flat position of each entry of each window, and how many windows fit along each dim."""
    counts = tuple(
        [(n - d * (k - 1) - 1) // s + 1 for n, k, s, d in zip(sizes, kernel, stride, dilation)]
    )
    if min(counts) < 1:
        raise ShapeError(f"a window of shape {kernel} does not fit a padded input of shape {sizes}")
    shape = within_limits("windows", (size_of(counts), size_of(kernel)))
    corners, offsets = [0], [0]
    for n, count, k, s, d in zip(sizes, counts, kernel, stride, dilation):
        corners = [corner * n + i * s for corner in corners for i in range(count)]
        offsets = [offset * n + i * d for offset in offsets for i in range(k)]
    return wrap([[float(c + offset) for offset in offsets] for c in corners], shape), counts


def _windows(x: Tensor, kernel: Shape, stride: Shape, dilation: Shape) -> "tuple[Tensor, Shape]":
    """Slide over the last dimensions. The result's shape is (all before them, windows, entries)."""
    outer, sizes = x.shape[: -len(kernel)], x.shape[-len(kernel) :]
    key = (sizes, kernel, stride, dilation)
    positions, counts = _POSITIONS.get(key) or remember(_POSITIONS, key, _positions(*key), 32)
    return pick_along(shaped(x, (size_of(outer), size_of(sizes))), 1, None, [positions]), counts


def pad_amounts(
    padding: "Sizes | str", kernel: Shape, stride: Shape, dilation: Shape
) -> "list[int]":
    """A convolution's `padding` argument, as `pad` takes it."""
    if not isinstance(padding, str):
        totals = [2 * amount for amount in per_dim("padding", padding, len(kernel), 0)]
    elif one_of("padding", padding, ("same", "valid")) == "valid":
        totals = []
    elif max(stride) > 1:
        raise ValueError("padding 'same' needs a stride of 1")
    else:
        totals = [d * (k - 1) for k, d in zip(kernel, dilation)]
    return [amount for total in reversed(totals) for amount in (total // 2, total - total // 2)]


def convolve(
    rank: int,
    x: TensorLike,
    weight: TensorLike,
    bias: "TensorLike | None",
    steps: "tuple[Sizes, Sizes | str, Sizes]",
    groups: int,
    mode: str = "zeros",
) -> Tensor:
    """A convolution over `rank` dimensions. `steps` is `(stride, padding, dilation)`."""
    name, x, weight = f"conv{rank}d", as_operand(x), as_operand(weight)
    shape, filters = shape_of(x), shape_of(weight)
    ranks_fit = len(filters) == rank + 2 and len(shape) in (rank + 1, rank + 2) and 0 not in filters
    if not ranks_fit or shape[-rank - 1] != filters[1] * groups or filters[0] % groups:
        raise ShapeError(
            f"{name}: an input of shape {shape} does not fit a weight of shape {filters} "
            f"with groups={groups}"
        )
    stride, dilation = per_dim("stride", steps[0], rank, 1), per_dim("dilation", steps[2], rank, 1)
    amounts = pad_amounts(steps[1], filters[2:], stride, dilation)
    x = pad(x, amounts, "constant" if mode == "zeros" else mode)
    # The channels are one more dimension to slide over, in one stride for each group.
    rows, counts = _windows(x, filters[1:], filters[1:2] + stride, (1,) + dilation)
    matrix = shaped(weight, (filters[0], size_of(filters[1:])))
    if groups == 1:
        y = linear(rows, matrix)
    else:
        pairs = zip(split(rows, size_of(counts[1:]), 1), split(matrix, filters[0] // groups))
        y = cat([linear(part, own) for part, own in pairs], -1)
    y = y if bias is None else y + of_shape(name + ": the bias", bias, filters[:1])
    return shaped(transpose(y), shape[: -rank - 1] + filters[:1] + counts[1:])


def conv1d(
    input: TensorLike,
    weight: TensorLike,
    bias: "TensorLike | None" = None,
    stride: Sizes = 1,
    padding: "Sizes | str" = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor:
    """A 1D convolution: slide filters along a sequence, and take a weighted sum at each place.

    The filters are not flipped. With `x` the padded input, one group, and a sum over the input
    channels `c` and the places `k` in a filter:

        out[o, i] = bias[o] + sum(weight[o, c, k] * x[c, i * stride + k * dilation])
        out_length = (length + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    Args:
        input: A tensor of shape ([batch,] in_channels, length).
        weight: The filters, of shape (out_channels, in_channels / groups, kernel_size).
        bias: A vector of shape (out_channels,), or None for none.
        stride: How far the filter moves between outputs.
        padding: How many zeros are added at each end; or "valid" for none; or "same", with a stride
            of 1, for as many as keep the size.
        dilation: The distance between the entries that a filter reads, where 1 means neighbours.
        groups: The number of equal groups that the input and output channels are split into. Each
            output channel reads only its own group's inputs.

    Returns:
        A tensor of shape ([batch,] out_channels, out_length).

    >>> from micrograd_pure.nn import functional as F
    >>> F.conv1d([[1, 4, 9, 16]], [[[-1, 1]]])
    Array([[3.0, 5.0, 7.0]])
    """
    return convolve(1, input, weight, bias, (stride, padding, dilation), groups)


def conv2d(
    input: TensorLike,
    weight: TensorLike,
    bias: "TensorLike | None" = None,
    stride: Sizes = 1,
    padding: "Sizes | str" = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> Tensor:
    """A 2D convolution: slide filters over an image, and take a weighted sum at each place.

    The filters are not flipped. With `x` the padded input, one group, and a sum over the input
    channels `c` and the places `u, v` in a filter:

        row, column = i * stride + u * dilation, j * stride + v * dilation
        out[o, i, j] = bias[o] + sum(weight[o, c, u, v] * x[c, row, column])

    Each of `stride`, `padding` and `dilation` is one number, or a pair for the height and the
    width. Along each of those:

        out_size = (size + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1

    Args:
        input: A tensor of shape ([batch,] in_channels, height, width).
        weight: The filters, of shape (out_channels, in_channels / groups, kernel_height,
            kernel_width).
        bias: A vector of shape (out_channels,), or None for none.
        stride: How far the filter moves between outputs.
        padding: How many zeros are added at each end; or "valid" for none; or "same", with a stride
            of 1, for as many as keep the size.
        dilation: The distance between the entries that a filter reads, where 1 means neighbours.
        groups: The number of equal groups that the input and output channels are split into. Each
            output channel reads only its own group's inputs.

    Returns:
        A tensor of shape ([batch,] out_channels, out_height, out_width).

    >>> from micrograd_pure.nn import functional as F
    >>> image = [[[0, 0, 1, 1], [0, 0, 1, 1], [0, 1, 1, 1]]]  # one channel
    >>> edge = [[[[-1, 1], [-1, 1]]]]  # one filter
    >>> print(F.conv2d(image, edge))
    [[[0 2 0]
      [1 1 0]]]
    """
    return convolve(2, input, weight, bias, (stride, padding, dilation), groups)


def _pool_windows(
    x: TensorLike,
    kernel: Sizes,
    stride: "Sizes | None",
    padding: Sizes,
    dilation: Sizes,
    fill: float,
) -> "tuple[Tensor, Shape]":
    x = as_operand(x)
    if len(shape_of(x)) not in (3, 4):
        raise ShapeError(f"pooling needs shape ([batch,] channels, h, w), not {shape_of(x)}")
    kernel, (rows, columns) = (
        per_dim("kernel_size", kernel, 2, 1),
        per_dim("padding", padding, 2, 0),
    )
    if 2 * rows > kernel[0] or 2 * columns > kernel[1]:
        raise ValueError(f"padding {padding} is more than half of the kernel {kernel}")
    stride = kernel if stride is None else per_dim("stride", stride, 2, 1)
    padded = pad(x, (columns, columns, rows, rows), value=fill)
    windows, counts = _windows(padded, kernel, stride, per_dim("dilation", dilation, 2, 1))
    return windows, x.shape[:-2] + counts


def max_pool2d(
    input: TensorLike,
    kernel_size: Sizes,
    stride: "Sizes | None" = None,
    padding: Sizes = 0,
    dilation: Sizes = 1,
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

    Returns:
        A tensor of shape ([batch,] channels, out_height, out_width).

    >>> from micrograd_pure.nn import functional as F
    >>> F.max_pool2d([[[1, 2, 3, 4], [5, 6, 7, 8]]], kernel_size=2)
    Array([[[6.0, 8.0]]])
    """
    windows, shape = _pool_windows(input, kernel_size, stride, padding, dilation, -math.inf)
    return shaped(gather(windows, 2, windows.argmax(2, keepdim=True)), shape)


def avg_pool2d(
    input: TensorLike, kernel_size: Sizes, stride: "Sizes | None" = None, padding: Sizes = 0
) -> Tensor:
    """Shrink an image by taking the mean of each window, in each channel.

    Each setting is one number, or a pair for the height and the width. Along each of those:

        out_size = (size + 2 * padding - kernel_size) // stride + 1

    Args:
        input: A tensor of shape ([batch,] channels, height, width).
        kernel_size: The size of a window.
        stride: How far the window moves between outputs. None means `kernel_size`, so that the
            windows touch but do not overlap.
        padding: How many zeros are added at each end, at most half of `kernel_size`. They count in
            the mean.

    Returns:
        A tensor of shape ([batch,] channels, out_height, out_width).

    >>> from micrograd_pure.nn import functional as F
    >>> F.avg_pool2d([[[1, 2, 3, 4], [5, 6, 7, 8]]], kernel_size=2)
    Array([[[3.5, 5.5]]])
    """
    windows, shape = _pool_windows(input, kernel_size, stride, padding, 1, 0.0)
    return shaped(windows.mean(2), shape)
