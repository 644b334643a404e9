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
    """Slide filters of shape (out, in / groups, k) along an input of shape ([batch,] in, length).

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
    """Slide filters of shape (out, in / groups, kh, kw) over an input ([batch,] in, h, w)."""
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
    """The largest entry of each window. In a tie, the first gets the whole gradient."""
    windows, shape = _pool_windows(input, kernel_size, stride, padding, dilation, -math.inf)
    return shaped(gather(windows, 2, windows.argmax(2, keepdim=True)), shape)


def avg_pool2d(
    input: TensorLike, kernel_size: Sizes, stride: "Sizes | None" = None, padding: Sizes = 0
) -> Tensor:
    """The mean of each window, counting padding as zeros."""
    windows, shape = _pool_windows(input, kernel_size, stride, padding, 1, 0.0)
    return shaped(windows.mean(2), shape)
