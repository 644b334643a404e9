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
    """A mask of where two operands are equal."""


@elementwise("{0} != {1}", None, None, kind=bool)
def ne(x: TensorLike, y: TensorLike) -> Known:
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


def as_mask(name: str, mask: TensorLike) -> Tensor:
    mask = as_operand(mask)
    if kind_of(mask) is not bool:
        raise TypeError(f"{name} needs a mask of bools, not numbers: make one with a comparison")
    return mask


def where(condition: TensorLike, x: TensorLike, y: TensorLike) -> Tensor:
    """Entries of `x` where the mask `condition` holds, and of `y` elsewhere.

    >>> import micrograd_pure as mp
    >>> mp.where([True, False], [1, 2], 0)
    Array([1.0, 0.0])
    """
    return select(as_mask("where", condition), x, y)


def masked_fill(x: TensorLike, mask: TensorLike, value: TensorLike) -> Tensor:
    """`x`, with `value` wherever `mask` holds."""
    x = as_operand(x)
    return select(as_mask("masked_fill", mask), with_kind(value, kind_of(x)), x)


def clamp(
    x: TensorLike, min: "TensorLike | None" = None, max: "TensorLike | None" = None
) -> Tensor:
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
        x = select(either(lt(max, x), ne(max, max)), max, x)
    return x


def _share(g: Tensor, loses: Tensor, ties: Tensor) -> Tensor:
    return select(loses, 0.0, select(ties, 0.5 * g, g))


@elementwise(
    "{0} if {0} > {1} or {0} != {0} else {1}",
    lambda g, out, x, y: _share(g, lt(x, y), eq(x, y)),
    lambda g, out, x, y: _share(g, lt(y, x), eq(x, y)),
    kind=widest,
)
def maximum(x: TensorLike, y: TensorLike) -> Tensor:
    """The larger of each pair of entries. A tie shares the gradient evenly, and nan wins."""


@elementwise(
    "{0} if {0} < {1} or {0} != {0} else {1}",
    lambda g, out, x, y: _share(g, lt(y, x), eq(x, y)),
    lambda g, out, x, y: _share(g, lt(x, y), eq(x, y)),
    kind=widest,
)
def minimum(x: TensorLike, y: TensorLike) -> Tensor:
    """The smaller of each pair of entries. A tie shares the gradient evenly, and nan wins."""


mark_builtin(lt, le, both, either, negated, select)
