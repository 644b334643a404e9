"""`View`: rows that are held in some other way than as a list, but can be read as one.

A kernel need not know about views. Those in `shortcuts.py` ask a view for a faster way.
"""

from .._portable.hints import Any, Iterator, Rows


class View:
    """A subclass gives `__len__`, `__getitem__` and `__iter__`."""

    def __len__(self) -> int:
        raise NotImplementedError

    def __getitem__(self, key: Any) -> Rows:
        raise NotImplementedError

    def __iter__(self) -> "Iterator[Rows]":
        raise NotImplementedError

    def __add__(self, other: Rows) -> Rows:
        return list(self) + list(other)

    def __radd__(self, other: Rows) -> Rows:
        return list(other) + list(self)

    def __mul__(self, count: int) -> Rows:
        return list(self) * count

    def __eq__(self, other: object) -> bool:
        return list(self) == other

    def index(self, entry: float) -> int:
        return list(self).index(entry)


def as_lists(rows: Rows, rank: int) -> Rows:
    """`rows` with no view in it, for code that is not the library's."""
    if rank > 1:
        return [as_lists(row, rank - 1) for row in rows]
    return list(rows) if isinstance(rows, View) else rows
