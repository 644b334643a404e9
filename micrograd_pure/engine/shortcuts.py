"""Faster ways to the same nodes and the same shares. Skip this file on a first reading.

No derivative lives here. Each shortcut handles a common case, mostly that of single floats, and
hands all others to the plain method that it stands in front of.
"""

from .._portable.hints import (
    Any,
    Function,
    Gradient,
    Settings,
    Shape,
    Shares,
    Tensor,
    TensorLike,
)
from .._portable.loading import load_part
from .._portable.runtime import FIXED_HEAP, named_like
from ..ops import activations, arithmetic
from ..ops.elementwise import Op
from ..ops.primitive import Primitive
from ..ops.terms import whole
from .graph import as_node
from .mode import TRACERS, mode
from .node import Node
from .origins import GIVEN, PARAMETER
from .sweep import shares_of
from .value import Value, adding, record

_OWN = (PARAMETER, GIVEN)
_in_use = [False]
_plain_backward = Value.backward
_fused: "dict[object, Function]" = {}


def _operators(op: Op, name: str) -> "dict[str, Function]":
    forward = op.on_floats
    plain, reflected = getattr(Node, f"__{name}__"), getattr(Node, f"__r{name}__")

    def scalar_operator(a: Value, b: Any) -> object:
        if type(b) is Value:
            other, y, tracked = b, b._data, a.requires_grad or b.requires_grad
        else:
            other, y, tracked = None, float(b) if type(b) is int else b, a.requires_grad
        x, now = a._data, mode.get()
        if type(x) is not float or type(y) is not float or now.watched:
            return plain(a, b)
        out = forward(x, y)
        if tracked and now.recording:
            return record(out, op, (a, other), (out, x, y))
        return record(out)

    def scalar_reflection(b: Value, a: Any) -> object:
        x, y, now = float(a) if type(a) is int else a, b._data, mode.get()
        if type(x) is not float or type(y) is not float or now.watched:
            return reflected(b, a)
        out, tracked = forward(x, y), b.requires_grad and now.recording
        return record(out, op, (None, b), (out, x, y)) if tracked else record(out)

    return {f"__{name}__": scalar_operator, f"__r{name}__": scalar_reflection}


def _method(op: Op) -> Any:
    forward = op.on_floats

    def scalar_method(a: Value) -> Tensor:
        x, now = a._data, mode.get()
        if type(x) is not float or now.watched:
            return op(a)
        out = forward(x)
        return record(out, op, (a,), (out, x)) if a.requires_grad and now.recording else record(out)

    return named_like(scalar_method, op, "Value")


def scalar_sum(op: Primitive, terms: "list[Value]") -> Tensor:
    """`op(terms)`, for a neuron's weighted sum."""
    now, data = mode.get(), []
    try:
        for term in terms:
            data.append(term._data)
        out = op.forward(data) if _in_use[0] and not now.watched else None
    except (AttributeError, ValueError):  # a plain number, or shapes that do not fit
        out = None
    if type(out) is not float:
        return op.apply([as_node(term) for term in terms])
    if now.recording and (terms[0].requires_grad or any([term.requires_grad for term in terms])):
        return record(out, op, terms, (out,) + tuple(data))
    return record(out)


def scalar_shares(node: Any, g: Gradient) -> Shares:
    op = node._origin
    if type(g) is float and op.direct:
        rules, saved = op.rules, node._saved
        try:
            if not rules:
                return zip(node._operands, op.joint_rule(g, saved[0], saved[1:]))
            if len(rules) == 1:
                return ((node._operands[0], rules[0](g, saved[0], saved[1])),)
            a, b = node._operands
            out, x, y = saved
            if b is None:
                return ((a, rules[0](g, out, x, y)),)
            if a is None:
                return ((b, rules[1](g, out, x, y)),)
            return (a, rules[0](g, out, x, y)), (b, rules[1](g, out, x, y))
        except ArithmeticError:  # such as 1.0 / 0.0, for which the plain way has an answer
            pass
    return tensor_shares(node, g)


def tensor_shares(
    node: Value, g: Gradient, saved: Settings = (), wanted: "set[Value] | None" = None
) -> Shares:
    op = node._origin
    is_fused = _in_use[0] and op.builtin and op.rules and not (op.elementwise and type(g) is float)
    return shares_of(node, g, saved, wanted, _fused_rules if is_fused and not FIXED_HEAP else None)


def _fused_rules(op: Primitive, g: Tensor, saved: Settings, shapes: "list[Shape | None]") -> object:
    """An operation's rules as generated code, which has one loop for a whole formula."""
    if op.rules not in _fused:
        from ..codegen.fusion import fused

        _fused[op.rules] = fused(lambda shapes, g, *saved: op.shares(g, saved, shapes))
    return _fused[op.rules](tuple(shapes), whole(g), *saved)


def leaf_backward(self: Any, gradient: "TensorLike | None" = None, **options: Any) -> None:
    """`backward` for a compiled loss, which is one node with nothing but leaves behind it."""
    op, is_usual = self._origin, gradient is None and type(self._data) is float and not TRACERS
    if options:  # such as PyTorch's `retain_graph`
        load_part("_portable.explaining").explained(_plain_backward)(self, gradient, **options)
    if not (is_usual and self._operands and op.ends_graph and self.requires_grad):
        return _plain_backward(self, gradient)
    shares = op.joint_rule(1.0, self._data, self._saved[1:])
    with adding:
        self._grad = 1.0
        for leaf, share in zip(self._operands, shares):
            if leaf.requires_grad:
                leaf._grad = share if leaf._grad is None else leaf._grad + share


def descend(nodes: "list[Value]", rate: float, move: Function) -> None:
    """Set each trained node's data to `move(data, rate, grad)`, which is `data + rate * grad`."""
    for node in nodes:
        g = node._grad
        if g is not None and node.requires_grad:
            node._data = node._data + rate * g if type(g) is float else move(node._data, rate, g)


def _get_data(self: Value) -> object:
    return self._in_this_trace()._data if TRACERS else self._data


def _set_data(self: Value, data: Any) -> None:
    if type(data) is float is type(self._data) and self._origin in _OWN and not TRACERS:
        self._data = data
    else:
        self._write_data(data)


def _get_grad(self: Value) -> object:
    return self._read_grad() if TRACERS or self._grad is None else self._grad


def _set_grad(self: Value, grad: Any) -> None:
    if type(grad) is float is type(self._data) and self._origin in _OWN and not TRACERS:
        self._grad = grad
    else:
        self._write_grad(grad)


def switch(on: bool) -> None:
    """Put the shortcuts in front of the plain methods, or take them away."""
    shortcuts: "dict[str, object]" = {
        "data": property(_get_data, _set_data, None, getattr(Node.data, "__doc__", None)),
        "grad": property(_get_grad, _set_grad, None, getattr(Node.grad, "__doc__", None)),
        "_shares_of": property(lambda self: shares_of if mode.get().checking else scalar_shares),
    }
    for op in (arithmetic.add, arithmetic.sub, arithmetic.mul, arithmetic.div, arithmetic.pow):
        shortcuts.update(_operators(op, op.name.replace("div", "truediv")))
    for op in (
        arithmetic.neg,
        arithmetic.log,
        activations.exp,
        activations.relu,
        activations.sigmoid,
        activations.tanh,
    ):
        shortcuts[op.name] = _method(op)
    for name, shortcut in shortcuts.items():
        setattr(Value, name, shortcut) if on else delattr(Value, name)
    Value.backward = named_like(leaf_backward, _plain_backward) if on else _plain_backward  # type: ignore[method-assign]
    _in_use[0] = on
