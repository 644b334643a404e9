"""Convolution: a linear map of each window; and its transpose."""

from ..._portable.hints import Shape, Sizes, Tensor, TensorLike
from ...kernels.shapes import ShapeError, size_of
from ...ops.linalg import matmul_t
from ...ops.operands import as_operand, shape_of
from ...ops.picking import scatter
from ...ops.shaping import shaped, transpose
from .arguments import of_shape, one_of, per_dim
from .padding import pad
from .windows import window_positions, windows_of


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
    rows, counts = windows_of(x, filters[1:], filters[1:2] + stride, (1,) + dilation)
    rows = shaped(rows, (len(rows), groups, size_of(counts[1:]), size_of(filters[1:])))
    y = matmul_t(shaped(weight, (groups, filters[0] // groups, rows.shape[-1])), rows)
    if bias is not None:
        y = y + shaped(of_shape(name + ": the bias", bias, filters[:1]), y.shape[1:3] + (1,))
    return shaped(y, shape[: -rank - 1] + filters[:1] + counts[1:])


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


def conv_transpose2d(
    input: TensorLike,
    weight: TensorLike,
    bias: "TensorLike | None" = None,
    stride: Sizes = 1,
    padding: Sizes = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
) -> Tensor:
    """A transposed 2D convolution: spread each entry of an image over a window, and add them up.

    It is the gradient of `F.conv2d` with respect to its input, and not its inverse. With a stride,
    it enlarges an image. With one group, each entry of the input adds to the result as follows:

        row, column = i * stride + u * dilation - padding, j * stride + v * dilation - padding
        out[o, row, column] += weight[c, o, u, v] * input[c, i, j]

    Each of `stride`, `padding`, `output_padding` and `dilation` is one number, or a pair for the
    height and the width. Along each of those:

        full_size = (size - 1) * stride + dilation * (kernel_size - 1) + 1
        out_size = full_size - 2 * padding + output_padding

    Args:
        input: A tensor of shape ([batch,] in_channels, height, width).
        weight: The filters, of shape (in_channels, out_channels / groups, kernel_height,
            kernel_width). Unlike in `F.conv2d`, the input channels come first.
        bias: A vector of shape (out_channels,), or None for none.
        stride: The distance between the windows of neighbouring entries.
        padding: How many entries are cut from each end of the result.
        output_padding: How many more entries the result has at the bottom and on the right. It must
            be less than the stride or the dilation.
        groups: The number of equal groups that the input and output channels are split into. Each
            output channel reads only its own group's inputs.
        dilation: The distance between the entries of a window, where 1 means neighbours.

    Returns:
        A tensor of shape ([batch,] out_channels, out_height, out_width).

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.conv_transpose2d([[[1, 10]]], [[[[1, 2], [3, 4]]]], stride=2))
    [[[ 1  2 10 20]
      [ 3  4 30 40]]]
    """
    x, weight = as_operand(input), as_operand(weight)
    shape, filters = shape_of(x), shape_of(weight)
    ranks_fit = len(filters) == 4 and len(shape) in (3, 4) and 0 not in filters + shape[-2:]
    if not ranks_fit or shape[-3] != filters[0] or groups < 1 or filters[0] % groups:
        raise ShapeError(
            f"conv_transpose2d: an input of shape {shape} does not fit a weight of shape "
            f"{filters} with groups={groups}"
        )
    stride, dilation = per_dim("stride", stride, 2, 1), per_dim("dilation", dilation, 2, 1)
    cut, added = per_dim("padding", padding, 2, 0), per_dim("output_padding", output_padding, 2, 0)
    if any(extra >= max(s, d) for extra, s, d in zip(added, stride, dilation)):
        raise ValueError(f"output_padding {added} must be less than the stride or the dilation")
    steps = zip(shape[-2:], filters[2:], stride, dilation)
    sizes = tuple([(n - 1) * s + d * (k - 1) + 1 for n, k, s, d in steps])
    if any(n + extra <= 2 * amount for n, extra, amount in zip(sizes, added, cut)):
        raise ShapeError(f"conv_transpose2d: padding {cut} leaves nothing of an image of {sizes}")
    images, channels, each = size_of(shape[:-3]), filters[1] * groups, filters[0] // groups

    pixels = shaped(x, (images, groups, each, size_of(shape[-2:])))
    windows = transpose(pixels) @ shaped(weight, (groups, each, size_of(filters[1:])))
    places = window_positions(filters[1:2] + sizes, filters[1:], (1,) + stride, (1,) + dilation)[0]
    flat, route = (images * groups, filters[1] * size_of(sizes)), ((0, images * groups, 1), None)
    y = scatter([shaped(windows, flat[:1] + places.shape), places], flat, (route,))

    y = pad(shaped(y, shape[:-3] + (channels,) + sizes), (0, added[1], 0, added[0]))
    y = pad(y, (-cut[1], -cut[1], -cut[0], -cut[0]))
    if bias is None:
        return y
    return y + shaped(of_shape("conv_transpose2d: the bias", bias, (channels,)), (channels, 1, 1))
