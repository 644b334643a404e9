"""Tensors that are filled by a rule. A shape is given as `zeros(2, 3)` or as `zeros((2, 3))`."""

import math

from .._portable.hints import Known, Sizes, TensorLike
from .._portable.precision import EXACT
from ..kernels.shapes import read_shape, whole_number
from ..ops.dimensions import unsqueeze
from ..ops.gathering import counting
from ..ops.kinds import kind_of
from ..ops.logic import eq, select
from ..ops.operands import as_operand, plain_data, shape_of, with_kind
from ..ops.shaping import broadcast_to
from ..ops.validating import valid_class
from .given import made


def full(shape: Sizes, fill_value: float) -> Known:
    """An Array in which every entry is the same.

    Args:
        shape: A tuple of sizes, or one size for a vector.
        fill_value: The entry. A float gives floats, an int gives ints, and a bool gives a mask.

    >>> import micrograd_pure as mp
    >>> mp.full((2, 2), 0.5)
    Array([[0.5, 0.5], [0.5, 0.5]])
    >>> mp.full(3, 7)
    Array([7, 7, 7])
    """
    entry = fill_value if type(fill_value) is int else plain_data("full", fill_value)
    return broadcast_to(entry, read_shape("full", [shape]))


def zeros(*shape: Sizes, requires_grad: bool = False) -> Known:
    """An Array of zeros.

    Args:
        *shape: The size of each dimension, one by one or as a tuple.
        requires_grad: Whether to make a Value, which can be trained, in place of an Array.

    >>> import micrograd_pure as mp
    >>> mp.zeros(2, 3)
    Array([[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]])
    """
    return made(full(read_shape("zeros", shape), 0.0), requires_grad)


empty = zeros  # PyTorch leaves its entries open


def ones(*shape: Sizes, requires_grad: bool = False) -> Known:
    """An Array of ones.

    Args:
        *shape: The size of each dimension, one by one or as a tuple.
        requires_grad: Whether to make a Value, which can be trained, in place of an Array.

    >>> import micrograd_pure as mp
    >>> mp.ones(2, 3)
    Array([[1.0, 1.0, 1.0], [1.0, 1.0, 1.0]])
    """
    return made(full(read_shape("ones", shape), 1.0), requires_grad)


def full_like(x: TensorLike, fill_value: float) -> Known:
    """An Array in the shape of `x`, in which every entry is the same.

    Args:
        x: The tensor whose shape to take. The result holds floats, ints or bools, as it does.
        fill_value: The entry. One that `x` could not hold, such as 0.5 among ints, raises
            `ValueError`.

    >>> import micrograd_pure as mp
    >>> mp.full_like(mp.zeros(2), 7), mp.full_like(mp.arange(2), 7)
    (Array([7.0, 7.0]), Array([7, 7]))
    """
    x = as_operand(x)
    entry = with_kind(fill_value, kind_of(x))
    if kind_of(entry) is not kind_of(x):
        raise ValueError(f"full_like: {fill_value} is no {kind_of(x).__name__}: pass x.float()")
    return full(shape_of(x), entry)  # type: ignore[arg-type]


def zeros_like(x: TensorLike) -> Known:
    """An Array of zeros in the shape of `x`. It holds floats, ints or bools, as `x` does.

    >>> import micrograd_pure as mp
    >>> mp.zeros_like(mp.Value([1.0, 2.0])), mp.zeros_like([True, False])
    (Array([0.0, 0.0]), Array([False, False]))
    """
    return full_like(x, 0)


def ones_like(x: TensorLike) -> Known:
    """An Array of ones in the shape of `x`. It holds floats, ints or bools, as `x` does.

    >>> import micrograd_pure as mp
    >>> mp.ones_like(mp.zeros(2)), mp.ones_like(mp.arange(2))
    (Array([1.0, 1.0]), Array([1, 1]))
    """
    return full_like(x, 1)


def eye(n: int, m: "int | None" = None) -> Known:
    """The identity matrix, with ones on its diagonal and zeros elsewhere.

    Args:
        n: The number of rows.
        m: The number of columns, or None for a square matrix.

    >>> import micrograd_pure as mp
    >>> mp.eye(2, 3)
    Array([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    """
    n, m = read_shape("eye", [n, n if m is None else m])
    return select(eq(counting((n, 1)), counting((m,))), 1.0, 0.0)


def arange(start: float, end: "float | None" = None, step: float = 1) -> Known:
    """A vector of `start`, `start + step`, and so on, up to but not including `end`.

    It has `ceil((end - start) / step)` entries. If all the arguments are ints, so are the entries.

    Args:
        start: The first entry. Given alone, it is the end, and the first entry is 0.
        end: The number to stop before.
        step: The gap between entries. It may be negative, but not 0.

    >>> import micrograd_pure as mp
    >>> mp.arange(3), mp.arange(1, 2, 0.25)
    (Array([0, 1, 2]), Array([1.0, 1.25, 1.5, 1.75]))
    """
    start, end = (0, start) if end is None else (start, end)
    if not step or not math.isfinite((end - start) / step):
        raise ValueError(f"arange: cannot get from {start} to {end} in steps of {step}")
    if (
        all(type(n) is int for n in (start, end, step))
        and max(abs(start), abs(end), abs(end - start)) > EXACT
    ):
        raise ValueError(f"arange: ints past {EXACT} are too large for this runtime's floats")
    shape = read_shape("arange", [max(math.ceil((end - start) / step), 0)])
    return counting(shape) * step + (start if isinstance(end, int) else float(start))


def linspace(start: float, end: float, steps: int) -> Known:
    """A vector of evenly spaced numbers that includes both ends.

    Args:
        start: The first entry.
        end: The last entry.
        steps: The number of entries. With 1, there is only `start`.

    >>> import micrograd_pure as mp
    >>> mp.linspace(0, 1, 5)
    Array([0.0, 0.25, 0.5, 0.75, 1.0])
    """
    shape = read_shape("linspace", [steps])
    fractions = counting(shape) / max(shape[0] - 1, 1)
    span = end - start  # each half is measured from its own end, so that both ends are exact
    return select(fractions < 0.5, start + fractions * span, end - (1.0 - fractions) * span)


def one_hot(classes: TensorLike, num_classes: int = -1) -> Known:
    """Encode each class as a row of zeros with a 1 at that class.

    Args:
        classes: Whole numbers from 0 to `num_classes - 1`, in any shape.
        num_classes: The length of a row. With -1, the largest class is the last.

    Returns:
        An Array of ints, of shape `classes.shape + (num_classes,)`.

    >>> import micrograd_pure as mp
    >>> mp.one_hot([2, 0], 3)
    Array([[0, 0, 1], [1, 0, 0]])
    """
    classes = unsqueeze(plain_data("one_hot", classes), -1)
    if num_classes == -1:
        num_classes = whole_number("one_hot: the largest class", classes.max()) + 1
    columns = counting(read_shape("one_hot", classes.shape[:-1] + (num_classes,))[-1:])
    return select(eq(valid_class(classes, num_classes), columns), 1, 0)
