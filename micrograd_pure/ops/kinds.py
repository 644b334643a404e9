"""What a tensor's entries stand for: `float`, `int` (counts and positions) or `bool` (a mask).

Entries are always held as floats. Their *kind* says how they are read back, and whether they can
select. An operation names the kind of its result, or one of these functions of its operands.
"""

from .._portable.hints import Any, Sequence, Tensor
from .._portable.precision import EXACT


def kind_of(x: Any) -> type:
    kind = type(x)
    return kind if kind is float or kind is int or kind is bool else x._kind


def first(operands: "Sequence[Tensor]") -> type:
    """For an operation that only moves or picks the entries of its first operand."""
    return kind_of(operands[0])


def widest(operands: "Sequence[Tensor]") -> type:
    """A float among the operands makes the result one. Failing that, so does an int."""
    kind: type = bool
    for x in operands:
        found = kind_of(x)
        if found is float:
            return float
        kind = int if found is int else kind
    return kind


def counted(operands: "Sequence[Tensor]") -> type:
    """For arithmetic, in which a mask counts as ones and zeros."""
    return float if widest(operands) is float else int


def as_kind(entry: float, kind: type) -> float:
    """An entry as a Python number. One that is too large to be an exact int stays as it is."""
    return entry if kind is int and not abs(entry) <= EXACT else kind(entry)
