"""Sliding windows. Convolution and pooling copy each into a row, and then work on the rows."""

from ..._portable.caching import remember
from ..._portable.hints import Shape, Tensor
from ...kernels.shapes import ShapeError, size_of, within_limits
from ...ops.operands import wrap
from ...ops.picking import pick_along
from ...ops.shaping import shaped

_POSITIONS: "dict[object, tuple[Tensor, Shape]]" = {}


def window_positions(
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


def flat_with_windows(
    x: Tensor, kernel: Shape, stride: Shape, dilation: Shape
) -> "tuple[Tensor, Tensor, Shape]":
    """`x` as a matrix with its last dimensions in each row, and `window_positions` for those."""
    outer, sizes = x.shape[: -len(kernel)], x.shape[-len(kernel) :]
    key = (sizes, kernel, stride, dilation)
    positions, counts = _POSITIONS.get(key) or remember(_POSITIONS, key, window_positions(*key), 32)
    return shaped(x, (size_of(outer), size_of(sizes))), positions, counts


def windows_of(x: Tensor, kernel: Shape, stride: Shape, dilation: Shape) -> "tuple[Tensor, Shape]":
    """Slide over the last dimensions. The result's shape is (all before them, windows, entries)."""
    flat, positions, counts = flat_with_windows(x, kernel, stride, dilation)
    return pick_along(flat, 1, None, [positions]), counts
