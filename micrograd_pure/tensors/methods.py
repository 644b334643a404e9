"""The operators, and the operations as methods. `methods.pyi` gives their types."""

from .._portable.hints import Function, Tensor, TensorLike
from .._portable.lazy import find, names_in
from .._portable.loading import load_part
from .._portable.runtime import INTROSPECTIVE, add_late_methods, named_like
from ..ops import METHODS, ONLY_METHODS, arithmetic, logic
from ..ops.operands import Operand, is_tensor_like
from ..ops.primitive import Primitive


def _operators(op: Function) -> "tuple[Function, Function]":
    """An operator's method, and the one for when the tensor stands on its right."""

    def left(self: Tensor, other: TensorLike) -> Tensor:
        return op(self, other) if is_tensor_like(other) else NotImplemented

    def right(self: Tensor, other: TensorLike) -> Tensor:
        return op(other, self) if is_tensor_like(other) else NotImplemented

    return left, right


def _of_masks(op: Function, symbol: str) -> Function:
    return lambda *masks: op(*[logic.as_mask(symbol, mask) for mask in masks])


class Methods(Operand):
    __slots__ = ()

    __add__, __radd__ = _operators(arithmetic.add)
    __sub__, __rsub__ = _operators(arithmetic.sub)
    __mul__, __rmul__ = _operators(arithmetic.mul)
    __truediv__, __rtruediv__ = _operators(arithmetic.div)
    __pow__, __rpow__ = _operators(arithmetic.pow)
    __matmul__, __rmatmul__ = _operators(lambda a, b: load_part("ops.products").matmul(a, b))
    __mod__, __rmod__ = _operators(lambda a, b: load_part("ops.rounding").remainder(a, b))
    __floordiv__, __rfloordiv__ = _operators(
        lambda a, b: load_part("ops.rounding").floor_divide(a, b)
    )
    __lt__, __gt__ = _operators(logic.lt)
    __le__, __ge__ = _operators(logic.le)
    __eq__, __ne__ = _operators(logic.eq)[0], _operators(logic.ne)[0]
    __and__ = __rand__ = _of_masks(logic.both, "&")
    __or__ = __ror__ = _of_masks(logic.either, "|")
    __xor__ = __rxor__ = _of_masks(logic.ne, "^")
    __invert__ = _of_masks(logic.negated, "~")
    __hash__ = None


def _method(name: str) -> Function:
    """The operation `name`, as a function that Python can bind to a tensor."""
    found = find(METHODS, name) or find(ONLY_METHODS, name)
    if isinstance(found, Primitive):
        return named_like(lambda *xs: found(*xs), found, "Tensor")
    if found is None or not INTROSPECTIVE:
        return found
    return named_like(load_part("_portable.explaining").explained(found), found, "Tensor")


add_late_methods(Methods, lambda: names_in(METHODS) + names_in(ONLY_METHODS), _method)
