"""`Value`: data, its gradient, and a record of the operation that made it."""

from .._portable.hints import Any, Function, Sequence, Shape, Tensor
from .._portable.standard import Lock, count, free_without_recursion, hash_by_identity, name_methods
from ..kernels.shapes import ShapeError
from ..ops import arithmetic, elementary
from ..ops.kinds import kind_of
from ..ops.primitive import Primitive, as_operand, in_kind_of, ints_as_floats, shape_of
from ..ops.shaping import stretched
from ..tensors.array import Array, plain_data
from ..tensors.methods import Operand, is_tensor_like
from . import anomaly
from .mode import TRACES, mode, refuse_while_tracing
from .origins import (
    GIVEN,
    PARAMETER,
    PARAMETER_VIEW,
    RESULT,
    check_augmented,
    check_missing_grad,
    is_parameter,
    is_view,
    refuse_view,
    unrecorded_origin,
)
from .sweep import pull_back

#: Serial numbers count down, so that a heap yields the newest node first.
serials = count(0, -1)
_new = object.__new__
_ADDING = Lock()  # threads may run backward() on shared leaves


def new_node(data: Tensor, origin: Any = RESULT, operands: Any = (), saved: Any = ()) -> "Value":
    """The result of the operation `origin`; with no `operands`, a result that was not recorded.

    `operands` has a Value, or None for a constant, in each place. `saved` is what the rules get
    after `g`: the result and the operands as they were in the forward pass, then the settings.
    """
    node = _new(Value)
    node._data = data
    node._grad = None
    node.label = ""
    node.requires_grad = operands != ()
    node._origin = origin
    node._operands = operands
    node._saved = saved
    node._serial = next(serials)
    return node


def _quick_unary(op: Any) -> Function:
    """A method that skips dispatch for a scalar. It holds no formula."""
    forward = op.ieee or op.forward

    def method(a: "Value") -> Tensor:
        x, now = a._data, mode.get()
        if type(x) is not float or now.watched:
            return op(a)
        out = forward(x)
        return (
            new_node(out, op, (a,), (out, x))
            if a.requires_grad and now.recording
            else new_node(out)
        )

    return method


def _quick_binary(op: Any) -> "tuple[Function, Function]":
    """Likewise for an operator: its method, and its reflected method."""
    forward = op.ieee or op.forward

    def method(a: Any, b: Any) -> Tensor:
        left = right = None
        x, y, tracked, now = a, b, False, mode.get()
        if type(a) is Value:
            left, x, tracked = a, a._data, a.requires_grad
        elif type(a) is int:
            x = float(a)
        if type(b) is Value:
            right, y, tracked = b, b._data, tracked or b.requires_grad
        elif type(b) is int:
            y = float(b)
        if type(x) is not float or type(y) is not float or now.watched:
            return op.apply((a, b)) if is_tensor_like(a) and is_tensor_like(b) else NotImplemented
        out = forward(x, y)
        if tracked and now.recording:
            return new_node(out, op, (left, right), (out, x, y))
        return new_node(out)

    return method, lambda b, a: method(a, b)


def quick_weighted_sum(terms: "list[Value]") -> Tensor:
    """Likewise for `weighted_sum`, when all its operands are Values."""
    op, now = arithmetic.weighted_sum, mode.get()
    if now.watched:
        return op.forward(terms)
    data = []
    for term in terms:
        data.append(term._data)
    out = op.forward(data)
    if type(out) is not float:  # tensors: spell the sum out with * and +, which broadcast
        return op.forward(terms)
    if now.recording and (terms[0].requires_grad or any([term.requires_grad for term in terms])):
        return new_node(out, op, terms, (out, data))
    return new_node(out)


def _rebinding(method: Function, symbol: str) -> Function:
    def augmented(self: "Value", other: Tensor) -> Tensor:
        result = method(self, other)
        if result is not NotImplemented:
            check_augmented(self, symbol, other, result)
        return result

    return augmented


class Value(Operand):
    """A number or a tensor that remembers how it was computed, so that it can be differentiated.

    Args:
        data: A number, nested lists, an Array, or anything with `tolist()`. It is copied.
        label: A name for drawings and errors.
        requires_grad: False makes it a constant, or a frozen parameter. A mask then stays one.

    >>> from micrograd_pure import Value
    >>> a, b = Value(2.0), Value([3.0, 4.0])
    >>> (a * b).sum().backward()
    >>> a.grad, b.grad
    (7.0, Array([2.0, 2.0]))
    """

    __slots__ = (
        "_data",
        "_grad",
        "_operands",
        "_origin",
        "_saved",
        "_serial",
        "label",
        "requires_grad",
    )
    _level = 3

    def __init__(self, data: Any, *, label: str = "", requires_grad: bool = True) -> None:
        if type(data) is not float:
            data = plain_data("Value", data)
        self._data: Tensor = _as_floats(data) if requires_grad else data
        self._grad: Tensor = None  # until something reaches it
        self.label = label
        self.requires_grad = requires_grad
        self._origin: Any = GIVEN
        self._operands: "Sequence[Value | None]" = ()
        self._saved: Any = ()
        self._serial: int = next(serials)

    @property
    def data(self) -> Tensor:
        """A float for shape `()`, else an Array. Assign a number, or data of the same shape."""
        if TRACES and mode.get().trace:
            return mode.get().trace.stand_in(self)._data
        return self._data

    @data.setter
    def data(self, data: Tensor) -> None:
        if self._origin is not PARAMETER and is_view(self):
            refuse_view("data")
        if type(data) is not float or type(self._data) is not float:
            data = self._conform("data", data, as_floats=self.requires_grad)
        if TRACES and mode.get().trace:
            mode.get().trace.stand_in(self)._data = data
        else:
            self._data = data

    @property
    def grad(self) -> Tensor:
        """The gradient, zeros at first. It is assigned as `data` is."""
        if TRACES:
            refuse_while_tracing(".grad")
        if self._grad is None:
            check_missing_grad(self)
            return stretched(0.0, self.shape)
        return self._grad

    @grad.setter
    def grad(self, grad: Tensor) -> None:
        if TRACES:
            refuse_while_tracing(".grad")
        if self._grad is None and self._origin is not PARAMETER:
            check_missing_grad(self)
        if grad is not None and (type(grad) is not float or type(self._data) is not float):
            grad = self._conform("grad", grad)
        self._grad = grad

    def _conform(self, name: str, data: Tensor, as_floats: bool = True) -> Tensor:
        data = data_of(as_operand(data))
        if as_floats or (self._kind is float and not shape_of(data)):
            data = _as_floats(data)
        elif not shape_of(data):  # a number fills it, in its own kind if it can
            data = in_kind_of(self, data)
        if shape_of(data) not in ((), self.shape):
            raise ShapeError(
                f"{name} of shape {data.shape} does not fit a Value of shape {self.shape}"
            )
        return stretched(data, self.shape)

    @property
    def _kind(self) -> type:  # type: ignore[override]
        return float if self.requires_grad else kind_of(self._data)

    @property
    def shape(self) -> Shape:
        shape: Shape = () if type(self._data) is float else shape_of(self._data)
        return shape

    @property
    def _prev(self) -> "tuple[Value, ...]":
        return tuple([operand for operand in self._operands if operand is not None])

    @property
    def _op(self) -> str:
        return str(self._origin.symbol or self._origin.name) if self._operands else ""

    def backward(self, gradient: Tensor = None) -> None:
        """Add to each leaf's `.grad` the gradient of this Value (of its sum, if it is a tensor).

        `gradient` weighs the entries. An inner node shows the gradient of the latest pass.
        """
        refuse_while_tracing("backward()")
        if type(gradient) is bool:
            raise TypeError("backward() takes a gradient, not a flag: a graph is always kept")
        if not self.requires_grad:
            raise RuntimeError(
                "backward() on a Value that was not recorded: it was computed under no_grad, or "
                "only from constants and detached or frozen Values"
            )
        seed = (
            stretched(1.0, self.shape) if gradient is None else self._conform("gradient", gradient)
        )
        grads = pull_back([(self, seed)])
        with _ADDING:
            for node, g in grads.items():
                node._grad = g if node._grad is None or node._operands else node._grad + g

    def detach(self) -> "Value":
        """The same data as a Value with no history, through which no gradient flows."""
        return new_node(self.data, PARAMETER_VIEW if is_parameter(self) else RESULT)

    def tolist(self) -> Any:
        data = self.data
        return data.tolist() if hasattr(data, "_level") else data

    def __repr__(self) -> str:
        return f"Value(data={self._data._spell('') if type(self._data) is Array else self._data})"

    def __format__(self, spec: str) -> str:
        return format(self.data, spec) if spec else repr(self)

    def __eq__(self, other: Any) -> Any:
        """Two Values are equal only if they are one, so that Values work in sets and lists."""
        return self is other if isinstance(other, Value) else super().__eq__(other)

    def __ne__(self, other: Any) -> Any:
        return self is not other if isinstance(other, Value) else super().__ne__(other)

    __hash__ = hash_by_identity

    def __reduce__(self) -> Any:
        """Pickles and copies keep the numbers, not the history."""
        origin, tracked = (RESULT, False) if self._operands else (self._origin, self.requires_grad)
        return Value, (0.0,), (self._data, self._grad, self.label, tracked, origin)

    def __setstate__(self, state: Any) -> None:
        self._data, self._grad, self.label, self.requires_grad, self._origin = state

    @staticmethod
    def _apply(op: Primitive, operands: "Sequence[Tensor]", settings: Any) -> Tensor:
        """Compute on the operands' data, and record how."""
        now, tracked = mode.get(), False
        nodes: "list[Value | None]" = []
        data = []
        for x in operands:
            if isinstance(x, Value):
                x = now.trace.stand_in(x) if now.trace else x
                tracked = tracked or x.requires_grad
                nodes.append(x)
                data.append(_as_floats(x._data) if x.requires_grad else x._data)
            else:
                nodes.append(None)
                data.append(x)
        out = op.apply(data, settings)
        if op.kind is bool or op.kind is int:  # masks and positions have no gradient
            return out
        out = out if type(out) is Array else as_operand(out)
        if now.checking:
            anomaly.check("forward", op, nodes, data, out)
        if not (tracked and now.recording and op.differentiable):
            return new_node(out, unrecorded_origin(op, nodes))
        data = ints_as_floats(data)
        saved = (out, tuple(data)) if op.joint_rule else (out,) + tuple(data)
        return new_node(out, op, tuple(nodes), saved + settings)

    __add__, __radd__ = _quick_binary(arithmetic.add)
    __sub__, __rsub__ = _quick_binary(arithmetic.sub)
    __mul__, __rmul__ = _quick_binary(arithmetic.mul)
    __truediv__, __rtruediv__ = _quick_binary(arithmetic.div)
    __pow__, __rpow__ = _quick_binary(arithmetic.pow)
    __neg__ = _quick_unary(arithmetic.neg)
    exp, log = _quick_unary(elementary.exp), _quick_unary(arithmetic.log)
    tanh, sigmoid = _quick_unary(elementary.tanh), _quick_unary(elementary.sigmoid)
    relu = _quick_unary(elementary.relu)

    __iadd__, __isub__ = _rebinding(__add__, "+"), _rebinding(__sub__, "-")
    __imul__, __itruediv__ = _rebinding(__mul__, "*"), _rebinding(__truediv__, "/")
    __ipow__, __imatmul__ = _rebinding(__pow__, "**"), _rebinding(Operand.__matmul__, "@")


name_methods(Value)
free_without_recursion(Value, "_operands")


def data_of(x: Tensor) -> Tensor:
    """A Value's data, with no graph. Anything else is given back as it is."""
    return x.data if isinstance(x, Value) else x


def _as_floats(data: Tensor) -> Tensor:
    return data if kind_of(data) is float else as_operand(arithmetic.identity(data))
