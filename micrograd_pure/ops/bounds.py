"""Keeping entries within bounds, and the larger or the smaller of two."""
# mypy: disable-error-code="empty-body"

from .._portable.hints import Tensor, TensorLike
from .elementwise import elementwise
from .kinds import widest
from .logic import either, eq, lt, ne, select
from .operands import as_operand


def clamp(
    x: TensorLike, min: "TensorLike | None" = None, max: "TensorLike | None" = None
) -> Tensor:
    """Limit each entry to a range: raise it to at least `min`, then lower it to at most `max`.

    An entry of `x` that is inside the range, or on a bound, gets the whole gradient.

    Args:
        x: The tensor.
        min: The lower bound, a number or a tensor that broadcasts with `x`; or None for none.
        max: The upper bound, likewise. At least one bound must be given.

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
    """The larger of `x` and `y`, entry by entry. A tie shares the gradient evenly; nan wins.

    >>> import micrograd_pure as mp
    >>> mp.maximum([1, 5], [3, 2])
    Array([3.0, 5.0])
    """


@elementwise(
    "{0} if {0} < {1} or {0} != {0} else {1}",
    lambda g, out, x, y: _share(g, lt(y, x), eq(x, y)),
    lambda g, out, x, y: _share(g, lt(x, y), eq(x, y)),
    kind=widest,
)
def minimum(x: TensorLike, y: TensorLike) -> Tensor:
    """The smaller of `x` and `y`, entry by entry. A tie shares the gradient evenly; nan wins.

    >>> import micrograd_pure as mp
    >>> mp.minimum([1, 5], [3, 2])
    Array([1.0, 2.0])
    """
