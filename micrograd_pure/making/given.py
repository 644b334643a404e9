"""Tensors made from given data."""

from .._portable.hints import Known, Tensor, TensorLike
from .._portable.precision import EXACT
from ..engine.value import Value
from ..kernels.reading import HoldsTensors, copy_rows, leading_shape
from ..ops.operands import Results, entries_of, plain_data, with_kind


def made(data: Tensor, requires_grad: bool) -> Tensor:
    return Value(data) if requires_grad else Results.number(data)


def array(data: TensorLike) -> Known:
    """Make an Array, which is a tensor with no graph, from a copy of some data.

    Args:
        data: Nested lists of equal lengths, or anything with `tolist()`, such as a NumPy array.
            Python numbers become floats, and bools make a mask. A lone number gives a number. A
            Value that requires a gradient is refused, so pass its `.data`.

    >>> import micrograd_pure as mp
    >>> mp.array([[1, 2], [3, 4]])
    Array([[1.0, 2.0], [3.0, 4.0]])
    >>> mp.array([True, False])
    Array([True, False])
    """
    return plain_data("array", data)


def tensor(data: TensorLike, *, requires_grad: bool = False) -> Known:
    """Make an Array or a Value from a copy of some data. Unlike `array`, it keeps ints as ints.

    Args:
        data: Nested lists of equal lengths, or anything with `tolist()`. One float among the
            entries makes them all floats, and bools alone make a mask. A Value that requires a
            gradient raises `TypeError`, so pass its `.data`.
        requires_grad: Whether to make a Value, which holds floats, in place of an Array.

    >>> import micrograd_pure as mp
    >>> mp.tensor([1, 2]), mp.tensor([1, 2.5])
    (Array([1, 2]), Array([1.0, 2.5]))
    >>> mp.tensor([1, 2], requires_grad=True)
    Value(data=[1.0, 2.0])
    """
    kinds: "set[type]" = set()
    try:
        copy_rows(data, leading_shape(data), kinds)
    except HoldsTensors:
        kinds = set()
    found = plain_data("tensor", data)
    if kinds - {bool} != {int}:
        return made(found, requires_grad)
    if max(map(abs, entries_of(found))) >= EXACT:
        raise ValueError(f"tensor: ints from {EXACT} up are too large for this runtime's floats")
    return made(with_kind(found, int), requires_grad)
