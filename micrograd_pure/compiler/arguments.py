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

from .._portable.hints import Any, Rows, Shape, Tensor
from ..engine.value import Value
from ..kernels.layout import nest, unnest
from ..kernels.reading import leading_shape
from ..kernels.shapes import MAX_RANK, ShapeError
from ..ops.kinds import kind_of
from ..ops.picking import pick
from ..ops.primitive import as_operand, shape_of
from ..tensors.array import Array, rows_of

PLAIN, VALUE, GRID, SEQUENCE, DICT, SAME, FIXED, OBJECT = range(8)
MIXED = "ints and floats"
_NUMBERS, _FLOATS, _LISTS, _BOOLS = {float, int}, {float}, {list}, {bool}
_FIXED = (bool, int, str, bytes, range, type(None))


class Arguments:
    """The `signature` of a call, and the data, the Values and the other objects that it passes.

    An example stands for other calls too: so its ints stand for floats, and it repeats nothing.
    """

    __slots__ = ("met", "objects", "rows", "signature", "values")

    def __init__(self, args: Any, kwargs: Any, is_example: bool = False) -> None:
        self.rows: "list[Rows]" = []
        self.values: "list[Value]" = []
        self.objects: "list[object]" = []
        self.met: "dict[int, int] | None" = None if is_example else {}
        positional = tuple([self._read(x, 0) for x in args])
        self.signature = positional, self._read(kwargs, 0) if kwargs else None

    def _read(self, x: Any, depth: int) -> Any:
        kind, met = type(x), self.met
        if kind is float or (kind is int and abs(x) <= 2**53):
            self.rows.append(float(x))
            return PLAIN, (), float if met is None else kind
        if kind in _FIXED:
            return FIXED, kind, x
        if met is not None and (kind in (list, dict) or isinstance(x, Value) or shape_of(x)):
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
        if isinstance(x, Value):
            self.rows.append(rows_of(x._data))
            self.values.append(x)
            return VALUE, x.shape, (x.requires_grad, x._kind)
        if hasattr(x, "tolist"):
            x = x if kind is Array else as_operand(x)
            self.rows.append(rows_of(x))
            return PLAIN, shape_of(x), kind_of(x)
        self.objects.append(x)
        return OBJECT, id(x), len(self.objects) - 1


def _as_grid(x: "list[Any]", rows: "list[Rows]") -> Any:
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


def traced_argument(signature: Any, trace: Any) -> Any:
    """An argument with this signature, made of new inputs of `trace`."""
    tag, first, second = signature
    if tag in (SAME, FIXED, OBJECT):
        return (
            trace.met[first] if tag == SAME else second if tag == FIXED else trace.objects[second]
        )
    position = len(trace.met)
    is_noted = tag in (VALUE, GRID, DICT) or first is list or (tag == PLAIN and first)
    if is_noted:
        trace.met.append(None)
    if tag == VALUE:
        argument = trace.new_stand_in(trace.new_argument(first, second[1]), second[0])
    elif tag == PLAIN:
        argument = trace.new_argument(first, second)
    elif tag == GRID:  # lists stay lists, so that + joins them and they can be appended to
        trace.has_mixed_list |= second is MIXED
        argument = _as_lists(trace.new_argument(first, float if second is MIXED else second))
    else:
        items = [traced_argument(item, trace) for item in second]
        argument = dict(zip(first, items)) if tag == DICT else first(items)
    if is_noted:
        trace.met[position] = argument
    return argument


def _as_lists(x: Tensor) -> Any:
    return [_as_lists(pick([x], (i,))) for i in range(len(x))] if x.shape else x
