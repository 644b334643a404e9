"""`max` and `min`, which give the best entries along a dimension together with their positions."""

from .._portable.hints import Any, Function, Iterator, NoReturn, Tensor, TensorLike
from ..kernels.shapes import read_dim, resized
from .bounds import maximum, minimum
from .extremes import amax, amin, argmax, argmin
from .gathering import gather
from .operands import as_operand, shape_of
from .shaping import shaped


class Ranked:
    """The pair `(values, indices)`. It can be unpacked and indexed, but it is not a tensor."""

    def __init__(self, values: Tensor, indices: Tensor) -> None:
        self.values, self.indices = values, indices

    def __iter__(self) -> "Iterator[Tensor]":
        return iter((self.values, self.indices))

    def __len__(self) -> int:
        return 2

    def __getitem__(self, position: int) -> Tensor:
        return (self.values, self.indices)[position]

    def __repr__(self) -> str:
        return f"Ranked(values={self.values!r}, indices={self.indices!r})"

    def tolist(self, *ignored: object) -> NoReturn:
        raise TypeError(
            "this is a pair of values and indices, not a tensor: take its .values, or for the "
            "largest or smallest entries alone, use amax or amin"
        )

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = tolist
    __truediv__ = __rtruediv__ = __pow__ = __lt__ = __le__ = __gt__ = __ge__ = __eq__ = tolist


def _is_operand(dim: object) -> bool:
    """Whether the second argument of `max` or `min` is something to compare with."""
    if isinstance(dim, (list, tuple)) and all(type(item) is int for item in dim):
        raise TypeError(
            "max and min take one dim: use amax or amin for several, and maximum or minimum to "
            "compare with a list"
        )
    return isinstance(dim, (float, list, tuple)) or hasattr(dim, "numel") or bool(shape_of(dim))


def _best(locate: Function, x: TensorLike, dim: Any, keepdim: bool) -> Ranked:
    x = as_operand(x)
    shape, indices = shape_of(x), locate(x, dim, True)
    if not shape:
        return Ranked(x, indices)
    dim = read_dim("max", dim, shape)
    kept = indices.shape if keepdim else resized(shape, dim)
    return Ranked(shaped(gather(x, dim, indices), kept), shaped(indices, kept))


def max(x: TensorLike, dim: "TensorLike | None" = None, keepdim: bool = False) -> "Tensor | Ranked":
    """The largest entry; or along `dim`, the largest entries and their positions.

    Along `dim`, the first of equal entries is chosen, and it gets the whole gradient.

    Args:
        x: The tensor.
        dim: The one dimension to search along, or None for the largest entry of all. With a tensor
            in its place, this is `maximum`.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    Returns:
        A scalar; or given a dimension, the pair `(values, indices)`, each in the shape of `x` less
            that dimension. The pair also has `.values` and `.indices`.

    >>> import micrograd_pure as mp
    >>> mp.max([[1, 9], [7, 7]])
    9.0
    >>> mp.max([[1, 9], [7, 7]], dim=1)
    Ranked(values=Array([9.0, 7.0]), indices=Array([1, 0]))
    """
    if dim is None:
        return amax(x, None, keepdim)
    return maximum(x, dim) if _is_operand(dim) else _best(argmax, x, dim, keepdim)


def min(x: TensorLike, dim: "TensorLike | None" = None, keepdim: bool = False) -> "Tensor | Ranked":
    """The smallest entry; or along `dim`, the smallest entries and their positions.

    Along `dim`, the first of equal entries is chosen, and it gets the whole gradient.

    Args:
        x: The tensor.
        dim: The one dimension to search along, or None for the smallest entry of all. With a tensor
            in its place, this is `minimum`.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    Returns:
        A scalar; or given a dimension, the pair `(values, indices)`, each in the shape of `x` less
            that dimension. The pair also has `.values` and `.indices`.

    >>> import micrograd_pure as mp
    >>> values, indices = mp.min([[9, 1], [7, 7]], dim=1)
    >>> values, indices
    (Array([1.0, 7.0]), Array([1, 0]))
    """
    if dim is None:
        return amin(x, None, keepdim)
    return minimum(x, dim) if _is_operand(dim) else _best(argmin, x, dim, keepdim)
