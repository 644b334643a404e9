"""Shortcuts for picking entries out, and for adding them back in."""

from collections import defaultdict
from operator import itemgetter

from .._portable.caching import remember
from .._portable.hints import Any, Route, Rows, Sequence, Shape
from .compact import Compact
from .index import add_along, pick_rows, read_points, scatter_rows
from .layout import nest, unnest
from .unbuilt import FewRows

_WINDOWS: "dict[object, _Windows]" = {}


class _Windows:
    """A table of positions that is used again and again, as functions that pick in C."""

    def __init__(self, table: Rows, table_shape: Shape, size: int) -> None:
        self.table, self.size = table, size  # the table is kept, so that its id stays taken
        [self.places] = read_points([table], table_shape, (size,), (None,))
        self.getters = [itemgetter(*window) for window in nest(self.places, table_shape)]
        self._sources: "list[Any]" = []

    def sources(self) -> "list[Any]":
        """For each position, a function that picks all copies of it, from a list that ends in 0."""
        if not self._sources:
            copies: "list[list[int]]" = [[] for _ in range(self.size)]
            for k, place in enumerate(self.places):
                copies[place].append(k)
            self._sources = [itemgetter(*(own + [-1] * (2 - len(own)))) for own in copies]
        return self._sources


def _windows(parts: "Sequence[Rows]", shapes: "Sequence[Shape]", shape: Shape, route: Route) -> Any:
    """The table, if `route` takes the same windows from each row of a matrix of this `shape`."""
    is_table = len(parts) == len(shape) == len(shapes[1]) == 2 and min(shapes[1]) > 1
    if not is_table or route != ((0, shape[0], 1), None):
        return None
    key = id(parts[1]), shape[1]
    return _WINDOWS.get(key) or remember(_WINDOWS, key, _Windows(parts[1], shapes[1], shape[1]), 16)


def quick_pick(parts: "Sequence[Rows]", shapes: "Sequence[Shape]", route: Route) -> Rows:
    if None not in route:
        return (
            parts[0].picked(route) if type(parts[0]) is Compact else pick_rows(parts, shapes, route)
        )
    windows = _windows(parts, shapes, shapes[0], route)
    if windows:
        return [[list(get(row)) for get in windows.getters] for row in parts[0]]
    return pick_rows(parts, shapes, route)


def quick_scatter(
    parts: "Sequence[Rows]", shapes: "Sequence[Shape]", shape: Shape, routes: "Sequence[Route]"
) -> Rows:
    if len(shape) == 2 and shape[0] >= 256 and set(routes) == {(None,)}:
        return _few_rows(parts, shapes, shape)
    windows = _windows(parts, shapes, shape, routes[0]) if routes[0][-1:] == (None,) else None
    if windows:
        flats = (unnest(piece, 2) + [0.0] for piece in parts[0])
        return [[sum(get(flat)) for get in windows.sources()] for flat in flats]
    return scatter_rows(parts, shapes, shape, routes)


def _few_rows(parts: "Sequence[Rows]", shapes: "Sequence[Shape]", shape: Shape) -> Rows:
    zeros = [0.0] * shape[1]
    total: Any = defaultdict(lambda: zeros)
    for piece, index, index_shape in zip(parts[::2], parts[1::2], shapes[1::2]):
        [points] = read_points([index], index_shape, shape, (None,))
        add_along(total, piece, (None,), [[i % shape[0] for i in points]], (len(index_shape), 1))
    return FewRows(dict(total), shape[0], zeros)
