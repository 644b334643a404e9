"""The fields of a `Value`, and all of it that is not calculus: checks, printing and copying."""

from .._portable.hints import (
    TYPE_CHECKING,
    Any,
    Data,
    Function,
    Self,
    Sequence,
    Settings,
    Shape,
    Tensor,
    TensorLike,
    Value,
)
from .._portable.loading import load_part
from .._portable.runtime import SMALL_HEAP, hash_by_identity, tidy
from ..kernels.shapes import ShapeError
from ..ops.arithmetic import identity
from ..ops.kinds import kind_of
from ..ops.operands import Operand, as_operand, data_of, shape_of, with_kind
from ..tensors import base
from ..tensors.array import Array
from . import origins
from .mode import tracer
from .sweep import shares_of


def as_floats(data: Tensor) -> Tensor:
    return data if kind_of(data) is float else as_operand(identity(data))


def _rebinding(symbol: str, operator: Function) -> Function:
    def augmented(self: "Node", other: TensorLike) -> object:
        result = operator(self, other)
        if not self._operands or self._origin.is_view:
            origins.check_augmented(self, symbol, other, result)
        return result

    return augmented


class Node(base.Tensor):
    """Only the engine touches the slots. Other parts use `engine/graph.py`."""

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
    _priority = 2
    _data: Any
    _grad: Any
    _origin: Any
    _operands: "Sequence[Value | None]"
    _saved: Settings
    _serial: int
    label: str
    _packed: Any = None  # see `packing.py`

    _shares_of = staticmethod(shares_of)

    @property
    def data(self) -> Data:
        """The numbers: a float for shape `()`, else an Array.

        Assign data of the same shape, or a number to fill it.

        >>> from micrograd_pure import Value
        >>> w = Value([1.0, 2.0])
        >>> w.data -= 0.5
        >>> w.data
        Array([0.5, 1.5])
        """
        data: Data = self._in_this_trace()._data
        return data

    @data.setter
    def data(self, data: TensorLike) -> None:
        self._write_data(data)

    @property
    def grad(self) -> Data:
        """The gradient that backward passes have added up, in the shape of `data`.

        It is zeros at first. It is assigned as `data` is, and None resets it.

        >>> from micrograd_pure import Value
        >>> x = Value(3.0)
        >>> (x * x).backward()
        >>> x.grad
        6.0
        """
        return self._read_grad()

    @grad.setter
    def grad(self, grad: "TensorLike | None") -> None:
        self._write_grad(grad)

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        """Set `requires_grad` in place, and return this Value. False freezes it.

        Only a leaf can be frozen. A recorded result raises `RuntimeError`: use `detach` for that.

        >>> import micrograd_pure as mp
        >>> w = mp.Value([1.0, 2.0]).requires_grad_(False)
        >>> (w * 2).requires_grad
        False
        """
        if self._operands and not requires_grad:
            raise RuntimeError("only a leaf can be frozen: for a result, write x = x.detach()")
        self._data = as_floats(self._data) if requires_grad else self._data
        self.requires_grad = requires_grad
        return self

    def _write_data(self, data: TensorLike) -> None:
        origins.check_not_view(self)
        self._in_this_trace()._data = self._conformed("data", data, self.requires_grad)

    def _read_grad(self) -> Data:
        trace = tracer()
        node = trace.with_gradient(self, True) if trace else self
        origins.check_missing_grad(node)
        grad: Data = self._conformed("grad", 0.0) if node._grad is None else node._grad
        return grad

    def _write_grad(self, grad: "TensorLike | None") -> None:
        trace = tracer()
        node = trace.with_gradient(self, False) if trace else self
        origins.check_missing_grad(node)
        node._grad = None if grad is None else self._conformed("grad", grad)

    def _in_this_trace(self) -> "Node":
        trace = tracer()
        return trace.stand_in(self) if trace else self

    def _conformed(self, name: str, data: TensorLike, floats: bool = True) -> Any:
        """`data` in this Value's shape. A single number fills it."""
        if SMALL_HEAP:
            tidy()
        data, shape = data_of(data), self.shape
        if shape_of(data) not in ((), shape):
            raise ShapeError(f"{name} of shape {data.shape} does not fit a Value of shape {shape}")
        if floats or not shape_of(data):
            data = as_floats(data) if floats or self._kind is float else with_kind(data, self._kind)
        return data if shape_of(data) == shape else load_part("ops.shaping").stretched(data, shape)

    def _seed(self, gradient: "TensorLike | None") -> Any:
        """The gradient that a backward pass starts from."""
        if type(gradient) is bool:
            raise TypeError("backward() takes a gradient, not a flag: a graph is always kept")
        if not self.requires_grad:
            raise RuntimeError(
                "backward() on a Value that was not recorded: it was computed under no_grad, or "
                "only from constants and detached or frozen Values"
            )
        trace = tracer()
        if trace:
            trace.before_backward(self)
        return self._conformed("gradient", 1.0 if gradient is None else gradient)

    @property
    def shape(self) -> Shape:
        return shape_of(self._data)

    @property
    def _kind(self) -> type:  # type: ignore[override]
        return float if self.requires_grad else kind_of(self._data)

    @property
    def _prev(self) -> "tuple[Value, ...]":
        return tuple([operand for operand in self._operands if operand is not None])

    @property
    def _op(self) -> str:
        return str(self._origin.symbol or self._origin.name) if self._operands else ""

    def tolist(self) -> Any:
        data = self.data
        return data.tolist() if isinstance(data, Operand) else data

    def item(self) -> Any:
        return self.data.item() if isinstance(self.data, Operand) else self.data

    def __repr__(self) -> str:
        return f"Value(data={self._data._spell('') if type(self._data) is Array else self._data})"

    def __str__(self) -> str:
        if type(self._data) is not Array:
            return repr(self)
        return "Value(data=" + str(self._data).replace("\n", "\n" + " " * len("Value(data=")) + ")"

    def __format__(self, spec: str) -> str:
        return format(self.data, spec) if spec else str(self)

    def __eq__(self, other: object) -> Any:
        """Two Values are equal only if they are one, so that Values work in sets and lists."""
        return self is other if isinstance(other, Node) else super().__eq__(other)

    def __ne__(self, other: object) -> Any:
        return self is not other if isinstance(other, Node) else super().__ne__(other)

    __hash__ = hash_by_identity

    def __reduce__(self) -> "tuple[object, ...]":
        """Pickles and copies keep the numbers, not the history."""
        role = (origins.RESULT, False) if self._operands else (self._origin, self.requires_grad)
        return load_part("engine").Value, (0.0,), (self._data, self._grad, self.label) + role

    def __setstate__(self, state: Settings) -> None:
        self._data, self._grad, self.label, self._origin, self.requires_grad = state

    if not TYPE_CHECKING:  # they have the types of the plain operators
        __iadd__ = _rebinding("+", lambda a, b: a + b)
        __isub__ = _rebinding("-", lambda a, b: a - b)
        __imul__ = _rebinding("*", lambda a, b: a * b)
        __itruediv__ = _rebinding("/", lambda a, b: a / b)
        __ipow__ = _rebinding("**", lambda a, b: a**b)
        __imatmul__ = _rebinding("@", lambda a, b: a @ b)
