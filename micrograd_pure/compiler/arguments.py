"""Split a call's arguments into what compiled code reads at each call, and what shapes the code.

The second part is a *signature*: nested tuples, each starting with one of these tags:

    PLAIN, shape, kind             a number or an Array
    VALUE, shape, requires_grad    a Value
    GRID, shape, kind              evenly nested lists of numbers
    SEQUENCE, type, signatures     any other list or tuple
    DICT, keys, signatures         a dict
    SAME, position, None           the very tensor or container that came earlier
    FIXED, type, the object        a bool, a string or None
    OBJECT, id, position           anything else, which a snapshot must watch
"""

from .._portable.hints import Any, Rows, Sequence, Settings, Shape, Tensor
from .._portable.precision import EXACT
from ..codegen.symbol import Symbol, Tape
from ..engine.value import Value, record
from ..kernels.layout import nest, unnest
from ..kernels.reading import leading_shape
from ..kernels.shapes import MAX_RANK, ShapeError
from ..ops.kinds import kind_of
from ..ops.operands import as_operand, rows_of, shape_of
from ..ops.picking import pick
from ..tensors.array import Array

Signature = Settings
PLAIN, VALUE, GRID, SEQUENCE, DICT, SAME, FIXED, OBJECT = range(8)
MIXED = "ints and floats"
_NUMBERS, _FLOATS, _LISTS, _BOOLS = {float, int}, {float}, {list}, {bool}
_FIXED = {bool, int, str, bytes, range, type(None)}


class Arguments:
    """The `signature` of a call, and the data, the Values and the other objects that it passes.

    An example stands for other calls too: so its ints stand for floats, and it repeats nothing.
    """

    __slots__ = ("met", "objects", "rows", "signature", "values")

    def __init__(
        self, args: "Sequence[object]", kwargs: "dict[str, object]", is_example: bool = False
    ) -> None:
        self.rows: "list[Rows]" = []
        self.values: "list[Value]" = []
        self.objects: "list[object]" = []
        self.met: "dict[int, int] | None" = None if is_example else {}
        positional = tuple(map(self._read, args))
        self.signature = positional, self._read(kwargs) if kwargs else None

    def _read(self, x: Any, depth: int = 0) -> Signature:
        kind, met = type(x), self.met
        if kind is float or (kind is int and abs(x) <= EXACT):
            self.rows.append(float(x))
            return PLAIN, (), float if met is None else kind
        if kind in _FIXED:
            return FIXED, kind, x
        if met is not None and (
            kind is list or kind is dict or isinstance(x, Value) or shape_of(x)
        ):
            if id(x) in met:
                return SAME, met[id(x)], None
            met[id(x)] = len(met)
        if depth > MAX_RANK:
            raise ShapeError(f"an argument is nested past the limit of {MAX_RANK} levels")
        grid = _as_grid(x, self.rows) if kind is list else None
        if grid:
            return grid[:2] + (float,) if met is None and grid[2] is int else grid
        if kind is list or kind is tuple:
            return SEQUENCE, kind, tuple([self._read(item, depth + 1) for item in x])
        if kind is dict:
            return DICT, tuple(x), tuple([self._read(x[key], depth + 1) for key in x])
        if kind is Value or (isinstance(x, Value) and x._packed is None):
            self.rows.append(rows_of(x.data))
            self.values.append(x)
            return VALUE, x.shape, (x.requires_grad, x._kind)
        if hasattr(x, "tolist") and not isinstance(x, Value):
            x = x if kind is Array else as_operand(x)
            self.rows.append(rows_of(x))
            return PLAIN, shape_of(x), kind_of(x)
        self.objects.append(x)
        return OBJECT, id(x), len(self.objects) - 1


def _as_grid(x: "list[Any]", rows: "list[Rows]") -> "Signature | None":
    """The signature of evenly nested lists of numbers, which are read as one input; else None."""
    shape: Shape = (len(x),)
    kinds = set(map(type, x))
    level = x
    while kinds == _LISTS:
        if len(set(map(len, level))) > 1:
            return None
        shape += (len(level[0]),)
        if len(shape) == 3:
            leading_shape(x)  # refuses a list that contains itself, or is too large
        level = unnest(level, 2)
        kinds = set(map(type, level))
    if not level or not (kinds <= _NUMBERS or kinds == _BOOLS):
        return None
    if kinds == _FLOATS and len(shape) < 3:  # the usual case, where a copy is all it takes
        rows.append(x[:] if level is x else list(map(list, x)))
    else:
        rows.append(nest(list(map(float, level)), shape))
    return GRID, shape, kinds.pop() if len(kinds) == 1 else MIXED


class TracedArguments:
    """Arguments that fit a signature and are made of Symbols, to trace a function with."""

    def __init__(self, arguments: Arguments, tape: Tape) -> None:
        self._arguments, self._tape = arguments, tape
        self.symbols: "list[Symbol]" = []
        self.values: "list[Value]" = []
        self.has_mixed_list = False
        self.met: "list[object]" = []
        positional, named = arguments.signature
        self.args = [self._make(signature) for signature in positional]
        self.kwargs = self._make(named) if named else {}

    def _make(self, signature: Signature) -> Any:
        tag, first, second = signature
        if tag in (SAME, OBJECT):
            return self.met[first] if tag == SAME else self._arguments.objects[second]
        if tag == FIXED or (tag == PLAIN and not first):
            return second if tag == FIXED else self._symbol((), second)
        if first is tuple:
            return tuple([self._make(item) for item in second])
        position = len(self.met)
        self.met.append(None)
        self.met[position] = self._tensor_or_container(tag, first, second)
        return self.met[position]

    def _tensor_or_container(self, tag: int, first: Any, second: Any) -> object:
        if tag == PLAIN:
            return self._symbol(first, second)
        if tag == VALUE:
            self.values.append(record(self._symbol(first, second[1])))
            self.values[-1].requires_grad = second[0]
            return self.values[-1]
        if tag == GRID:  # lists stay lists, so that + joins them and they can be appended to
            self.has_mixed_list |= second is MIXED
            return _as_lists(self._symbol(first, float if second is MIXED else second))
        items = [self._make(item) for item in second]
        return dict(zip(first, items)) if tag == DICT else items

    def _symbol(self, shape: Shape, kind: type) -> Symbol:
        self.symbols.append(self._tape.new_input(shape, kind))
        return self.symbols[-1]


def _as_lists(x: Tensor) -> object:
    return [_as_lists(pick([x], (i,))) for i in range(len(x))] if x.shape else x
