"""Masks, and the operations that choose by them. A mask selects; it never multiplies."""
# mypy: disable-error-code="empty-body"

from .._portable.hints import Known, Tensor, TensorLike
from .elementwise import Op, elementwise
from .kinds import kind_of, widest
from .operands import as_operand, with_kind
from .primitive import mark_builtin

lt = Op("lt", "{0} < {1}", None, None, kind=bool)
le = Op("le", "{0} <= {1}", None, None, kind=bool)


@elementwise("{0} == {1}", None, None, kind=bool)
def eq(x: TensorLike, y: TensorLike) -> Known:
    """A mask of where `x` and `y` are equal. Unlike `==`, it compares the data of two Values.

    >>> import micrograd_pure as mp
    >>> mp.eq([1, 2, 3], 2)
    Array([False, True, False])
    """


@elementwise("{0} != {1}", None, None, kind=bool)
def ne(x: TensorLike, y: TensorLike) -> Known:
    """A mask of where `x` and `y` differ. Unlike `!=`, it compares the data of two Values.

    >>> import micrograd_pure as mp
    >>> mp.ne([1, 2, 3], 2)
    Array([True, False, True])
    """


both: Op = Op("and", "{0} and {1}", None, None, kind=bool)
either: Op = Op("or", "{0} or {1}", None, None, kind=bool)
negated = Op("not", "not {0}", None, kind=bool)

select: Op = Op(
    "where",
    "{1} if {0} else {2}",
    None,
    lambda g, out, mask, x, y: select(mask, g, 0.0),
    lambda g, out, mask, x, y: select(mask, 0.0, g),
    kind=lambda operands: widest(operands[1:]),
)


def as_mask(name: str, mask: TensorLike) -> Tensor:
    mask = as_operand(mask)
    if kind_of(mask) is not bool:
        raise TypeError(f"{name} needs a mask of bools, not numbers: make one with a comparison")
    return mask


def where(condition: TensorLike, x: TensorLike, y: TensorLike) -> Tensor:
    """Choose each entry from one of two tensors, by a mask.

    Args:
        condition: A mask of bools, such as a comparison gives.
        x: The entries to take where the mask holds.
        y: The entries to take elsewhere.

    Returns:
        A tensor in the shape that all three broadcast to. An entry that is not chosen gets a
            gradient of 0.

    >>> import micrograd_pure as mp
    >>> mp.where([True, False], [1, 2], 0)
    Array([1.0, 0.0])
    """
    return select(as_mask("where", condition), x, y)


def masked_fill(x: TensorLike, mask: TensorLike, value: TensorLike) -> Tensor:
    """A copy of `x` with `value` wherever `mask` holds: `where(mask, value, x)`.

    Args:
        x: The tensor.
        mask: A mask of bools, which broadcasts with `x`.
        value: A number, or a tensor that broadcasts with both.

    >>> import micrograd_pure as mp
    >>> mp.masked_fill([[1, 2], [3, 4]], [False, True], float("-inf"))
    Array([[1.0, -inf], [3.0, -inf]])
    """
    x = as_operand(x)
    return select(as_mask("masked_fill", mask), with_kind(value, kind_of(x)), x)


mark_builtin(lt, le, both, either, negated, select)
