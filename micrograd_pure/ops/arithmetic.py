"""The arithmetic operators, and the logarithm that the rule for a power needs."""

import math

from .._portable import standard
from .._portable.hints import Any, Sequence, Tensor
from ..kernels.ieee import ieee_div, ieee_log, ieee_pow
from .kinds import counted, widest
from .logic import either, eq, ne, select
from .primitive import Op, VariadicOp, mark_builtin

identity = Op("identity", "{0}", lambda g, out, x: g)

neg = Op("neg", "-{0}", lambda g, out, x: -g, kind=counted)
"""`-x`."""

add = Op(
    "add", standard.add, lambda g, out, x, y: g, lambda g, out, x, y: g, symbol="+", kind=counted
)
"""`x + y`. Of two masks, it is the mask of where either holds."""
add.on_masks = either

sub = Op(
    "sub", standard.sub, lambda g, out, x, y: g, lambda g, out, x, y: -g, symbol="-", kind=counted
)
"""`x - y`."""

mul = Op(
    "mul",
    standard.mul,
    lambda g, out, x, y: g * y,
    lambda g, out, x, y: g * x,
    symbol="*",
    kind=widest,
)
"""`x * y`. Of two masks, it is the mask of where both hold."""

div = Op(
    "div",
    standard.truediv,
    lambda g, out, x, y: g / y,
    lambda g, out, x, y: -g * (out / y),
    ieee=ieee_div,
    symbol="/",
)
"""`x / y`."""

log = Op("log", math.log, lambda g, out, x: g / x, ieee=ieee_log)
"""The natural logarithm: -inf at 0, and nan below."""


def _pow_base_rule(g: Tensor, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    lowered = y - 1.0
    if type(y) is not float or y == 0.0:  # x ** 0 is flat, even where x ** -1 is infinite
        lowered = select(ne(y, 0.0) | (abs(x) > 1e-308), lowered, 0.0)
    return g * (y * pow(x, lowered))


def _pow_exponent_rule(g: Tensor, out: Tensor, x: Tensor, y: Tensor) -> Tensor:
    flat = eq(x, 0.0) & (y >= 0.0)  # 0 ** y does not change with y
    return g * (out * log(select(flat, 1.0, x)))


def _pow_kind(operands: "Sequence[Tensor]") -> type:
    return counted(operands) if type(operands[1]) is int and operands[1] >= 0 else float


pow: Op = Op(
    "pow", math.pow, _pow_base_rule, _pow_exponent_rule, ieee=ieee_pow, symbol="**", kind=_pow_kind
)
"""`x ** y`: nan, not a complex number, for a fractional power of a negative base."""


def _weighted_sum(terms: "Sequence[Any]", shapes: Any = None) -> Any:
    return sum(map(standard.mul, terms, terms[len(terms) // 2 : -1]), terms[-1])


def _weighted_sum_rule(g: Tensor, out: Tensor, terms: Any) -> "list[Tensor]":
    n, shares = len(terms) // 2, []
    for partner in terms[n:-1] + terms[:n]:  # the x of each w, and then the w of each x
        shares.append(g * partner)
    shares.append(g)
    return shares


#: w1 * x1 + ... + wn * xn + b, of the scalars (w1, ..., wn, x1, ..., xn, b): a neuron in one node.
weighted_sum = VariadicOp("weighted_sum", _weighted_sum, _weighted_sum_rule, shape=lambda _: ())
weighted_sum.direct = True

mark_builtin(identity, neg, add, sub, mul, div, log, pow, weighted_sum)
