"""Shapes: their limits, their dimensions and NumPy's broadcasting rule."""

from .._portable.hints import Any, Dims, Sequence, Shape
from .._portable.precision import EXACT

MAX_RANK = 32
MAX_ENTRIES = min(100_000_000, EXACT)  # so that a float can hold each position
MAX_STORED = 4_000_000_000  # entries of a tensor that stays in the bytes of a file


class ShapeError(ValueError):
    """The `ValueError` for shapes that do not fit an operation, or rows of unequal length.

    >>> import micrograd_pure as mp
    >>> try:
    ...     mp.ones(2) + mp.ones(3)
    ... except mp.ShapeError as error:
    ...     print(error)
    add: shapes (2,) and (3,) do not broadcast together
    """


def size_of(shape: "Sequence[int]") -> int:
    size = 1
    for length in shape:
        size *= length
    return size


def within_limits(name: str, shape: Shape, most: int = MAX_ENTRIES) -> Shape:
    """Refuse a shape that is too deep or too large, before anything is allocated."""
    if len(shape) > MAX_RANK:
        raise ShapeError(f"{name}: {len(shape)} dimensions are past the limit of {MAX_RANK}")
    if size_of([length or 1 for length in shape]) > most:
        raise ShapeError(f"{name}: shape {shape} is past the limit of {most} entries")
    return shape


def whole_number(name: str, number: Any) -> int:
    """`number` as an int: 2.0 and NumPy's integers pass, 2.5 and True do not."""
    if type(number) is int:
        return number
    number = number.tolist() if hasattr(number, "tolist") else number
    if type(number) not in (int, float) or number % 1 != 0:
        raise TypeError(f"{name} must be a whole number, not {number!r}")
    return int(number)


def read_ints(name: str, numbers: "Sequence[object]") -> Shape:
    """Whole numbers given either one by one, `f(2, 3)`, or together, `f((2, 3))`."""
    if len(numbers) == 1 and isinstance(numbers[0], (tuple, list)):
        numbers = numbers[0]
    return tuple([whole_number(name, number) for number in numbers])


def read_shape(name: str, sizes: "Sequence[object]", most: int = MAX_ENTRIES) -> Shape:
    shape = read_ints(name + ": a size", sizes)
    if shape and min(shape) < 0:
        raise ShapeError(f"{name}: shape {shape} has a negative size")
    return within_limits(name, shape, most)


def read_dim(name: str, dim: int, shape: Shape, extra: int = 0) -> int:
    """`dim` counted from the front. `extra` makes room for a dimension about to be added."""
    rank = len(shape) + extra or 1  # as in PyTorch, a scalar answers to 0 and -1
    dim = whole_number("dim", dim)
    if not -rank <= dim < rank:
        raise ShapeError(f"{name}: dim {dim} is out of range for shape {shape}")
    return dim % rank


def read_dims(name: str, dim: Dims, shape: Shape) -> Shape:
    """The named dimensions in ascending order; `None` names all of them."""
    if dim is None:
        return tuple(range(len(shape)))
    named: Any = dim if isinstance(dim, (tuple, list)) else [dim]
    dims = sorted([read_dim(name, d, shape) for d in named])
    if len(set(dims)) < len(dims):
        raise ShapeError(f"{name}: dim {dim} names a dimension of shape {shape} twice")
    return tuple(dims) if shape else ()


def resized(shape: Shape, dim: int, *sizes: int) -> Shape:
    """`shape` with dimension `dim` replaced by none, one or several others."""
    return shape[:dim] + sizes + shape[dim + 1 :]


def broadcast_shapes(name: str, shapes: "Sequence[Shape]") -> Shape:
    """Line the shapes up at the right; along each dimension, a size of 1 stretches to fit."""
    result = [1] * max([len(shape) for shape in shapes])
    for shape in shapes:
        for dim, size in enumerate(shape, len(result) - len(shape)):
            if result[dim] == 1:
                result[dim] = size
            elif size not in (1, result[dim]):
                listed = " and ".join([str(each) for each in shapes])
                raise ShapeError(f"{name}: shapes {listed} do not broadcast together")
    return within_limits(name, tuple(result))
