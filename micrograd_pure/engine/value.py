"""`Value`: a number or a tensor that remembers how it was computed."""

from .._portable.hints import Gradient, Sequence, Settings, Tensor, TensorLike
from .._portable.runtime import count, free_without_recursion
from .._portable.threads import Lock
from ..ops.operands import as_operand, ints_as_floats, plain_data
from ..ops.primitive import Primitive
from ..ops.terms import Terms
from .mode import TRACERS, check_anomaly, mode
from .node import Node, as_floats
from .origins import GIVEN, PARAMETER_VIEW, RESULT, is_parameter, unrecorded_origin
from .sweep import sweep

serials = count()
adding = Lock()  # threads may call backward() on graphs that share leaves


class Value(Node):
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

    __slots__ = ()

    def __init__(self, data: TensorLike, *, label: str = "", requires_grad: bool = True) -> None:
        if type(data) is not float:
            data = plain_data("Value", data)
            data = as_floats(data) if requires_grad else data
        self._data = data  # a float, or an Array
        self._grad = None  # until a backward pass reaches it
        self._origin = GIVEN  # for a recorded result, the operation that made it
        self._operands = ()  # the Values that it was made from, with None for a constant
        self._saved = ()  # what the rules will need: the result, the operands' data, the settings
        self._serial = next(serials)  # a later Value has a higher number
        self.label = label
        self.requires_grad = requires_grad

    def backward(self, gradient: "TensorLike | None" = None) -> None:
        """Add to each leaf's `.grad` the gradient of this Value (of its sum, if it is a tensor).

        `gradient`, in this Value's shape, weighs the entries. An inner node shows the gradient of
        the latest pass.

        >>> from micrograd_pure import Value
        >>> x = Value([1.0, 3.0])
        >>> (x * x).backward()
        >>> x.grad
        Array([2.0, 6.0])
        """
        if gradient is None and type(self._data) is float and self.requires_grad and not TRACERS:
            grads: "dict[Value, Gradient]" = {self: 1.0}  # the slope of anything against itself
        else:
            grads = {self: self._seed(gradient)}  # ones for a tensor; or an error
        for _ in sweep(grads, self._shares_of):
            pass
        with adding:  # only now, so that a rule that fails leaves every .grad alone
            for node, g in grads.items():
                if type(g) is Terms:  # the gradient of a tensor that was indexed
                    g = g.total()
                node._grad = g if node._operands or node._grad is None else node._grad + g

    def detach(self) -> "Value":
        """The same data as a Value with no history, through which no gradient flows.

        >>> from micrograd_pure import Value
        >>> x = Value(3.0)
        >>> (x * x.detach()).backward()
        >>> x.grad
        3.0
        """
        return record(self.data, PARAMETER_VIEW if is_parameter(self) else RESULT)

    def _carry_out(self, op: Primitive, operands: "Sequence[Tensor]", settings: Settings) -> Tensor:
        """Any operation: compute on the operands' data, and record how."""
        now, tracked = mode.get(), False
        nodes: "list[Value | None]" = []
        data = []
        for x in operands:
            node = None
            if isinstance(x, Value):
                node = now.tracer.stand_in(x) if now.tracer else x  # a tracer is for jit
                tracked = tracked or node.requires_grad
                x = as_floats(node._data) if node.requires_grad else node._data
            nodes.append(node)
            data.append(x)
        out = op.apply(data, settings)
        if op.kind is bool or op.kind is int:  # masks and positions have no gradient
            return out
        out = as_operand(out)
        if now.checking:
            check_anomaly("forward", op, nodes, data, [out])
        if not (tracked and now.recording and op.differentiable):
            return record(out, unrecorded_origin(op, nodes))
        return record(out, op, tuple(nodes), (out,) + ints_as_floats(data) + settings)


def record(
    data: TensorLike,
    origin: "Primitive | str" = RESULT,
    operands: "Sequence[Value | None]" = (),
    saved: Settings = (),
) -> Value:
    """A new node of the graph. With no `operands`, it is a result whose history is not kept."""
    node = _new(Value)
    node._data = data
    node._grad = None
    node._origin = origin
    node._operands = operands
    node._saved = saved
    node._serial = next(serials)
    node.label = ""
    node.requires_grad = True if operands else False  # noqa: SIM210 (bool() is slower)
    return node


_new = object.__new__
free_without_recursion(Value, "_operands")
