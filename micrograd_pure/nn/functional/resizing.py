"""`interpolate`."""

from ..._portable.hints import Any, Sequence, Sizes, Tensor, TensorLike
from ..._portable.precision import EPSILON
from ...kernels.shapes import ShapeError, within_limits
from ...ops.operands import as_operand, shape_of
from ...ops.picking import pick_along
from ...ops.shaping import shaped
from .arguments import one_of, per_dim

_RANKS = {"nearest": (1, 2, 3), "linear": (1,), "bilinear": (2,)}


def interpolate(
    input: TensorLike,
    size: "Sizes | None" = None,
    scale_factor: "float | Sequence[float] | None" = None,
    mode: str = "nearest",
    align_corners: "bool | None" = None,
) -> Tensor:
    """Resize each channel of a batch of sequences or images.

    Give either `size` or `scale_factor`: both, or neither, raises `ValueError`. Along each resized
    dimension, entry `i` of the result is read at this place in the input, where `scale` is
    `scale_factor`, or else `out_size / in_size`:

        floor(i / scale)                      # "nearest"
        (i + 0.5) / scale - 0.5               # the linear modes
        i * (in_size - 1) / (out_size - 1)    # the linear modes, with align_corners

    The linear modes blend the two entries around that place, and repeat the edge beyond it. A
    dimension whose size stays the same is left as it is.

    Args:
        input: A tensor of shape (batch, channels, ...), whose dimensions after the channels are
            resized. The batch cannot be left out.
        size: The new sizes, as one number for all those dimensions or one for each.
        scale_factor: What the sizes are multiplied by, as one number or one for each. The products
            are rounded down.
        mode: "nearest" for one to three resized dimensions, "linear" for one, or "bilinear" for
            two. One that does not fit the input raises `ShapeError`.
        align_corners: Whether the first and last entries of the result lie exactly on those of the
            input. With "nearest", it must be None.

    >>> from micrograd_pure.nn import functional as F
    >>> F.interpolate([[[0, 4]]], scale_factor=2)
    Array([[[0.0, 0.0, 4.0, 4.0]]])
    >>> F.interpolate([[[0, 4]]], scale_factor=2, mode="linear")
    Array([[[0.0, 1.0, 3.0, 4.0]]])
    >>> F.interpolate([[[0, 4]]], size=5, mode="linear", align_corners=True)
    Array([[[0.0, 1.0, 2.0, 3.0, 4.0]]])
    """
    x = as_operand(input)
    sizes = shape_of(x)[2:]
    if len(sizes) not in _RANKS[one_of("interpolate: mode", mode, sorted(_RANKS))] or 0 in sizes:
        raise ShapeError(
            f"interpolate: mode {mode!r} does not fit shape {shape_of(x)}, "
            "which must start with the batch and the channels"
        )
    if (size is None) == (scale_factor is None):
        raise ValueError("interpolate needs a size or a scale_factor, and not both")
    if mode == "nearest" and align_corners is not None:
        raise ValueError("interpolate: align_corners is only for the linear modes")
    scales: Any = scale_factor
    scales = scales if isinstance(scales, (tuple, list)) else [scales] * len(sizes)
    if size is None:
        if len(scales) != len(sizes):
            raise ValueError(f"interpolate: {scale_factor} is not a factor for each of {sizes}")
        size = [int(n * scale) for n, scale in zip(sizes, scales)]
    counts = per_dim("interpolate: the size", size, len(sizes), 1)
    within_limits("interpolate", x.shape[:2] + counts)
    for dim, (n, count, scale) in enumerate(zip(sizes, counts, scales), 2):
        step = 1 / scale if scale else n / count
        if mode == "nearest":
            x = _nearest(x, dim, count, step)
        elif count != n:
            x = _linear(x, dim, count, step, align_corners)
    return x


def _nearest(x: Tensor, dim: int, count: int, step: float) -> Tensor:
    places = [min(int(i * step * (1 + 4 * EPSILON)), x.shape[dim] - 1) for i in range(count)]
    return pick_along(x, dim, None, [as_operand(places)])


def _linear(x: Tensor, dim: int, count: int, step: float, align_corners: "bool | None") -> Tensor:
    last = x.shape[dim] - 1
    if align_corners:
        places = [i * last / max(count - 1, 1) for i in range(count)]
    else:  # each entry stands for the middle of its cell
        places = [min(max((i + 0.5) * step - 0.5, 0.0), last) for i in range(count)]
    below = pick_along(x, dim, None, [as_operand([int(p) for p in places])])
    above = pick_along(x, dim, None, [as_operand([min(int(p) + 1, last) for p in places])])
    share = shaped(as_operand([p % 1 for p in places]), (count,) + (1,) * (x.ndim - dim - 1))
    return (1.0 - share) * below + share * above
