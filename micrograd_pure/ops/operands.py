"""What an operation needs from a tensor, and how any data becomes one."""

from .._portable.hints import Any, Iterable, Rows, Sequence, Settings, Shape, Tensor, TensorLike
from ..kernels.layout import unnest
from ..kernels.reading import HoldsTensors, NotCopied, copy_rows, leading_shape
from ..kernels.shapes import ShapeError
from .kinds import as_kind, kind_of


class Operand(NotCopied):
    """The base of `Array`, `Symbol` and `Value`, whose priorities are 0, 1 and 2.

    When they meet in one operation, the one with the highest priority carries it out.
    """

    __slots__ = ()
    _priority = 0
    _kind: type
    _rows: Rows  # only an Array has them
    requires_grad = False

    @property
    def shape(self) -> Shape:
        """The size of each dimension, as a tuple. A scalar has the shape `()`.

        >>> import micrograd_pure as mp
        >>> mp.array([[1, 2, 3], [4, 5, 6]]).shape
        (2, 3)
        """
        raise NotImplementedError

    @property
    def data(self) -> Any:
        """The tensor without any graph behind it. An Array has none, so it gives itself.

        >>> import micrograd_pure as mp
        >>> mp.array([1, 2]).data
        Array([1.0, 2.0])
        """
        return self

    def _carry_out(self, op: Any, operands: "Sequence[Tensor]", settings: Settings) -> Tensor:
        raise NotImplementedError

    def _refusal(self, error: Exception) -> Exception:
        """`error`, which an operation is about to raise because it needs to know the entries."""
        return error


class Results:
    """What operations give. `tensors/` is built on the operations, and fills this in."""

    Array: Any
    #: Gives a Python number the tensor methods.
    number: Any


def wrap(rows: Rows, shape: Shape, kind: type = float) -> Tensor:
    """Trusted rows as an Array, with no copy; for shape `()`, a plain number."""
    if not shape:
        return rows if kind is float else as_kind(rows, kind)  # type: ignore[return-value]
    array: Tensor = object.__new__(Results.Array)
    array._rows, array._shape, array._kind = rows, shape, kind  # type: ignore[attr-defined]
    return array


def as_operand(x: TensorLike) -> Tensor:
    """`x` as a plain number, an Array, a Symbol or a Value."""
    if type(x) is float or isinstance(x, Operand) or type(x) is int or type(x) is bool:
        return x  # type: ignore[return-value]
    if isinstance(x, (int, float)) and hasattr(x, "item"):
        return as_operand(x.item())
    shape = leading_shape(x)
    kinds: "set[type]" = set()
    try:
        rows = copy_rows(x, shape, kinds)
    except HoldsTensors:
        return _stacked(x, shape, "data")
    return wrap(rows, shape, bool if kinds == {bool} else float)


def _stacked(data: TensorLike, shape: Shape, place: str) -> Tensor:
    """Nested lists that hold tensors, joined so that those keep their kinds and gradients."""
    from .joining import stack

    if isinstance(data, (list, tuple)) and shape and len(data) == shape[0] > 0:
        return stack([_stacked(x, shape[1:], f"{place}[{i}]") for i, x in enumerate(data)])
    if leading_shape(data) != shape:
        raise ShapeError(f"ragged data: {place} has shape {leading_shape(data)}, not {shape}")
    data = as_operand(data)
    return data * 1.0 if not shape and kind_of(data) is int else data  # as numbers are read


def is_tensor_like(x: object) -> bool:
    if isinstance(x, (Operand, float, int, bool, list, tuple, range)):
        return True
    return hasattr(x, "tolist") or hasattr(x, "__float__")


def is_known(x: TensorLike) -> bool:
    """Whether `x` is a number or an Array, whose entries can be read."""
    return not (isinstance(x, Operand) and x._priority)


def shape_of(x: object) -> Shape:
    shape: Shape = () if type(x) is float else getattr(x, "shape", ())
    return shape


def rows_of(x: Any) -> Rows:
    """The rows of an Array, or a number as a float."""
    return x._rows if isinstance(x, Operand) else float(x)


def entries_of(x: TensorLike) -> "list[float]":
    """The entries of an Array or a number, in row order. The list must not be changed."""
    return unnest(rows_of(x), len(shape_of(x)))


def data_of(x: TensorLike) -> Tensor:
    """`x` as an operand, without any graph behind it."""
    x = as_operand(x)
    data: Tensor = x.data if isinstance(x, Operand) else x
    return data


def plain_data(name: str, x: TensorLike) -> Tensor:
    """Likewise, with an int as a float. Dropping a graph must be asked for, so that raises."""
    x = as_operand(float(x) if type(x) is int else x)
    if isinstance(x, Operand) and x.requires_grad:
        raise TypeError(
            f"{name} would cut the gradient of a Value in its data: "
            "use mp.stack(values) to keep the gradient, or value.detach() to drop it"
        )
    return data_of(x)


def ints_as_floats(operands: "Iterable[Any]") -> "tuple[Tensor, ...]":
    """Once the kind of a result is settled, nothing needs to know that a number was an int."""
    return tuple([float(x) if type(x) is int else x for x in operands])  # type: ignore[misc]


def with_kind(x: TensorLike, kind: type) -> Tensor:
    """`x` as another kind, such as a 0 as a mask, if its entries are known to be of that kind."""
    x = as_operand(x)
    if kind is kind_of(x) or not is_known(x):
        return x
    fits = kind is float or all(as_kind(entry, kind) == entry for entry in entries_of(x))
    return wrap(rows_of(x), shape_of(x), kind) if fits else x
