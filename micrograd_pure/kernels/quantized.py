"""`Quantized`: a matrix that multiplies through long integers, and otherwise is its exact rows."""

from .._portable.hints import Any, Iterator, Rows
from .linalg import all_dots
from .packed import packed_block, packed_dots
from .views import View


class Quantized(View):
    """`rows`, packed in blocks of `height` rows. A slice of whole blocks stays packed."""

    def __init__(self, rows: Rows, precision: str, height: int, blocks: Any = None) -> None:
        self.rows, self.precision, self.height = rows, precision, height
        starts = range(0, len(rows), height)
        self.blocks = blocks or [packed_block(rows[i : i + height], precision) for i in starts]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> "Iterator[Rows]":
        yield from self.rows

    def __getitem__(self, key: Any) -> Rows:
        if not isinstance(key, int):
            start, stop, step = key.indices(len(self))
            if step == 1 and start < stop and start % self.height == stop % self.height == 0:
                blocks = self.blocks[start // self.height : stop // self.height]
                return Quantized(self.rows[key], self.precision, self.height, blocks)
        return self.rows[key]

    def dots(self, inputs: Rows) -> Rows:
        """`inputs @ rows.T`."""
        return [
            packed_dots(x, self.blocks, self.precision) or all_dots([x], self.rows)[0]
            for x in inputs
        ]
