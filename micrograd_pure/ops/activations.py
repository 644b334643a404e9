"""The exponential, and the functions that a neuron applies to its sum."""
# mypy: disable-error-code="empty-body, has-type"

import math

from .._portable.hints import Tensor, TensorLike
from ..kernels import ieee
from .elementwise import Op, elementwise
from .kinds import first
from .logic import select
from .primitive import mark_builtin


@elementwise(math.exp, lambda g, out, x: g * out, ieee=ieee.ieee_exp)
def exp(x: TensorLike) -> Tensor:
    """The exponential of each entry of `x`: `e ** x`.

    >>> import micrograd_pure as mp
    >>> print(mp.exp([-1, 0, 1]))
    [0.3679 1.0000 2.7183]
    """


@elementwise(math.tanh, lambda g, out, x: g * sech2.of(x))
def tanh(x: TensorLike) -> Tensor:
    """The hyperbolic tangent of each entry of `x`, which lies between -1 and 1.

        tanh(x) = (exp(x) - exp(-x)) / (exp(x) + exp(-x))

    >>> import micrograd_pure as mp
    >>> print(mp.tanh([-1, 0, 3]))
    [-0.7616  0.0000  0.9951]
    """


#: The slope of tanh. It equals `1 - tanh(x) ** 2`, which would round to 0 in the tails.
sech2: Op = Op(
    "sech2",
    "1.0 / (c := {cosh}({0})) / c",
    lambda g, out, x: -2.0 * g * (out * tanh(x)),
    ieee=ieee.ieee_sech2,
)


@elementwise(
    "1.0 / (1.0 + {exp}(-{0}))", lambda g, out, x: g * (out * sigmoid(-x)), ieee=ieee.logistic
)
def sigmoid(x: TensorLike) -> Tensor:
    """The logistic function of each entry of `x`: `1 / (1 + exp(-x))`, between 0 and 1.

    >>> import micrograd_pure as mp
    >>> print(mp.sigmoid([-2, 0, 2]))
    [0.1192 0.5000 0.8808]
    """


@elementwise("0.0 if {0} <= 0.0 else {0}", lambda g, out, x: select(out <= 0.0, 0.0, g), kind=first)
def relu(x: TensorLike) -> Tensor:
    """The rectifier, `max(x, 0)`, of each entry of `x`. Its gradient at 0 is 0; nan stays nan.

    >>> import micrograd_pure as mp
    >>> mp.relu([-2, 0, 3])
    Array([0.0, 0.0, 3.0])
    """


mark_builtin(sech2)
