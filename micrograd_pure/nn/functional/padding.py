"""`pad`."""

from ..._portable.hints import Sequence, Tensor, TensorLike
from ...kernels.shapes import ShapeError, read_ints, resized, within_limits
from ...ops.joining import cat_op
from ...ops.kinds import kind_of
from ...ops.operands import as_operand, shape_of, with_kind
from ...ops.picking import pick_along
from ...ops.shaping import stretched
from .arguments import of_shape, one_of

#: For each mode, the entry that position `i` copies when it lies outside `range(n)`.
_SOURCES = {
    "reflect": lambda i, n: -i if i < 0 else min(i, 2 * (n - 1) - i),
    "replicate": lambda i, n: min(max(i, 0), n - 1),
    "circular": lambda i, n: i % n,
}


def pad(
    input: TensorLike, pad: "Sequence[int]", mode: str = "constant", value: float = 0.0
) -> Tensor:
    """Add entries before and after the last dimensions of a tensor.

    Args:
        input: A tensor of any shape.
        pad: The amounts `(before, after)` for the last dimension, then for the one before it, and
            so on. For an image they are `(left, right, top, bottom)`. A negative amount cuts
            entries off.
        mode: What the new entries are. "constant" is `value`; "reflect" mirrors the data about its
            end, which is not repeated; "replicate" repeats the end; and "circular" wraps round.
        value: The number to fill with, for "constant" only.

    Returns:
        A tensor in which each padded size has grown by `before + after`.

    >>> from micrograd_pure.nn import functional as F
    >>> F.pad([1, 2, 3], (1, 2))
    Array([0.0, 1.0, 2.0, 3.0, 0.0, 0.0])
    >>> F.pad([1, 2, 3], (1, 2), mode="reflect")
    Array([2.0, 1.0, 2.0, 3.0, 2.0, 1.0])
    """
    x, amounts = as_operand(input), read_ints("pad: an amount", [pad])
    one_of("pad: mode", mode, ("constant", "reflect", "replicate", "circular"))
    if mode != "constant" and value:
        raise ValueError(f"pad: mode {mode!r} takes no value")
    rank = len(shape_of(x))
    if len(amounts) % 2 or len(amounts) > 2 * rank:
        raise ShapeError(f"pad: {amounts} are not pairs for dimensions of shape {shape_of(x)}")
    for i in range(len(amounts) // 2):
        before, after = amounts[2 * i], amounts[2 * i + 1]
        if before or after:
            x = _pad_along(x, rank - 1 - i, before, after, mode, value or 0.0)
    return x


def _pad_along(x: Tensor, dim: int, before: int, after: int, mode: str, value: float) -> Tensor:
    shape, n = x.shape, x.shape[dim]
    within_limits("pad", resized(shape, dim, n + before + after))
    start, stop = max(-before, 0), n - max(-after, 0)
    first, span = (start, stop - start) if mode == "circular" else (0, n)  # it cuts, then wraps
    too_far = mode != "replicate" and max(before, after) > (n - 1 if mode == "reflect" else span)
    if start > stop or (mode != "constant" and (too_far or span == 0)):
        raise ShapeError(f"pad: ({before}, {after}) is too much for dim {dim} of shape {shape}")
    if mode != "constant":
        sources = [first + _SOURCES[mode](i - first, span) for i in range(-before, n + after)]
        return pick_along(x, dim, None, [as_operand(sources)])
    filler = with_kind(of_shape("pad: the value", value, ()), kind_of(x))
    head, tail = [stretched(filler, resized(shape, dim, max(k, 0))) for k in (before, after)]
    kept = x if stop - start == n else pick_along(x, dim, (start, stop, 1))
    return cat_op([head, kept, tail], dim)
