"""Split a call's arguments into what compiled code reads at each call, and what shapes the code.

The second part is a *signature*: nested tuples, each starting with one of these tags:

    PLAIN, shape, kind             a number or an Array
    VALUE, shape, requires_grad    a Value
    GRID, shape, kind              evenly nested lists of numbers
    SEQUENCE, type, signatures     any other list or tuple
    DICT, keys, signatures         a dict
    FIXED, type, the object        anything else
"""

from .._types import Any, Rows, Shape, Tensor
from ..arrays.layout import nest, unnest
from ..arrays.reading import leading_shape
from ..arrays.shapes import MAX_RANK, ShapeError
from ..engine.value import Value, new_node
from ..ndarray import Array, rows_of
from ..ops.kinds import kind_of
from ..ops.picking import pick
from ..ops.primitive import as_operand, shape_of

PLAIN, VALUE, GRID, SEQUENCE, DICT, FIXED = range(6)
_NUMBER = (PLAIN, (), float)
_NUMBERS, _FLOATS, _LISTS, _BOOLS = {float, int}, {float}, {list}, {bool}


def signature_of(x: Any, rows: "list[Rows]", values: "list[Value]", depth: int = 0) -> Any:
    """The signature of `x`. Its data is added to `rows`, and its Values to `values`."""
    kind = type(x)
    if kind is float or kind is int:
        rows.append(float(x))
        return _NUMBER
    if isinstance(x, Value):
        rows.append(rows_of(x._data))
        values.append(x)
        return VALUE, x.shape, x.requires_grad
    if depth > MAX_RANK:
        raise ShapeError(f"an argument is nested past the limit of {MAX_RANK} levels")
    grid = _as_grid(x, rows) if kind is list else None
    if grid:
        return grid
    if kind is list or kind is tuple:
        return SEQUENCE, kind, tuple([signature_of(item, rows, values, depth + 1) for item in x])
    if isinstance(x, dict):
        return DICT, tuple(x), tuple([signature_of(x[key], rows, values, depth + 1) for key in x])
    if hasattr(x, "tolist"):
        x = x if kind is Array else as_operand(x)
        rows.append(rows_of(x))
        return PLAIN, shape_of(x), kind_of(x)
    return FIXED, kind, x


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
    return GRID, shape, bool if kinds == _BOOLS else float


def traced_argument(signature: Any, trace: Any) -> Any:
    """An argument with this signature, made of new inputs of `trace`."""
    tag, first, second = signature
    if tag == VALUE:
        stand_in = new_node(trace.new_argument(first, float))
        stand_in.requires_grad = second
        trace.stand_ins.append(stand_in)
        return stand_in
    if tag == PLAIN:
        return trace.new_argument(first, second)
    if tag == GRID:  # lists stay lists, so that + joins them and they can be appended to
        return _as_lists(trace.new_argument(first, second))
    if tag == FIXED:
        trace.fixed.append(second)
        return second
    items = [traced_argument(item, trace) for item in second]
    return dict(zip(first, items)) if tag == DICT else first(items)


def _as_lists(x: Tensor) -> Any:
    return [_as_lists(pick([x], (i,))) for i in range(len(x))] if x.shape else x
