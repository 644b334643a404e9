"""Where a Value came from, and what that says about a user's attempt to change it.

A recorded Value's origin is its operation. Any other Value's is one of these words.
"""

from .._portable.hints import TYPE_CHECKING, Sequence
from .._portable.runtime import calling_function
from ..ops.operands import entries_of, is_known
from ..ops.primitive import Primitive

if TYPE_CHECKING:
    from .node import Node

GIVEN = "given"  # a user made it from data
PARAMETER = "parameter"  # and then a Module or an optimiser took it
BUFFER = "buffer"
RESULT = "result"  # of an operation that was not recorded
VIEW = "view"  # such a result that PyTorch would give as a view of its operand, like `x[0]`
PARAMETER_VIEW = "view of a parameter"


def is_leaf(value: "Node") -> bool:
    """Made by a user, or made trainable by one: not the mere result of an operation."""
    is_own = value._origin in (GIVEN, PARAMETER, BUFFER)
    return is_own or (value.requires_grad and not value._operands)


def claim(value: "Node") -> bool:
    """Mark `value` as a parameter, if it can be one."""
    if is_leaf(value) and value._origin != BUFFER:
        value._origin = PARAMETER
    return is_claimed(value)


def is_claimed(value: "Node") -> bool:
    return bool(value._origin == PARAMETER)


def _is_view(value: "Node") -> bool:
    if value._operands:
        return len(value._operands) == 1 and bool(value._origin.is_view)
    return value._origin in (VIEW, PARAMETER_VIEW) and not value.requires_grad


def _viewed(value: "Node") -> "Node":
    while value._operands and _is_view(value):
        value = value._prev[0]
    return value


def is_parameter(value: "Node") -> bool:
    """Whether it is known to be trained, or is a view of something that is."""
    value = _viewed(value)
    has_gradient = value._grad is not None and is_leaf(value)
    return has_gradient or value._origin in (PARAMETER, PARAMETER_VIEW)


def unrecorded_origin(op: Primitive, operands: "Sequence[Node | None]") -> str:
    if not op.is_view or len(operands) > 1 or operands[0] is None:
        return RESULT
    return PARAMETER_VIEW if is_parameter(operands[0]) else VIEW


def check_not_view(value: "Node", name: str = "data") -> None:
    if _is_view(value):
        raise RuntimeError(
            f"this Value was indexed, reshaped or detached from another, w, and does not share "
            f"its .{name}: read w.{name}[i], assign w.{name} = w.{name}.put(i, ...), or make a "
            "copy with Value(w.data)"
        )


def check_missing_grad(value: "Node") -> None:
    """Zeros would be the wrong answer to `w[0].grad`, if `w` has a gradient."""
    if value._grad is None and (not value._operands or _viewed(value)._grad is not None):
        check_not_view(value, "grad")


def check_augmented(value: "Node", symbol: str, other: object, result: "Node") -> None:
    """`value += other` makes a new Value. Refuse it if changing `value` may have been meant."""
    is_trained = is_parameter(value)
    if not is_trained:
        if not is_leaf(value) or value._origin == BUFFER:
            return
        if symbol in "+-" and is_known(value._data) and not any(entries_of(value._data)):
            return  # it is a total that starts at zero
    builds_a_graph = result.requires_grad and getattr(other, "requires_grad", False)
    if builds_a_graph and (not is_trained or calling_function(2) in ("forward", "__call__")):
        return
    raise TypeError(
        f"p {symbol}= ... would make a new Value and leave the parameter p as it was: "
        f"write p.data {symbol}= ... to change it, or p = p {symbol} ... for a new Value"
    )
