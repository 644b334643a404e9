"""Kernels that pick entries out, and add them back in.

A *route* says what to do at each leading dimension:

- an int: go to that position, and drop the dimension;
- `(start, stop, step)`: keep that range;
- `None`: take the position from the next index array. These steps are always neighbours, and
  the index arrays share one shape, which replaces their dimensions.
"""

from .._portable.hints import Route, Rows, Sequence, Shape
from .._portable.standard import add
from .layout import filled, nest, unnest


def read_positions(numbers: "Sequence[float]", size: int) -> "list[int]":
    """Whole numbers in `range(-size, size)`, as ints."""
    try:
        positions = list(map(int, numbers))
        if positions == numbers and (not numbers or -size <= min(numbers) <= max(numbers) < size):
            return positions
    except (OverflowError, ValueError):  # inf or nan
        pass
    wrong = next(x for x in numbers if not -size <= x < size or x % 1)
    if wrong % 1:
        raise IndexError(f"index {wrong} is not a whole number")
    raise IndexError(f"index {wrong:.0f} is out of range for a dimension of size {size}")


def read_points(
    arrays: "Sequence[Rows]", index_shape: Shape, shape: Shape, route: Route
) -> "list[list[int]]":
    """One flat list of checked positions for each index array."""
    sizes = [size for size, step in zip(shape, route) if step is None]
    return [read_positions(unnest(a, len(index_shape)), n) for a, n in zip(arrays, sizes)]


def picked_shape(shapes: "Sequence[Shape]", route: Route) -> Shape:
    result: Shape = ()
    for dim, step in enumerate(route):
        if type(step) is tuple:
            result += (len(range(*step)),)
        elif step is None and dim == route.index(None):
            result += shapes[1]
    return result + shapes[0][len(route) :]


def follow(rows: Rows, route: Route, points: "list[list[int]]", index_shape: Shape) -> Rows:
    while route and type(route[0]) is int:
        rows, route = rows[route[0]], route[1:]
    if not route:
        return rows
    step = route[0]
    if step is None:
        chosen, rest = [rows[i] for i in points[0]], route[len(points) :]
        for positions in points[1:]:
            chosen = [row[i] for row, i in zip(chosen, positions)]
    else:
        chosen, rest = rows[step[0] : step[1] if step[1] >= 0 else None : step[2]], route[1:]
    if rest:
        chosen = [follow(row, rest, points, index_shape) for row in chosen]
    return nest(chosen, index_shape) if step is None else chosen


def pick_rows(parts: "Sequence[Rows]", shapes: "Sequence[Shape]", route: Route) -> Rows:
    """Follow `route` into `parts[0]`. The other parts are the index arrays."""
    return follow(parts[0], route, read_points(parts[1:], shapes[-1], shapes[0], route), shapes[-1])


def add_rows(a: Rows, b: Rows, depth: int) -> Rows:
    return list(map(add, a, b)) if depth == 1 else [add_rows(x, y, depth - 1) for x, y in zip(a, b)]


def add_along(
    total: Rows, piece: Rows, route: Route, points: "list[list[int]]", ranks: Shape
) -> None:
    """Add `piece` to the entries of `total` that `follow` would pick, in place.

    `ranks` has the rank of the index arrays, and that of what lies at the end of the route.
    """
    step, rest = route[0], route[1:]
    if step is None:
        pieces, positions, rest = unnest(piece, ranks[0]), points[-1], route[len(points) :]
        holders = [total] * len(pieces)
        for outer in points[:-1]:
            holders = [holder[i] for holder, i in zip(holders, outer)]
    else:
        pieces, positions = ([piece], [step]) if type(step) is int else (piece, list(range(*step)))
        holders = [total] * len(pieces)
    if rest:
        for holder, i, part in zip(holders, positions, pieces):
            add_along(holder[i], part, rest, points, ranks)
    elif ranks[1]:
        for holder, i, part in zip(holders, positions, pieces):
            holder[i] = add_rows(holder[i], part, ranks[1])
    else:
        for holder, i, part in zip(holders, positions, pieces):
            holder[i] += part


def writable_zeros(shape: Shape, depth: int) -> Rows:
    """Zeros whose outer `depth` levels of lists are not shared."""
    if depth <= 1:
        return filled(shape, 0.0)
    return [writable_zeros(shape[1:], depth - 1) for _ in range(shape[0])]


def scatter_rows(
    parts: "Sequence[Rows]", shapes: "Sequence[Shape]", shape: Shape, routes: "Sequence[Route]"
) -> Rows:
    """Zeros, plus one piece for each route. In `parts`, a piece's index arrays follow it."""
    total = writable_zeros(shape, max([len(route) for route in routes]))
    start = 0
    for route in routes:
        end = start + 1 + route.count(None)
        if 0 not in shapes[start]:
            points = read_points(parts[start + 1 : end], shapes[end - 1], shape, route)
            add_along(
                total, parts[start], route, points, (len(shapes[end - 1]), len(shape) - len(route))
            )
        start = end
    return total


def last_writers(positions: Rows, shape: Shape, size: int) -> Rows:
    """For each of `size` slots: its own number, or `size + k` if write k is the last to hit it."""
    sources = list(map(float, range(size)))
    for k, position in enumerate(unnest(positions, len(shape)), size):
        sources[int(position)] = float(k)
    return sources
