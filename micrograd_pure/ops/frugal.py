"""How operations compute in a small heap: with no generated loops, and into bytes.

There a float in a list takes five times the room that it takes in bytes, and leaves a crumb in the
heap that no larger object can be put across.
"""

import gc

from .._portable.hints import Any, Function, Rows, Sequence, Settings, Shape
from .._portable.precision import EPSILON
from .._portable.runtime import tidying
from ..kernels.layout import broadcast_rows
from ..kernels.stored import Stored, bytes_in, pack_into

_CODE = "f" if EPSILON > 1e-10 else "d"
_WORTH_A_SWEEP = 128  # bytes
_reserve = tidying(bytearray)


def compute_rows(
    op: Any, rows: "list[Rows]", shapes: "tuple[Shape, ...]", settings: Settings
) -> "tuple[Rows, Shape]":
    shape = op.result_shape(shapes, settings)
    kept = Stored(_reserve(bytes_in(_CODE, shape)), _CODE, shape)  # before the crumbs fall
    if op.elementwise:
        parts = [broadcast_rows(x, own, shape) for x, own in zip(rows, shapes)]
        result = _entries(op.on_floats, parts, len(shape))
    else:
        result = op.compute_rows(rows, shapes, settings)[0]
    if type(result) is not list or not kept.data:
        return result, shape
    pack_into(kept.data, _CODE, result, shape)
    del result
    if len(kept.data) >= _WORTH_A_SWEEP:
        gc.collect()
    return kept, shape


def _entries(function: Function, parts: "Sequence[Rows]", rank: int) -> Rows:
    if rank == 1:
        return list(map(float, map(function, *parts)))
    return [_entries(function, group, rank - 1) for group in zip(*parts)]
