"""Code that runs only in an exported module, into which it is copied."""

from .._portable.hints import Any, Rows, Shape
from ..kernels.packed import packed_dots
from ..kernels.stored import pack_into, unpacked
from ..ops.kinds import as_kind


def read(data: Any, shape: Shape, place: str) -> Rows:
    data = data.tolist() if hasattr(data, "tolist") else data
    is_list = isinstance(data, (list, tuple)) or type(data).__name__ == "array"
    if not shape and type(data) in (float, int, bool):
        return float(data)
    if not (shape and is_list and len(data) == shape[0]):
        found = f"has length {len(data)}" if is_list else f"is of type {type(data).__name__}"
        raise ValueError(f"{place} must have shape {shape}, but it {found}")
    if len(shape) == 1 and set(map(type, data)) <= {float, int}:
        return list(map(float, data))
    return [read(item, shape[1:], f"{place}[{i}]") for i, item in enumerate(data)]


def plain(rows: Rows, kind: type) -> Any:
    return [plain(row, kind) for row in rows] if hasattr(rows, "index") else as_kind(rows, kind)


def kept(rows: Rows, data: Any, code: str, shape: Shape, start: int) -> Rows:
    """Write `rows` to their place in `data`, unless they are there, and read them from there on."""
    if getattr(rows, "data", None) is not data or rows.start != start:
        pack_into(data, code, rows, shape, start)
    return unpacked(data, code, shape, start)


class Packed:
    """A quantized matrix. Each column is one long integer, with a lane of bits for each row."""

    def __init__(self, blocks: "list[Any]", precision: str) -> None:
        self.blocks, self.precision = blocks, precision

    def dots(self, inputs: Rows) -> Rows:
        return [packed_dots(x, self.blocks, self.precision) or self._in_floats(x) for x in inputs]

    def _in_floats(self, x: Rows) -> Rows:
        """For an input that cannot be rounded: add up the columns one at a time."""
        dots = [0.0] * sum([len(block[2]) for block in self.blocks])
        for j, entry in enumerate(x):
            unit = [float(k == j) for k in range(len(x))]
            column = packed_dots(unit, self.blocks, self.precision)
            dots = [total + entry * weight for total, weight in zip(dots, column)]
        return dots
