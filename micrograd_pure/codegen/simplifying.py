"""Cheaper ways to what a trace is about to record."""

from .._portable.hints import Any, Sequence, Settings, Tensor
from ..ops import arithmetic, joining, lanewise, linalg, neuron, picking, reductions, shaping
from ..ops.operands import shape_of
from ..ops.primitive import Primitive

_MOST_PARTS = 128  # of one product, so that joining them does not take quadratic time


def _is(x: object, number: float) -> bool:
    return type(x) is float and x == number


def simplified(op: Primitive, operands: "Sequence[Tensor]", settings: Settings) -> Any:
    """A cheaper way to the very same numbers, or None."""
    x, y = operands[0], operands[-1]
    if op is joining.stack_op and settings == (0,):
        return _restacked(operands)
    if op is neuron.weighted_sum and op.result_shape(tuple(map(shape_of, operands)), ()) == ():
        return op.forward(operands)
    if op is arithmetic.pow and _is(y, 2.0):
        return x * x
    if op in (arithmetic.mul, arithmetic.div, arithmetic.pow) and _is(y, 1.0):
        return x
    if op in (arithmetic.identity, reductions.constant) or (op is arithmetic.mul and _is(x, 1.0)):
        return y
    return None


def regrouped(op: Primitive, operands: "Sequence[Tensor]", settings: Settings) -> Any:
    """A cheaper way to a sum, whose last digit may differ; or None."""
    if op is arithmetic.add:
        return _joined_products(operands[0], operands[1])
    if op is shaping.sum_op and settings == ((len(operands[0].shape) - 1,), True):
        return _as_dots(operands[0])
    return None


def _made_by(x: Any, op: Primitive) -> bool:
    return getattr(x, "op", None) is op


def _as_dots(x: Any) -> Any:
    """The sum of a product's innermost rows, without the product."""
    if _made_by(x, arithmetic.mul) and all(shape_of(y) == x.shape for y in x.operands):
        return lanewise.lane_dot(*x.operands)
    return None


def _factors(x: Any) -> Any:
    """The parts of `g` and of `a`, if `x` is `g.T @ a`, as is the gradient of a weight."""
    if not (_made_by(x, linalg.matmul_op) and len(x.shape) == 2):
        return None
    turned, a = x.operands
    if not _made_by(turned, shaping.permute_op) or turned.settings != ((1, 0),):
        return None
    pair = turned.operands[0], a
    return [
        list(y.operands) if _made_by(y, joining.cat_op) and y.settings == (0,) else [y]
        for y in pair
    ]


def _joined_products(x: Any, y: Any) -> Any:
    """A weight that was used many times gets its gradient from one long product."""
    old, new = _factors(x), _factors(y)
    if new and _made_by(x, arithmetic.add) and _factors(x.operands[1]):
        joined = _joined_products(x.operands[1], y)
        return None if joined is None else x.operands[0] + joined
    if not (old and new and x.shape == y.shape) or len(old[0] + old[1]) > _MOST_PARTS:
        return None
    g, a = [joining.cat_op(first + second, 0) for first, second in zip(old, new)]
    return linalg.matmul_op(shaping.permute_op(g, (1, 0)), a)


def _restacked(parts: "Sequence[Any]") -> Any:
    """`x`, if `parts` are `x[0]`, `x[1]`, ... to its end."""
    for i, part in enumerate(parts):
        if not _made_by(part, picking.pick) or part.settings != ((i,),):
            return None
        if part.operands[0] is not parts[0].operands[0]:
            return None
    whole = parts[0].operands[0]
    return whole if len(whole) == len(parts) else None
