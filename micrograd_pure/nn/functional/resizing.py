"""`interpolate`."""

from ..._portable.hints import Any, Sequence, Sizes, Tensor, TensorLike
from ...kernels.precision import EPSILON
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
    """Resize each channel of a batch of sequences or images."""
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
