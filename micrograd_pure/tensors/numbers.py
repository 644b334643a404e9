"""Results of shape `()`: Python numbers that also answer `.item()` and the tensor methods.

A plain `bool` would not do for the result of a comparison, because `~True` is -2. And a plain
`float` raises where IEEE arithmetic has an answer.
"""

import math

from .._portable.hints import Any, Function
from ..ops import arithmetic
from .base import Tensor
from .foreign import numpy_function


def as_result(x: object) -> object:
    """A Python number as one of the classes below. Anything else stays as it is."""
    return _CLASSES[type(x)](x) if type(x) in _CLASSES else x


def _operators(operator: Function) -> "tuple[Function, Function]":
    """An operator between numbers, whose result is one of these again; and its reflection."""

    def method(a: object, b: object) -> object:
        if not (isinstance(a, (int, float)) and isinstance(b, (int, float))):
            return NotImplemented
        return as_result(operator(*[x.item() if hasattr(x, "item") else x for x in (a, b)]))

    return method, lambda b, a: method(a, b)


class Scalar:
    __slots__ = ()
    _kind: type

    def item(self) -> Any:
        return self._kind(self)

    tolist = item
    __array_function__ = numpy_function

    def __getattr__(self, name: str) -> Any:
        if name == "shape":
            return ()
        if name.startswith("_") or not any(name in vars(cls) for cls in Tensor.__mro__):
            raise AttributeError(f"a number has no attribute {name!r}")
        return getattr(Tensor, name).__get__(self)

    def __neg__(self) -> Any:
        return as_result(-self.item())

    def __abs__(self) -> Any:
        return as_result(abs(self.item()))

    __add__, __radd__ = _operators(lambda a, b: a + b)
    __sub__, __rsub__ = _operators(lambda a, b: a - b)
    __mul__, __rmul__ = _operators(lambda a, b: a & b if type(a) is type(b) is bool else a * b)
    __truediv__, __rtruediv__ = _operators(arithmetic.div)
    __pow__, __rpow__ = _operators(arithmetic.pow)
    __mod__, __rmod__ = _operators(lambda a, b: a % b if b else math.nan)
    __floordiv__, __rfloordiv__ = _operators(lambda a, b: a // b if b else arithmetic.div(a, b))
    __and__, __rand__ = _operators(lambda a, b: a & b)
    __or__, __ror__ = _operators(lambda a, b: a | b)
    __xor__, __rxor__ = _operators(lambda a, b: a ^ b)
    __lt__, __gt__ = _operators(lambda a, b: a < b)
    __le__, __ge__ = _operators(lambda a, b: a <= b)
    __eq__: Any = _operators(lambda a, b: a == b)[0]
    __ne__: Any = _operators(lambda a, b: a != b)[0]

    def __hash__(self) -> int:
        return hash(self.item())


class Real(Scalar, float):
    __slots__ = ()
    _kind = float


class Whole(Scalar, int):
    __slots__ = ()
    _kind = int


class Truth(Scalar, int):
    __slots__ = ()
    _kind = bool

    def __invert__(self) -> "Truth":
        return Truth(not self)

    def __repr__(self) -> str:
        return repr(bool(self))


_CLASSES: "dict[type, type]" = {float: Real, int: Whole, bool: Truth}
