"""NumPy's indexing rules, translated into routes for `pick`, and what is built on them."""

from .._portable.hints import Any, Sequence, Shape, Tensor, TensorLike
from ..kernels.index import last_writers, read_positions
from ..kernels.shapes import ShapeError, broadcast_shapes, read_dim, size_of, whole_number
from .gathering import counting, read_item
from .joining import cat
from .kinds import kind_of
from .operands import Operand, as_operand, entries_of, is_known, shape_of, with_kind
from .picking import pick
from .primitive import mark_builtin
from .shaping import broadcast_to, permute_op, reshape_op, shaped, stretched
from .tensorwise import TensorOp


def index(x: Tensor, key: object) -> Tensor:
    """`x[key]`."""
    shape = shape_of(x)
    if type(key) is int and shape:
        return pick([x], (_position(key, shape[0]),))
    items = [read_item(item) for item in (key if type(key) is tuple else (key,))]
    # Index arrays put their shape where they stand, unless something separates them.
    apart, rest = _are_apart(items), [item for item in items if type(item) is not int]
    if apart and any(map(_is_array, rest)) and not (_are_apart(rest) or _is_array(rest[0])):
        raise IndexError(
            "NumPy and PyTorch order the dimensions of an index such as x[0, :, [1, 2]] "
            "differently: take the int in a step of its own, as in x[0][:, [1, 2]]"
        )
    items = _spell_out(items, shape)
    if any(_is_array(item) or type(item) is bool for item in items):
        return _index_by_arrays(x, items, apart)
    steps = [item for item in items if item is not None]
    result = _pick(x, steps, [])
    kept = [item for item in items if type(item) is not int]
    return shaped(result, tuple([1 if item is None else len(range(*item)) for item in kept]))


def _are_apart(items: "list[Any]") -> bool:
    fancy = [i for i, item in enumerate(items) if type(item) is int or _is_array(item)]
    return bool(fancy) and fancy[-1] - fancy[0] >= len(fancy)


def _is_array(item: object) -> bool:
    return isinstance(item, Operand) or type(item) is bool


def _position(number: float, size: int) -> int:
    return read_positions([number], size)[0] % size


def _dims_used(item: object) -> int:
    if item is None or item is Ellipsis:
        return 0
    if type(item) is slice:
        return 1
    return len(shape_of(item)) if kind_of(item) is bool else 1


def _spell_out(items: "list[Any]", shape: Shape) -> "list[Any]":
    """One item for each dimension, and the `None`s: no `...`, slices or masks are left."""
    spare = len(shape) - sum([_dims_used(item) for item in items])
    dots = sum([item is Ellipsis for item in items])
    if spare < 0 or dots > 1:
        raise IndexError(f"too many indices for shape {shape}")
    spelled: "list[Any]" = []
    dim = 0
    for item in items if dots else items + [Ellipsis]:
        sizes = shape[dim : dim + (spare if item is Ellipsis else _dims_used(item))]
        dim += len(sizes)
        if item is Ellipsis:
            spelled += [(0, size, 1) for size in sizes]
        elif type(item) is slice:
            spelled.append(_range_of(item, sizes[0]))
        elif type(item) is int:
            spelled.append(_position(item, sizes[0]))
        elif isinstance(item, Operand) and kind_of(item) is bool:
            spelled += _positions_of_mask(item, sizes)
        else:
            spelled.append(item)
    return spelled


def _range_of(item: slice, size: int) -> "tuple[int, int, int]":
    bounds = [item.start, item.stop, item.step]
    start, stop, step = [b if b is None else whole_number("a slice bound", b) for b in bounds]
    chosen = range(size)[start:stop:step]
    return (
        (chosen[0], chosen[-1] + (1 if chosen.step > 0 else -1), chosen.step)
        if chosen
        else (0, 0, 1)
    )


def _positions_of_mask(mask: Any, sizes: Shape) -> "list[Tensor]":
    if not is_known(mask):
        raise mask._refusal(
            TypeError(
                "cannot index by a traced mask, because the result's shape would depend on the "
                "data: use mp.where(mask, x, 0.0) or x.masked_fill(mask, value) instead"
            )
        )
    if mask.shape != sizes:
        raise ShapeError(f"index: a mask of shape {mask.shape} does not fit dimensions {sizes}")
    chosen = [i for i, flag in enumerate(entries_of(mask)) if flag]
    strides = [size_of(sizes[dim + 1 :]) for dim in range(len(sizes))]
    return [as_operand([i // stride % n for i in chosen]) for stride, n in zip(strides, sizes)]


def _pick(x: Tensor, steps: "Sequence[Any]", arrays: "list[Tensor]") -> Tensor:
    """`pick`, leaving off the trailing steps that keep a whole dimension."""
    route, shape = list(steps), shape_of(x)
    while route and route[-1] == (0, shape[len(route) - 1], 1):
        route.pop()
    return pick([x] + arrays, tuple(route)) if route else reshape_op(x, shape)


def _index_by_arrays(x: Tensor, items: "list[Any]", apart: bool) -> Tensor:
    sizes = iter(shape_of(x))
    shape = tuple([1 if item is None or type(item) is bool else next(sizes) for item in items])
    x = shaped(x, shape)
    # A lone True or False indexes a new dimension of size 1 once, or not at all.
    items = [as_operand([0] * item) if type(item) is bool else item for item in items]
    items = [(0, 1, 1) if item is None else item for item in items]
    dims = [dim for dim, item in enumerate(items) if type(item) is not tuple]
    if apart:
        order = dims + [dim for dim in range(len(items)) if dim not in dims]
        x, items = permute_op(x, tuple(order)), [items[dim] for dim in order]
    arrays = [as_operand(item) for item in items if type(item) is not tuple]
    common = broadcast_shapes("index", [shape_of(array) for array in arrays])
    steps = [item if type(item) is tuple else None for item in items]
    return _pick(x, steps, [stretched(array, common) for array in arrays])


_sources = TensorOp("last_writers", last_writers, None, shape=lambda shape, size: (size,), kind=int)


def put(x: TensorLike, key: object, values: TensorLike) -> Tensor:
    """A copy of `x` in which `x[key]` is `values`. It stands in for assigning to entries.

    Of two writes to one entry, the last stays. Gradients reach both `x` and `values`.

    Args:
        x: The tensor, which is left as it is.
        key: Any index: an int, a `slice`, a list of positions, a mask, or a tuple of these.
        values: The new entries, which must broadcast to the shape of `x[key]`.

    >>> import micrograd_pure as mp
    >>> mp.zeros(2, 3).put((0, [0, 2]), [5, 7])
    Array([[5.0, 0.0, 7.0], [0.0, 0.0, 0.0]])
    """
    x = as_operand(x)
    size = size_of(shape_of(x))
    targets = index(counting(shape_of(x)), key)
    values = with_kind(values, kind_of(x))
    written = reshape_op(broadcast_to(values, shape_of(targets)), (size_of(shape_of(targets)),))
    pool = cat([reshape_op(x, (size,)), written])
    return reshape_op(pick([pool, _sources(targets, size)], (None,)), shape_of(x))


def diagonal(x: TensorLike, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """The entries at `[i, i + offset]` of a matrix, or of any two dimensions.

    Args:
        x: A tensor of at least two dimensions.
        offset: How far the diagonal lies above the main one, or if negative, below it.
        dim1: The dimension of the rows.
        dim2: The dimension of the columns.

    Returns:
        A tensor without those two dimensions, and with the diagonal as a new last one.

    >>> import micrograd_pure as mp
    >>> x = [[1, 2, 3], [4, 5, 6]]
    >>> mp.diagonal(x), mp.diagonal(x, offset=1)
    (Array([1.0, 5.0]), Array([2.0, 6.0]))
    """
    x, offset = as_operand(x), whole_number("offset", offset)
    shape = shape_of(x)
    pair = (read_dim("diagonal", dim1, shape), read_dim("diagonal", dim2, shape))
    if pair[0] == pair[1]:
        raise ShapeError(f"diagonal: dims {dim1} and {dim2} of shape {shape} are the same")
    row, column = max(-offset, 0), max(offset, 0)
    steps = counting((max(min(shape[pair[0]] - row, shape[pair[1]] - column), 0),))
    others = tuple([dim for dim in range(len(shape)) if dim not in pair])
    route = tuple([(0, shape[dim], 1) for dim in others]) + (None, None)
    return pick([permute_op(x, others + pair), steps + row, steps + column], route)


mark_builtin(_sources)
