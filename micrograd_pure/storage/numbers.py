"""From the bytes of one tensor to its rows, and back."""

import math
import struct
import sys
from array import array

from .._portable.hints import Any, Iterator, Rows, Shape, Tensor
from .._portable.loading import load_part
from .._portable.precision import EXACT
from .._portable.runtime import SMALL_HEAP
from ..kernels.layout import nest
from ..kernels.shapes import size_of
from ..ops.kinds import kind_of
from ..ops.operands import entries_of, rows_of, shape_of, wrap

# fmt: off
CODES = {
    "F64": "d", "F32": "f", "F16": "e", "BF16": "H", "BOOL": "B",
    "I64": "q", "I32": "i", "I16": "h", "I8": "b", "U64": "Q", "U32": "I", "U16": "H", "U8": "B",
}
# fmt: on
_LARGEST_F32 = 3.4028235677973362e38
_LEAST_COMPACT = 1024  # entries: a smaller tensor is loaded as lists, which are faster
_CAN_VIEW = hasattr(memoryview, "cast") and sys.byteorder == "little"
_PIECE = 1 << 16  # bytes to convert at a time


def size_of_entry(dtype: str) -> int:
    return struct.calcsize("<" + CODES[dtype])


def decoded(data: bytes, dtype: str, shape: Shape) -> Tensor:
    kind = bool if dtype == "BOOL" else float if "F" in dtype else int
    is_large = _CAN_VIEW and size_of(shape) >= _LEAST_COMPACT
    floats = _as_floats(data, dtype) if is_large else None
    if SMALL_HEAP and dtype in ("F32", "F64") and shape[1:] and 0 not in shape:
        code, width = CODES[dtype], shape[-1] * size_of_entry(dtype)
        rows = [array(code, data[i : i + width]) for i in range(0, len(data), width)]
        return wrap(nest(rows, shape[:-1]), shape)  # as `ops/frugal.py` keeps them
    if floats is None:
        return wrap(nest(_entries(data, dtype), shape), shape, kind)
    return wrap(load_part("kernels.compact").from_bytes(floats[0], floats[1], shape), shape, kind)


def _entries(data: bytes, dtype: str) -> "list[float]":
    n = len(data) // size_of_entry(dtype)
    entries: Any = struct.unpack(f"<{n}{CODES[dtype]}", data)
    if dtype == "BF16":  # the upper half of an F32
        entries = struct.unpack(f"<{n}f", struct.pack(f"<{n}I", *[half << 16 for half in entries]))
    if "F" in dtype:
        return list(entries)
    numbers = map(bool, entries) if dtype == "BOOL" else entries
    return [float(n) if abs(n) <= EXACT else n for n in numbers]  # no float equals a larger int


def _as_floats(data: bytes, dtype: str) -> "tuple[Any, str] | None":
    """A buffer of the narrowest floats that hold the entries exactly, if any do; and their code."""
    if dtype in ("F32", "F64"):
        return data, CODES[dtype]
    if dtype == "BF16":
        wide = bytearray(2 * len(data))
        wide[2::4], wide[3::4] = data[::2], data[1::2]
        return wide, "f"
    floats = array("f" if size_of_entry(dtype) <= 2 else "d")
    for start in range(0, len(data), _PIECE):
        entries = _entries(data[start : start + _PIECE], dtype)
        if "64" in dtype and int in map(type, entries):
            return None
        floats.fromlist(entries)
    return floats, floats.typecode


def stored_type(x: Tensor, dtype: str) -> str:
    """The type in which `x` is written, if floats are written as `dtype`."""
    if kind_of(x) is int:
        entries = [x] if isinstance(x, int) else entries_of(x)
        return "I64" if all(-(2**63) <= entry < 2**63 for entry in entries) else dtype
    return "BOOL" if kind_of(x) is bool else dtype


def encoded(name: str, x: Tensor, dtype: str) -> "Iterator[bytes]":
    """The bytes of `x`, a row at a time, so that saving takes next to no memory."""
    for row in _innermost(x if isinstance(x, int) else rows_of(x), len(shape_of(x))):
        is_suspect = dtype == "F32" and row and not max(map(abs, row)) <= _LARGEST_F32
        if is_suspect and any(_LARGEST_F32 < abs(entry) < math.inf for entry in row):
            raise ValueError(f"save: {name!r} holds a number too large for F32")
        yield struct.pack(f"<{len(row)}{CODES[dtype]}", *(row if "F" in dtype else map(int, row)))


def _innermost(rows: Rows, rank: int) -> "Iterator[Rows]":
    if rank < 2:
        yield rows if rank else [rows]
    for inner in rows if rank >= 2 else ():
        yield from _innermost(inner, rank - 1)
