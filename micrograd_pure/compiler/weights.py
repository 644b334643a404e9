"""The numbers of an exported module, as source text: each tensor packed into bytes, and once."""

import zlib

from .._portable.hints import Any, Rows, Shape, Tensor
from ..kernels.stored import bytes_in, pack_into
from ..ops.kinds import kind_of
from ..ops.operands import as_operand, entries_of, rows_of, shape_of, wrap

TAG_SIZE = 8  # bytes at the start of a state, which tell whose it is
_BYTES_ON_A_LINE = 24


class Weights:
    """The fixed tensors, and the *state*: those that training changes, in one `bytearray`."""

    def __init__(self, dtype: str) -> None:
        self._code = "f" if dtype == "F32" else "d"
        self._names: "dict[str, str]" = {}  # by the source that each stands for
        self._state = bytearray()
        self.places: "dict[object, tuple[str, Shape, int]]" = {}

    def _packed(self, x: Tensor) -> "tuple[str, bytearray]":
        is_exact = kind_of(x) is float or max(map(abs, entries_of(x)), default=0) < 2**24
        code = self._code if is_exact else "d"
        data = bytearray(bytes_in(code, shape_of(x)))
        try:
            pack_into(data, code, rows_of(x), shape_of(x))
        except OverflowError:
            raise ValueError("export: a weight or a constant is too large for F32") from None
        return code, data

    def _named(self, source: str) -> str:
        return self._names.setdefault(source, f"_W{len(self._names)}")

    def fixed(self, x: Tensor) -> str:
        """An expression for the rows of `x`."""
        if hasattr(rows_of(x), "dots"):
            return self._named(self._quantized(rows_of(x)))
        code, data = self._packed(x)
        return f"unpacked({self._named(_bytes_literal(data))}, {code!r}, {shape_of(x)})"

    def _quantized(self, matrix: Rows) -> str:
        text = "Packed([\n"
        for columns, signs, steps, unrounded in matrix.blocks:
            numbers = "".join([f"        {hex(column)},\n" for column in columns])
            rows = ", ".join([f"({i}, {self._vector(row)})" for i, row in unrounded])
            text += f"    ((\n{numbers}    ), {hex(signs)}, {self._vector(steps)}, [{rows}]),\n"
        return text + f"], {matrix.precision!r})"

    def _vector(self, entries: Rows) -> str:
        return self.fixed(wrap(list(entries), (len(entries),)))

    def add_to_state(self, key: object, data: Any) -> None:
        code, packed = self._packed(as_operand(data))
        self.places[key] = code, shape_of(as_operand(data)), TAG_SIZE + len(self._state)
        self._state += packed

    def text(self, has_state: bool) -> str:
        lines = [f"{name} = {source}" for source, name in self._names.items()]
        if has_state:
            tag = zlib.crc32(repr((lines, list(self.places.values()))).encode() + self._state)
            start, size = b"%08x" % tag + self._state.rstrip(b"\0"), TAG_SIZE + len(self._state)
            lines.append(f"_STATE, _SPARE = bytearray({size}), bytearray({size})")
            lines.append(f"_STATE[:{len(start)}] = {_bytes_literal(start)}")
        return "\n".join(lines)


def _bytes_literal(data: "bytes | bytearray") -> str:
    starts = range(0, len(data) or 1, _BYTES_ON_A_LINE)
    return (
        "(\n" + "".join([f"    {bytes(data[i : i + _BYTES_ON_A_LINE])!r}\n" for i in starts]) + ")"
    )
