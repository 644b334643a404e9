"""Where a Value came from, and what that says about a user's attempt to change it.

A recorded Value's origin is its operation. Any other Value's is one of these words.
"""

from .._portable.hints import Any, Tensor
from .._portable.standard import calling_function
from ..tensors.array import entries_of

GIVEN = "given"  # a user made it from data
PARAMETER = "parameter"  # and then a Module or an optimiser took it
BUFFER = "buffer"
RESULT = "result"  # of an operation that was not recorded
VIEW = "view"  # such a result that PyTorch would give as a view of its operand, like `x[0]`
PARAMETER_VIEW = "view of a parameter"

_OWN = (GIVEN, PARAMETER, BUFFER)
_FORWARD_PASSES = ("forward", "__call__")


def is_leaf(value: Any) -> bool:
    """Made by a user, or made trainable by one: not the mere result of an operation."""
    return not value._operands and (value.requires_grad or value._origin in _OWN)


def is_view(value: Any) -> bool:
    if value._operands:
        return len(value._operands) == 1 and bool(value._origin.is_view)
    return value._origin in (VIEW, PARAMETER_VIEW) and not value.requires_grad


def _viewed(value: Any) -> Any:
    while value._operands and is_view(value):
        value = value._operands[0]
    return value


def is_parameter(value: Any) -> bool:
    """Whether it is known to be trained, or is a view of something that is."""
    value = _viewed(value)
    return value._origin in (PARAMETER, PARAMETER_VIEW) or (
        is_leaf(value) and value._grad is not None
    )


def unrecorded_origin(op: Any, operands: Any) -> str:
    if not (op.is_view and len(operands) == 1):
        return RESULT
    return PARAMETER_VIEW if is_parameter(operands[0]) else VIEW


def refuse_view(name: str) -> None:
    raise RuntimeError(
        f"this Value was indexed, reshaped or detached from another, w, and does not share its "
        f".{name}: read w.{name}[i], assign w.{name} = w.{name}.put(i, ...), or copy with Value(w.data)"
    )


def check_missing_grad(value: Any) -> None:
    """Zeros would be the wrong answer to `w[0].grad`, if `w` has a gradient."""
    if is_view(value) and (not value._operands or _viewed(value)._grad is not None):
        refuse_view("grad")


def check_augmented(value: Any, symbol: str, other: Tensor, result: Any) -> None:
    """`value += other` makes a new Value. Refuse it if changing `value` may have been meant."""
    if not is_parameter(value):
        if not is_leaf(value) or value._origin == BUFFER:
            return
        if symbol in "+-" and not any(_entries(value)):  # a total that starts at zero
            return
    builds_a_graph = result.requires_grad and getattr(other, "requires_grad", False)
    if builds_a_graph and (not is_parameter(value) or calling_function(2) in _FORWARD_PASSES):
        return
    raise TypeError(
        f"p {symbol}= ... would make a new Value and leave the parameter p as it was: "
        f"write p.data {symbol}= ... to change it, or p = p {symbol} ... for a new Value"
    )


def _entries(value: Any) -> "list[float]":
    data = value._data
    return [1.0] if getattr(data, "_level", 0) > 1 else entries_of(data)
