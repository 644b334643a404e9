"""How operations compute in a small heap: with no generated loops, and into rows of `array`s.

There a float takes five times as much room in a list as in an `array`.
"""

from array import array

from .._portable.hints import Any, Function, Rows, Sequence, Settings, Shape
from .._portable.precision import EPSILON
from .._portable.runtime import tidy
from ..kernels.layout import broadcast_rows, map_at_depth

_CODE = "f" if EPSILON > 1e-10 else "d"
_ONLY_READ = ("matmul", "matmul_t", "permute", "move")  # their kernels need no real lists


def compute_rows(
    op: Any, rows: "list[Rows]", shapes: "tuple[Shape, ...]", settings: Settings, kind: type
) -> "tuple[Rows, Shape]":
    tidy()
    if op.elementwise:
        shape = op.result_shape(shapes, settings)
        parts = [broadcast_rows(x, own, shape) for x, own in zip(rows, shapes)]
        return _entries(op.on_floats, parts, len(shape), _as_array if shape[1:] else list), shape
    if op.name not in _ONLY_READ:
        is_lookup = op.name == "index" and len(settings[0]) == 1  # of whole rows, in a large table
        for i in range(is_lookup, len(rows)):
            rows[i] = _each_row(list, rows[i], shapes[i])
    result, shape = op.compute_rows(rows, shapes, settings)
    if not shape[1:] or kind is int:  # an int from a file may be too large for a float
        return list(result) if len(shape) == 1 else result, shape
    return result if hasattr(result, "dots") else _each_row(_as_array, result, shape), shape


def _as_array(row: Rows) -> Rows:
    return array(_CODE, list(row))


def _each_row(convert: Function, rows: Rows, shape: Shape) -> Rows:
    return map_at_depth(convert, rows, len(shape) - 1) if shape[1:] else rows


def _entries(function: Function, parts: "Sequence[Rows]", rank: int, convert: Function) -> Rows:
    if rank == 1:
        return convert(map(float, map(function, *parts)))
    return [_entries(function, group, rank - 1, convert) for group in zip(*parts)]
