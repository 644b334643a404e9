"""`Stored`: rows that stay in bytes, on any runtime. An exported model keeps its weights so."""

import struct

from .._portable.hints import Any, Iterator, Rows, Shape
from .._portable.runtime import SMALL_HEAP, tidy
from .shapes import size_of
from .views import View


class Stored(View):
    """Little-endian floats from byte `start` of `data` on. Their `code` is "f" or "d".

    An innermost row becomes a list each time that it is read.
    """

    def __init__(self, data: Any, code: str, shape: Shape, start: int = 0) -> None:
        self.data, self.code, self.shape, self.start = data, code, shape, start

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> "Iterator[Rows]":
        return map(self._at, range(self.shape[0]))

    def __getitem__(self, key: Any) -> Rows:
        chosen = range(self.shape[0])[key]
        return self._at(chosen) if type(chosen) is int else list(map(self._at, chosen))

    def _at(self, i: int) -> Rows:
        inner = self.shape[1:]
        return unpacked(self.data, self.code, inner, self.start + i * bytes_in(self.code, inner))


def bytes_in(code: str, shape: Shape) -> int:
    return size_of(shape) * (4 if code == "f" else 8)


def unpacked(data: Any, code: str, shape: Shape, start: int = 0) -> Rows:
    """A float or a list; or for more dimensions, rows that stay in `data`."""
    if len(shape) > 1:
        return Stored(data, code, shape, start)
    if SMALL_HEAP:
        tidy()
    row = [0.0] * size_of(shape)  # where `list` would grow by doubling, and break up a small heap
    row[:] = struct.unpack_from(f"<{len(row)}{code}", data, start)
    return row if shape else row[0]


def pack_into(data: Any, code: str, rows: Rows, shape: Shape, start: int = 0) -> None:
    """The inverse of `unpacked`. `data` is a `bytearray`."""
    if len(shape) < 2:
        struct.pack_into(f"<{size_of(shape)}{code}", data, start, *(rows if shape else [rows]))
        return
    for i, row in enumerate(rows):
        pack_into(data, code, row, shape[1:], start + i * bytes_in(code, shape[1:]))
