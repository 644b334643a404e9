"""Kernels that move entries about without computing on them."""

from .._portable.hints import Function, Rows, Sequence, Shape
from .shapes import size_of


def filled(shape: Shape, entry: Rows) -> Rows:
    for size in reversed(shape):
        entry = [entry] * size
    return entry


def map_at_depth(function: Function, rows: Rows, depth: int) -> Rows:
    """Apply `function` to everything that lies `depth` lists down."""
    if depth == 0:
        return function(rows)
    if depth == 1:
        return list(map(function, rows))
    return [map_at_depth(function, row, depth - 1) for row in rows]


def unnest(rows: Rows, depth: int) -> "list[Rows]":
    """One list of everything that lies `depth` lists down."""
    items: "list[Rows]" = rows if depth else [rows]
    for _ in range(depth - 1):
        joined: "list[Rows]" = []
        for item in items:
            joined.extend(item)
        items = joined
    return items


def nest(items: "list[Rows]", shape: Shape) -> Rows:
    """The inverse of `unnest`: group a flat list into `shape`."""
    if not items:
        return filled(shape, 0.0)
    for size in reversed(shape[1:]):
        if size == 1:
            items = [[item] for item in items]
        else:
            items = [items[start : start + size] for start in range(0, len(items), size)]
    return items if shape else items[0]


def reshape_rows(rows: Rows, shape: Shape, new_shape: Shape) -> Rows:
    while shape and new_shape and shape[-1] == new_shape[-1]:  # these inner lists stay whole
        shape, new_shape = shape[:-1], new_shape[:-1]
    return nest(unnest(rows, len(shape)), new_shape)


def broadcast_rows(rows: Rows, shape: Shape, new_shape: Shape) -> Rows:
    if shape == new_shape:
        return rows
    if len(shape) < len(new_shape):
        return [broadcast_rows(rows, shape, new_shape[1:])] * new_shape[0]
    inner = [broadcast_rows(row, shape[1:], new_shape[1:]) for row in rows]
    return inner if shape[0] == new_shape[0] else inner * new_shape[0]


def swap_outer(rows: Rows) -> Rows:
    return list(map(list, zip(*rows)))


def permute_rows(rows: Rows, shape: Shape, order: Shape) -> Rows:
    """Bring the dimensions into `order` by swapping neighbours, as a bubble sort would."""
    current = list(range(len(shape)))
    for place, dim in enumerate(order):
        for depth in range(current.index(dim) - 1, place - 1, -1):
            rows = map_at_depth(swap_outer, rows, depth)
            current[depth], current[depth + 1] = dim, current[depth]
    return rows


def stack_rows(parts: "Sequence[Rows]", shapes: "Sequence[Shape]", dim: int) -> Rows:
    if dim == 0:
        return list(parts)
    return [stack_rows(group, shapes, dim - 1) for group in zip(*parts)]


def cat_rows(parts: "Sequence[Rows]", shapes: "Sequence[Shape]", dim: int) -> Rows:
    if dim == 0:
        return unnest(parts, 2)
    return [cat_rows(group, shapes, dim - 1) for group in zip(*parts)]


def lanes_of(rows: Rows, shape: Shape, dims: Shape) -> "list[Rows]":
    """For each position along the other dimensions, a flat list of the entries along `dims`."""
    others = tuple([dim for dim in range(len(shape)) if dim not in dims])
    if 0 in shape:
        return [[]] * size_of([shape[dim] for dim in others])
    if dims and dims[0] != len(others):
        rows = permute_rows(rows, shape, others + dims)
    lanes = unnest(rows, len(others))
    return lanes if len(dims) == 1 else [unnest(lane, len(dims)) for lane in lanes]
