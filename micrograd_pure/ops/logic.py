"""Masks, and the operations that choose by them. A mask selects; it never multiplies."""

from .._portable.hints import Tensor
from .kinds import kind_of, widest
from .primitive import Op, as_operand, in_kind_of, mark_builtin

lt = Op("lt", "{0} < {1}", None, None, kind=bool)
le = Op("le", "{0} <= {1}", None, None, kind=bool)
gt = Op("gt", "{0} > {1}", None, None, kind=bool)
ge = Op("ge", "{0} >= {1}", None, None, kind=bool)
eq = Op("eq", "{0} == {1}", None, None, kind=bool)
"""A mask of where two operands are equal."""
ne = Op("ne", "{0} != {1}", None, None, kind=bool)
"""A mask of where two operands differ."""
both = Op("and", "{0} and {1}", None, None, kind=bool)
either = Op("or", "{0} or {1}", None, None, kind=bool)
negated = Op("not", "not {0}", None, kind=bool)

select: Op = Op(
    "where",
    "{1} if {0} else {2}",
    None,
    lambda g, out, mask, x, y: select(mask, g, 0.0),
    lambda g, out, mask, x, y: select(mask, 0.0, g),
    kind=lambda operands: widest(operands[1:]),
)


def as_mask(name: str, mask: Tensor) -> Tensor:
    mask = as_operand(mask)
    if kind_of(mask) is not bool:
        raise TypeError(f"{name} needs a mask of bools, not numbers: make one with a comparison")
    return mask


def where(condition: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """Entries of `x` where the mask `condition` holds, and of `y` elsewhere.

    >>> import micrograd_pure as mp
    >>> mp.where([True, False], [1, 2], 0)
    Array([1.0, 0.0])
    """
    return select(as_mask("where", condition), x, y)


def masked_fill(x: Tensor, mask: Tensor, value: Tensor) -> Tensor:
    """`x`, with `value` wherever `mask` holds."""
    x = as_operand(x)
    return select(as_mask("masked_fill", mask), in_kind_of(x, value), x)


def clamp(x: Tensor, min: Tensor = None, max: Tensor = None) -> Tensor:
    """`x`, raised to at least `min` and then lowered to at most `max`.

    >>> import micrograd_pure as mp
    >>> mp.clamp([-1, 0.5, 2], 0, 1)
    Array([0.0, 0.5, 1.0])
    """
    if min is None and max is None:
        raise ValueError("clamp needs min, max or both")
    x = as_operand(x)
    if min is not None:
        x = select(either(lt(x, min), ne(min, min)), min, x)  # a nan bound wins
    if max is not None:
        x = select(either(gt(x, max), ne(max, max)), max, x)
    return x


def _share(g: Tensor, loses: Tensor, ties: Tensor) -> Tensor:
    return select(loses, 0.0, select(ties, 0.5 * g, g))


maximum = Op(
    "maximum",
    "{0} if {0} > {1} or {0} != {0} else {1}",
    lambda g, out, x, y: _share(g, lt(x, y), eq(x, y)),
    lambda g, out, x, y: _share(g, lt(y, x), eq(x, y)),
    kind=widest,
)
"""The larger of each pair of entries. A tie shares the gradient evenly, and nan wins."""

minimum = Op(
    "minimum",
    "{0} if {0} < {1} or {0} != {0} else {1}",
    lambda g, out, x, y: _share(g, gt(x, y), eq(x, y)),
    lambda g, out, x, y: _share(g, gt(y, x), eq(x, y)),
    kind=widest,
)
"""The smaller of each pair of entries. A tie shares the gradient evenly, and nan wins."""


mark_builtin(lt, le, gt, ge, eq, ne, both, either, negated, select, maximum, minimum)
