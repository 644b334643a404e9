"""How the rest of the package reads and writes the nodes of a graph."""

from .._portable.hints import Any, Callable, Iterable, Iterator, Tensor, TensorLike
from .._portable.walking import reachable
from ..ops.operands import as_operand
from ..ops.primitive import Primitive
from .mode import TRACERS, tracer
from .node import as_floats
from .value import Value, record, serials


def operation_of(node: Value) -> "Primitive | None":
    """The operation that made `node`, if that was recorded."""
    return node._origin if node._operands else None


def operands_of(node: Value) -> "list[Tensor]":
    """The Values that `node` was made from, with each constant in its place."""
    return [node._saved[i] if x is None else x for i, x in enumerate(node._operands, 1)]


def behind(
    nodes: "Iterable[Value]", enters: "Callable[[Value], bool] | None" = None
) -> "Iterator[Value]":
    """`nodes` and all that they were made from, but not behind a node that fails `enters`."""
    return reachable(nodes, lambda node: node._prev if enters is None or enters(node) else ())


def now() -> int:
    """A moment, to compare with `moment_of`."""
    return int(next(serials))


def moment_of(node: Value) -> int:
    return node._serial


def as_node(x: TensorLike) -> Value:
    """A Value as it is, and anything else as an untracked one."""
    if type(x) is float:
        return record(x)
    x = as_operand(x)
    return x if isinstance(x, Value) else record(as_floats(x))


def twin_of(node: Value, data: Tensor) -> Value:
    """A leaf that holds `data`, and is otherwise like `node`, even in its age."""
    twin = record(data)
    twin.requires_grad, twin._serial = node.requires_grad, node._serial
    return twin


# An optimiser and compiled code read and write many nodes at once, and have made the checks.


def _stand_ins(nodes: "Iterable[Value]", is_read: "bool | None" = None) -> "Iterable[Value]":
    """What the trace under way has for `nodes`. If gradients are wanted, `is_read` says how."""
    trace = tracer()
    if not trace:
        return nodes
    return [
        trace.stand_in(x) if is_read is None else trace.with_gradient(x, is_read) for x in nodes
    ]


def read_data(nodes: "Iterable[Value]") -> "list[Any]":
    return [node._data for node in (_stand_ins(nodes) if TRACERS else nodes)]


def read_gradients(nodes: "Iterable[Value]") -> "list[Any]":
    """Each node's gradient, or None if no backward pass has reached it."""
    return [node._grad for node in (_stand_ins(nodes, True) if TRACERS else nodes)]


def write_data(nodes: "Iterable[Value]", data: "Iterable[Tensor]") -> None:
    for node, new in zip(_stand_ins(nodes) if TRACERS else nodes, data):
        node._data = new


def clear_gradients(nodes: "Iterable[Value]") -> None:
    for node in _stand_ins(nodes, False) if TRACERS else nodes:
        node._grad = None


def write_gradients(nodes: "Iterable[Value]", grads: "Iterable[Tensor | None]") -> None:
    for node, new in zip(_stand_ins(nodes, False) if TRACERS else nodes, grads):
        node._grad = new
