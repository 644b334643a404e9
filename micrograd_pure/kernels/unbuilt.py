"""Matrices that are built only if someone reads them. Often a shortcut can do without."""

import math

from .._portable.hints import Any, Iterator, Rows
from .layout import swap_outer
from .views import View


class Unbuilt(View):
    _built: Rows = None

    def _build(self) -> Rows:
        raise NotImplementedError

    def built(self) -> Rows:
        if self._built is None:
            self._built = self._build()
        return self._built

    def __len__(self) -> int:
        return len(self.built())

    def __getitem__(self, key: Any) -> Rows:
        return self.built()[key]

    def __iter__(self) -> "Iterator[Rows]":
        return iter(self.built())  # type: ignore[no-any-return]

    def __reduce__(self) -> "tuple[object, ...]":
        return list, (self.built(),)


class Transposed(Unbuilt):
    def __init__(self, columns: Rows) -> None:
        self.columns = columns

    def _build(self) -> Rows:
        return swap_outer(self.columns)


class Outer(Unbuilt):
    """`left[i] * right[j]`, as is the gradient of a weight for one sample."""

    def __init__(self, left: Rows, right: Rows) -> None:
        self.left, self.right = left, right

    def _build(self) -> Rows:
        return [[x * y for y in self.right] for x in self.left]

    def added_to(self, rows: Rows, rate: float) -> Rows:
        right, is_finite = self.right, math.isfinite(sum(self.right))
        return [
            [x + k * y for x, y in zip(row, right)] if k or not is_finite else row
            for row, k in zip(rows, [rate * x for x in self.left])
        ]


class FewRows(Unbuilt):
    """Zeros, but for the rows in the dict `filled`, as is the gradient of an embedding."""

    def __init__(self, filled: "dict[int, Rows]", height: int, zeros: Rows) -> None:
        self.filled, self.height, self.zeros = filled, height, zeros

    def _build(self) -> Rows:
        return [self.filled.get(i, self.zeros) for i in range(self.height)]

    def added_to(self, rows: Rows, rate: float) -> Rows:
        moved = list(rows)
        for i, row in self.filled.items():
            moved[i] = [x + rate * y for x, y in zip(moved[i], row)]
        return moved
