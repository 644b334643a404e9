"""Functions that make Arrays. A shape is given as `zeros(2, 3)` or as `zeros((2, 3))`."""

import math

from .._portable.hints import Known, Sizes, TensorLike
from ..kernels.shapes import read_shape, whole_number
from ..ops.indexing import counting
from ..ops.logic import eq, select
from ..ops.operands import plain_data
from ..ops.shaping import broadcast_to, unsqueeze
from ..ops.validating import valid_class


def array(data: TensorLike) -> Known:
    """A copy of a number, nested lists or anything with `tolist()`. Bools make a mask."""
    return plain_data("array", data)


def full(shape: Sizes, fill_value: float) -> Known:
    """An Array in which every entry is `fill_value`."""
    return broadcast_to(plain_data("full", fill_value), read_shape("full", [shape]))


def zeros(*shape: Sizes) -> Known:
    """An Array of zeros."""
    return full(read_shape("zeros", shape), 0.0)


def ones(*shape: Sizes) -> Known:
    """An Array of ones."""
    return full(read_shape("ones", shape), 1.0)


def eye(n: int, m: "int | None" = None) -> Known:
    """An `n` by `m` matrix, square by default, with ones on its diagonal."""
    n, m = read_shape("eye", [n, n if m is None else m])
    return select(eq(counting((n, 1)), counting((m,))), 1.0, 0.0)


def arange(start: float, end: "float | None" = None, step: float = 1) -> Known:
    """`start`, `start + step`, ... up to but not including `end`. One argument is the end.

    If all the arguments are ints, so are the entries.

    >>> import micrograd_pure as mp
    >>> mp.arange(1, 2, 0.25)
    Array([1.0, 1.25, 1.5, 1.75])
    """
    start, end = (0, start) if end is None else (start, end)
    if not step or not math.isfinite((end - start) / step):
        raise ValueError(f"arange: cannot get from {start} to {end} in steps of {step}")
    shape = read_shape("arange", [max(math.ceil((end - start) / step), 0)])
    return counting(shape) * step + (start if isinstance(end, int) else float(start))


def linspace(start: float, end: float, steps: int) -> Known:
    """`steps` evenly spaced numbers from `start` to `end`, both included."""
    shape = read_shape("linspace", [steps])
    fractions = counting(shape) / max(shape[0] - 1, 1)
    span = end - start  # each half is measured from its own end, so that both ends are exact
    return select(fractions < 0.5, start + fractions * span, end - (1.0 - fractions) * span)


def one_hot(classes: TensorLike, num_classes: int = -1) -> Known:
    """A new last dimension with a 1 at each class. By default the largest class is the last.

    >>> import micrograd_pure as mp
    >>> mp.one_hot([2, 0], 3)
    Array([[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]])
    """
    classes = unsqueeze(plain_data("one_hot", classes), -1)
    if num_classes == -1:
        num_classes = whole_number("one_hot: the largest class", classes.max()) + 1
    columns = counting(read_shape("one_hot", classes.shape[:-1] + (num_classes,))[-1:])
    return select(eq(valid_class(classes, num_classes), columns), 1.0, 0.0)
