"""Whole numbers drawn at random. They come from uniform draws, so they compile and export."""

from .._portable.hints import Any, Known, Sizes, TensorLike
from .._portable.precision import EXACT
from ..kernels.sampling import multinomial_rows
from ..kernels.shapes import ShapeError, read_shape, whole_number
from ..ops.arithmetic import add
from ..ops.elementwise import Op
from ..ops.operands import as_operand, shape_of
from ..ops.primitive import mark_builtin
from ..ops.sorting import argsort
from ..ops.tensorwise import TensorOp
from .drawn import rand

_whole_part = Op("whole_part", "{0} // 1.0", None, kind=int)
_multinomial = TensorOp(
    "multinomial",
    multinomial_rows,
    None,
    None,
    shape=lambda shape, drawn, count: shape[:-1] + (count or drawn[-1],),
    kind=int,
)


def randint(low: Any = 0, high: Any = None, size: "Sizes | None" = None) -> Known:
    """An Array of ints, drawn evenly from `low` up to but not including `high`.

    Args:
        low: The least int. It may be left out, as in `randint(high, size)`, and is then 0.
        high: The int to stop before. A range that is empty, or that is too large for floats to
            hold exactly, raises `ValueError`.
        size: The shape. It must be given, as a tuple or a list.

    >>> import micrograd_pure as mp
    >>> mp.manual_seed(0)
    >>> mp.randint(1, 7, (2, 3))
    Array([[6, 5, 3], [2, 4, 3]])
    """
    if size is None or high is None:
        low, high, size = 0, low, high if size is None else size
    if not isinstance(size, (tuple, list)):
        raise TypeError("randint needs a tuple as its size, as in randint(0, 10, (3,))")
    low, high = whole_number("randint: low", low), whole_number("randint: high", high)
    if not low < high or max(high - low, -low, high) > EXACT:
        raise ValueError(f"randint: from {low} to {high} is empty, or too far for exact floats")
    return add(_whole_part(rand(size) * (high - low)), low)


def randperm(n: int) -> Known:
    """A vector of the `n` ints from 0 to `n - 1`, in a random order.

    >>> import micrograd_pure as mp
    >>> mp.manual_seed(0)
    >>> mp.randperm(5)
    Array([3, 2, 4, 1, 0])
    """
    return argsort(rand(read_shape("randperm", [whole_number("randperm: n", n)])))


def multinomial(x: TensorLike, num_samples: int, replacement: bool = False) -> Known:
    """Draw classes at random, with chances in proportion to their weights.

    Args:
        x: The weights, of shape (classes,) or (rows, classes). They need not add up to 1. A
            negative weight, an inf, a nan or a row of zeros raises `ValueError`.
        num_samples: How many classes to draw from each row, at least 1.
        replacement: Whether a class can be drawn again. If not, a row with fewer than
            `num_samples` weights above 0 raises `ValueError`.

    Returns:
        An Array of ints, of shape (num_samples,) or (rows, num_samples).

    >>> import micrograd_pure as mp
    >>> mp.manual_seed(0)
    >>> mp.multinomial([1, 0, 1], 5, replacement=True)
    Array([2, 2, 0, 0, 2])
    """
    x, count = as_operand(x), whole_number("num_samples", num_samples)
    shape = shape_of(x)
    if len(shape) not in (1, 2) or not shape[-1]:
        raise ShapeError(f"multinomial needs shape ([rows,] classes), not {shape}")
    if count < 1 or (count > shape[-1] and not replacement):
        raise ValueError(
            f"multinomial: cannot draw {count} of {shape[-1]} classes"
            + " without replacement" * (not replacement)
        )
    if replacement or count == 1:
        return _multinomial(x, rand(shape[:-1] + (count,)), 0)
    return _multinomial(x, rand(shape), count)


mark_builtin(_whole_part, _multinomial)
