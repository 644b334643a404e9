"""`Array`: immutable nested lists with a shape, and no graph."""

from .._portable.hints import TYPE_CHECKING, Any, Function, Rows, Shape, TensorLike
from .._portable.loading import load_part
from .._portable.runtime import INTROSPECTIVE
from ..kernels.layout import map_at_depth
from ..kernels.shapes import ShapeError
from ..ops.kinds import as_kind
from ..ops.operands import Results, plain_data
from .base import Tensor

_SHOWN_IN_FULL, _PRINTED_IN_FULL, _LONGEST_ROW = 1000, 200, 12  # entries


class Array(Tensor):
    """An immutable tensor, with the operators and methods of `Value` and no graph.

    It holds floats, ints or bools. Comparisons give masks, which are Arrays of bools. A result of
    shape `()` is a plain number.

    Args:
        data: Nested lists, or anything with `tolist()`, of at least one dimension. It is copied.
            `mp.array` does the same, and takes a lone number too.

    >>> import micrograd_pure as mp
    >>> a = mp.Array([[1, 2], [3, 4]])
    >>> a * [10, 100]
    Array([[10.0, 200.0], [30.0, 400.0]])
    >>> a[a > 2]
    Array([3.0, 4.0])
    """

    __slots__ = ("_kind", "_rows", "_shape")
    _shape: Shape

    def __init__(self, data: TensorLike) -> None:
        source = plain_data("Array", data)
        if type(source) is not Array:
            raise ShapeError("an Array has at least one dimension: use mp.array, or a float")
        self.__setstate__((source._rows, source._shape, source._kind))

    @property
    def shape(self) -> Shape:
        return self._shape

    def tolist(self) -> Any:
        kind = self._kind
        copy: Function = list if kind is float else lambda row: [as_kind(x, kind) for x in row]
        return map_at_depth(copy, self._rows, len(self._shape) - 1)

    def _spell(self, spec: str) -> str:
        from .printing import on_one_line

        return on_one_line(self, spec, 3 if self.numel() > _SHOWN_IN_FULL else _SHOWN_IN_FULL)

    def __str__(self) -> str:
        from .printing import in_rows

        is_large = self.numel() > _PRINTED_IN_FULL or self._shape[-1] > _LONGEST_ROW
        text = in_rows(self, 3 if is_large else _PRINTED_IN_FULL)
        return text + f" of shape {self._shape}" * (is_large or not self.numel())

    def __repr__(self) -> str:
        plain = 0 < self.numel() <= _SHOWN_IN_FULL or self._shape == (0,)
        return f"Array({self._spell('')}" + (")" if plain else f", shape={self._shape})")

    def __format__(self, spec: str) -> str:
        return self._spell(spec) if spec else str(self)

    def __reduce__(self) -> "tuple[object, ...]":
        return Array, ([],), (self._rows, self._shape, self._kind)

    def __setstate__(self, state: "tuple[Rows, Shape, type]") -> None:
        self._rows, self._shape, self._kind = state

    if TYPE_CHECKING:  # a result of shape () is typed as an Array, but is a number

        def __float__(self) -> float: ...
        def __array__(self, dtype: object = None, copy: object = None) -> Any: ...
        def __index__(self) -> int: ...
        def __round__(self, ndigits: "int | None" = None) -> float: ...


Results.Array = Array
# MicroPython cannot subclass its numbers, so there a result of shape () is a plain one.
Results.number = load_part("tensors.numbers").as_result if INTROSPECTIVE else lambda x: x
