"""The arithmetic operators, and the logarithm that the rule for a power needs."""
# mypy: disable-error-code="empty-body, comparison-overlap"

import math

from .._portable import standard
from .._portable.hints import Sequence, Tensor, TensorLike
from ..kernels.ieee import ieee_div, ieee_log, ieee_pow
from .elementwise import Op, elementwise
from .kinds import counted, widest
from .logic import both, either, eq, ne, select
from .primitive import mark_builtin


@elementwise(
    standard.mul, lambda g, out, x, y: g * y, lambda g, out, x, y: g * x, symbol="*", kind=widest
)
def mul(x: TensorLike, y: TensorLike) -> Tensor:
    """The product of `x` and `y`, entry by entry. Of two masks, it is where both hold.

    >>> import micrograd_pure as mp
    >>> mp.mul([1, 2], 10)
    Array([10.0, 20.0])
    """


@elementwise(standard.add, lambda g, out, x, y: g, lambda g, out, x, y: g, symbol="+", kind=counted)
def add(x: TensorLike, y: TensorLike) -> Tensor:
    """The sum of `x` and `y`, entry by entry. Of two masks, it is where either holds.

    >>> import micrograd_pure as mp
    >>> mp.add([1, 2], [[10], [20]])
    Array([[11.0, 12.0], [21.0, 22.0]])
    """


add.on_masks = either


@elementwise(
    standard.sub, lambda g, out, x, y: g, lambda g, out, x, y: -g, symbol="-", kind=counted
)
def sub(x: TensorLike, y: TensorLike) -> Tensor:
    """The difference of `x` and `y`, entry by entry: `x - y`.

    >>> import micrograd_pure as mp
    >>> mp.sub([5, 7], 1)
    Array([4.0, 6.0])
    """


@elementwise("-{0}", lambda g, out, x: -g, kind=counted)
def neg(x: TensorLike) -> Tensor:
    """Each entry of `x` with its sign changed: `-x`.

    >>> import micrograd_pure as mp
    >>> mp.neg([1, -2])
    Array([-1.0, 2.0])
    """


@elementwise(
    standard.truediv,
    lambda g, out, x, y: g / y,
    lambda g, out, x, y: -g * (out / y),
    ieee=ieee_div,
    symbol="/",
)
def div(x: TensorLike, y: TensorLike) -> Tensor:
    """The quotient of `x` and `y`, entry by entry: `x / y`. Dividing by 0 gives inf or nan.

    >>> import micrograd_pure as mp
    >>> mp.div(1, [4, 0])
    Array([0.25, inf])
    """


@elementwise(math.log, lambda g, out, x: g / x, ieee=ieee_log)
def log(x: TensorLike) -> Tensor:
    """The natural logarithm of each entry of `x`: -inf at 0, and nan below.

    >>> import micrograd_pure as mp
    >>> mp.log([1, 0, -1])
    Array([0.0, -inf, nan])
    """


def _pow_base_rule(g: Tensor, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    lowered = y - 1.0
    if type(y) is not float or y == 0.0:  # x ** 0 is flat, even where x ** -1 is infinite
        lowered = select(either(ne(y, 0.0), abs(div(1.0, x)) < math.inf), lowered, 0.0)
    return g * (y * pow(x, lowered))


def _pow_exponent_rule(g: Tensor, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    flat = both(eq(x, 0.0), y >= 0.0)  # 0 ** y does not change with y
    return g * (out * log(select(flat, 1.0, x)))


def _pow_kind(operands: "Sequence[Tensor]") -> type:
    return counted(operands) if type(operands[1]) is int and operands[1] >= 0 else float


@elementwise(
    math.pow, _pow_base_rule, _pow_exponent_rule, ieee=ieee_pow, symbol="**", kind=_pow_kind
)
def pow(x: TensorLike, y: TensorLike) -> Tensor:
    """`x` to the power `y`, entry by entry. A fractional power of a negative base is nan.

    >>> import micrograd_pure as mp
    >>> mp.pow([9, -9], 0.5)
    Array([3.0, nan])
    """


#: Its operand, as floats.
identity = Op("identity", "{0}", lambda g, out, x: g)
mark_builtin(identity)
