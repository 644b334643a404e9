"""`Compact`: rows that stay in the bytes of a file, at 4 or 8 bytes an entry and not 32."""

from .._portable.hints import Any, Iterator, Route, Rows, Shape
from .shapes import size_of
from .views import View


class Compact(View):
    """Entry `(i, j, ...)` is `numbers[start + i * strides[0] + j * strides[1] + ...]`.

    So slicing and transposing only change `start` and `strides`. The innermost rows are handed out
    as lists, each made when it is asked for.
    """

    def __init__(self, numbers: Any, shape: Shape, strides: Shape = (), start: int = 0) -> None:
        self.numbers, self.shape, self.start = numbers, shape, start
        self.strides = strides or _in_row_order(shape)

    def __len__(self) -> int:
        return self.shape[0]

    def __getitem__(self, key: Any) -> Rows:
        chosen = range(self.shape[0])[key]
        if isinstance(chosen, range):
            return self.picked(((chosen.start, chosen.stop, chosen.step),))
        return self._at(self.start + chosen * self.strides[0])

    def __iter__(self) -> "Iterator[Rows]":
        if len(self.shape) == 1:
            return iter(self._run(self.start))  # type: ignore[no-any-return]
        return map(self._at, self._starts(self.start, 0))

    def _starts(self, start: int, dim: int) -> range:
        return range(start, start + self.shape[dim] * self.strides[dim], self.strides[dim])

    def _at(self, start: int) -> Rows:
        if len(self.shape) > 2:
            return Compact(self.numbers, self.shape[1:], self.strides[1:], start)
        return self._run(start).tolist() if self.shape[1:] else self.numbers[start]

    def _run(self, start: int) -> Any:
        """An innermost row, as a `memoryview`."""
        places = self._starts(start, -1)
        return self.numbers[start : places.stop if places.stop >= 0 else None : places.step]

    def runs(self) -> "list[Any]":
        """Each innermost row, as a `memoryview`."""
        starts = [self.start]
        for dim in range(len(self.shape) - 1):
            starts = [inner for start in starts for inner in self._starts(start, dim)]
        return list(map(self._run, starts))

    def picked(self, route: Route) -> Rows:
        """What a route with no index arrays leads to."""
        start, kept = self.start, []
        for step, stride in zip(route, self.strides):
            start += stride * (step if type(step) is int else step[0])
            kept += [] if type(step) is int else [(len(range(*step)), stride * step[2])]
        kept += list(zip(self.shape, self.strides))[len(route) :]
        if not kept or not kept[0][0]:
            return [] if kept else self.numbers[start]
        shape, strides = zip(*kept)
        return Compact(self.numbers, shape, strides, start)

    def permuted(self, order: Shape) -> "Compact":
        shape, strides = zip(*[(self.shape[dim], self.strides[dim]) for dim in order])
        return Compact(self.numbers, shape, strides, self.start)

    def reshaped(self, shape: Shape) -> Rows:
        if self.strides != _in_row_order(self.shape):
            return from_bytes(self.to_bytes(), self.numbers.format, shape)
        return Compact(self.numbers, shape, (), self.start) if shape else self.numbers[self.start]

    def to_bytes(self) -> bytes:
        return b"".join([run.tobytes() for run in self.runs()])

    def __reduce__(self) -> "tuple[object, ...]":
        return from_bytes, (self.to_bytes(), self.numbers.format, self.shape)


def from_bytes(data: Any, code: Any, shape: Shape) -> Rows:
    """Floats in this machine's byte order, whose `code` is "f" or "d". `data` must never change."""
    numbers = memoryview(data).cast("B").cast(code)
    return Compact(numbers, shape) if shape else numbers[0]


def _in_row_order(shape: Shape) -> Shape:
    return tuple([size_of(shape[dim + 1 :]) for dim in range(len(shape))])
