"""Picking entries by tensors of positions."""

from .._portable.hints import Any, Shape, Tensor, TensorLike
from ..kernels.layout import nest
from ..kernels.shapes import ShapeError, read_dim, size_of
from .kinds import kind_of
from .operands import as_operand, data_of, shape_of, wrap
from .picking import pick
from .shaping import stretched


def counting(shape: Shape) -> Tensor:
    """An Array of the ints 0, 1, 2, ... in row order."""
    rows = nest(list(map(float, range(size_of(shape)))), shape)
    return wrap(rows, shape, int)


def read_item(item: Any) -> Any:
    if item is None or item is Ellipsis or type(item) in (int, slice):
        return item
    item = data_of(item)  # no gradient reaches an index
    if type(item) is float:
        if item % 1:
            raise IndexError(f"index {item} is not a whole number")
        return int(item)
    return item


def gather(x: TensorLike, dim: int, index: TensorLike) -> Tensor:
    """Pick the entries that an index names along one dimension.

        out[i][j] = x[index[i][j]][j]    # for a matrix and dim=0
        out[i][j] = x[i][index[i][j]]    # for a matrix and dim=1

    Args:
        x: The tensor.
        dim: The dimension that the positions refer to.
        index: Whole numbers, with as many dimensions as `x`, and no larger than `x` along the
            others. A negative one counts from the end.

    Returns:
        A tensor in the shape of `index`.

    >>> import micrograd_pure as mp
    >>> mp.gather([[10, 20, 30], [40, 50, 60]], 1, [[2], [0]])
    Array([[30.0], [40.0]])
    """
    x, index = as_operand(x), read_item(index)
    shape, wanted = shape_of(x), shape_of(index)
    dim = read_dim("gather", dim, shape)
    too_long = any(d != dim and n > size for d, (n, size) in enumerate(zip(wanted, shape)))
    if len(wanted) != len(shape) or too_long or not shape:
        raise ShapeError(f"gather: an index of shape {wanted} does not fit shape {shape}")
    if kind_of(index) is bool:
        raise TypeError("gather needs whole numbers, not a mask")
    lines = [counting((n,) + (1,) * (len(wanted) - d - 1)) for d, n in enumerate(wanted)]
    arrays = [index if d == dim else stretched(line, wanted) for d, line in enumerate(lines)]
    return pick([x] + arrays, (None,) * len(shape))
