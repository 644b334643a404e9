"""`Array`: immutable nested lists with a shape, and no graph."""

from .._portable.hints import Any, Function, Rows, Sequence, Shape, Tensor
from .._portable.loading import load_part
from .._portable.standard import MICROPYTHON
from ..kernels.layout import map_at_depth, unnest
from ..kernels.reading import HoldsTensors, copy_rows, leading_shape
from ..kernels.shapes import ShapeError
from ..ops.arithmetic import identity
from ..ops.kinds import all_of_kind, as_kind, kind_of
from ..ops.primitive import Primitive, as_operand, shape_of
from .methods import Operand

_SHOWN_IN_FULL = 1000  # entries

#: MicroPython cannot subclass its numbers, so there a result of shape `()` is a plain one.
as_result: Function = (lambda x: x) if MICROPYTHON else load_part("tensors.numbers").as_result


def wrap(rows: Rows, shape: Shape, kind: type = float) -> Tensor:
    """Trusted rows as an Array, with no copy; for shape `()`, a plain number."""
    if not shape:
        return as_kind(rows, kind)
    array = object.__new__(Array)
    array._rows, array._shape, array._kind = rows, shape, kind
    return array


def rows_of(data: Tensor) -> Rows:
    return data._rows if type(data) is Array else float(data)


def entries_of(data: Tensor) -> "list[float]":
    """The entries of an Array or a number, in row order. The list must not be changed."""
    return unnest(rows_of(data), len(shape_of(data)))


def plain_data(name: str, data: Any) -> Tensor:
    """`data` as an operand with no graph. Dropping a graph must be asked for, so that raises."""
    data = float(data) if type(data) is int else as_operand(data)
    if not hasattr(data, "requires_grad"):
        return data
    if data.requires_grad:
        raise TypeError(
            f"{name} would cut the gradient of a Value in its data: "
            "use mp.stack(values) to keep the gradient, or value.detach() to drop it"
        )
    return data.data


def with_kind(data: Tensor, kind: type) -> Tensor:
    """An Array or a number as another kind, if all its entries are of that kind."""
    if kind is kind_of(data) or getattr(data, "_level", 0) > Array._level:
        return data
    fits = kind is float or all_of_kind(entries_of(data), kind)
    return wrap(rows_of(data), shape_of(data), kind) if fits else data


def spell_rows(rows: Rows, depth: int, spell: Function, edge: int = 0) -> str:
    """Nested lists as text. With `edge`, only that many items at each end of a list are shown."""
    if depth == 0:
        return str(spell(rows))
    cut = edge and len(rows) > 2 * edge
    shown = rows[:edge] + rows[-edge:] if cut else rows
    items = [spell_rows(row, depth - 1, spell, edge) for row in shown]
    return "[" + ", ".join(items[:edge] + ["..."] + items[edge:] if cut else items) + "]"


class Array(Operand):
    """An immutable tensor of floats, with the operators and methods of `Value` and no graph.

    Comparisons give masks, which are Arrays of bools. A result of shape `()` is a plain number.

    >>> import micrograd_pure as mp
    >>> a = mp.array([[1, 2], [3, 4]])
    >>> a * [10, 100]
    Array([[10.0, 200.0], [30.0, 400.0]])
    >>> a[a > 2]
    Array([3.0, 4.0])
    """

    __slots__ = ("_kind", "_rows", "_shape")
    _level = 1
    _rows: Rows
    _shape: Shape
    _wrap, _with_kind = staticmethod(wrap), staticmethod(with_kind)

    def __init__(self, data: Any) -> None:
        source = plain_data("Array", data)
        if type(source) is not Array:
            raise ShapeError("an Array has at least one dimension: use mp.array, or a float")
        self.__setstate__((source._rows, source._shape, source._kind))

    @property
    def shape(self) -> Shape:
        return self._shape

    @property
    def data(self) -> "Array":
        """The Array itself, so that code can read `.data` of either type."""
        return self

    def tolist(self) -> Any:
        kind = self._kind
        copy: Function = list if kind is float else lambda row: [as_kind(x, kind) for x in row]
        return map_at_depth(copy, self._rows, len(self._shape) - 1)

    def _spell(self, spec: str) -> str:
        edge = 3 if self.numel() > _SHOWN_IN_FULL else 0
        template, kind = "{:" + spec + "}", self._kind
        return spell_rows(self._rows, self.ndim, lambda x: template.format(as_kind(x, kind)), edge)

    def __repr__(self) -> str:
        plain = 0 < self.numel() <= _SHOWN_IN_FULL or self._shape == (0,)
        return f"Array({self._spell('')}" + (")" if plain else f", shape={self._shape})")

    def __format__(self, spec: str) -> str:
        return self._spell(spec) if spec else repr(self)

    def __array__(self, dtype: Any = None, copy: Any = None) -> Any:
        """For `numpy.array(a)`. NumPy is the caller, so it is loaded already."""
        import sys

        return sys.modules["numpy"].array(self.tolist(), dtype or self._kind).reshape(self._shape)

    def __reduce__(self) -> Any:
        return Array, ([],), (self._rows, self._shape, self._kind)

    def __setstate__(self, state: "tuple[Rows, Shape, type]") -> None:
        self._rows, self._shape, self._kind = state

    @staticmethod
    def _apply(op: Primitive, operands: "Sequence[Tensor]", settings: Any) -> Tensor:
        rows, shapes = [], []
        for x in operands:
            rows.append(x._rows if type(x) is Array else float(x))
            shapes.append(x._shape if type(x) is Array else ())
        result, shape = op.compute(rows, tuple(shapes), settings)
        out = wrap(result, shape, op.result_kind(operands))
        return out if shape else as_result(out)

    @staticmethod
    def _read(data: Any) -> Tensor:
        """Copy numbers into an Array. A list of tensors is stacked, keeping kinds and gradients."""
        if isinstance(data, (int, float)) and hasattr(data, "item"):
            return data.item()
        shape = leading_shape(data)
        kinds: "set[type]" = set()
        try:
            rows = copy_rows(data, shape, kinds)
        except HoldsTensors:
            return _stack_nested(data, shape)
        return wrap(rows, shape, bool if kinds == {bool} else float)

    @staticmethod
    def _checked(op: Primitive, result: Any, shape: Shape) -> Rows:
        """The rows that a user's kernel returned, held to the shape that it promised."""
        result = result.tolist() if hasattr(result, "tolist") else result
        if leading_shape(result) != shape:
            raise ShapeError(f"{op.name} returned shape {leading_shape(result)}, not {shape}")
        return copy_rows(result, shape, set())


def _stack_nested(data: Any, shape: Shape, place: str = "data") -> Tensor:
    if isinstance(data, (list, tuple)) and shape and len(data) == shape[0] > 0:
        stack = load_part("ops.joining").stack
        return stack([_stack_nested(x, shape[1:], f"{place}[{i}]") for i, x in enumerate(data)])
    found = leading_shape(data)
    if found != shape:
        raise ShapeError(f"ragged data: {place} has shape {found}, not {shape}")
    data = as_operand(data)
    return identity(data) if not shape and kind_of(data) is int else data  # as numbers are read


Primitive.array_type = Array
