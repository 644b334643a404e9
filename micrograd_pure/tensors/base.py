"""`Tensor`: what an Array and a Value have in common."""

from .._portable.hints import Any, Iterator, Self, TensorLike
from .._portable.loading import load_part
from .._portable.runtime import INTROSPECTIVE
from ..kernels.shapes import size_of
from .methods import Methods


class Tensor(Methods):
    """The base class of `Array` and `Value`, for annotations and for `isinstance`.

    >>> import micrograd_pure as mp
    >>> isinstance(mp.Value(1.0), mp.Tensor), isinstance([1.0], mp.Tensor)
    (True, False)
    """

    __slots__ = ()

    def tolist(self) -> Any:
        """The entries as new nested lists, or as a number for shape `()`.

        >>> import micrograd_pure as mp
        >>> mp.eye(2).tolist()
        [[1.0, 0.0], [0.0, 1.0]]
        """
        raise NotImplementedError

    @property
    def ndim(self) -> int:
        """The number of dimensions.

        >>> import micrograd_pure as mp
        >>> mp.zeros(4, 5).ndim
        2
        """
        return len(self.shape)

    @property
    def T(self) -> Self:
        """The tensor with its dimensions in reverse order: for a matrix, its transpose.

        >>> import micrograd_pure as mp
        >>> mp.zeros(4, 5).T.shape
        (5, 4)
        """
        return self.permute(list(range(self.ndim))[::-1])

    def numel(self) -> int:
        """The number of entries.

        >>> import micrograd_pure as mp
        >>> mp.zeros(4, 5).numel()
        20
        """
        return size_of(self.shape)

    def item(self) -> Any:
        """The only entry, as a Python float, int or bool.

        >>> import micrograd_pure as mp
        >>> mp.Value([[2.5]]).item()
        2.5
        """
        if self.numel() != 1:
            raise ValueError(f"a tensor of shape {self.shape} is not a single number")
        entry = self.tolist()
        for _ in self.shape:
            entry = entry[0]
        return entry

    def detach(self) -> Self:
        """The same data with no history. An Array has none, so it is its own answer.

        >>> import micrograd_pure as mp
        >>> mp.ones(2).detach()
        Array([1.0, 1.0])
        """
        return self

    def __bool__(self) -> bool:
        return bool(self.item())

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a scalar has no length, and cannot be iterated over")
        return self.shape[0]

    def __iter__(self) -> "Iterator[Self]":
        return (self[i] for i in range(len(self)))

    def __getitem__(self, key: object) -> Self:
        picked: Self = load_part("ops.indexing").index(self, key)
        return picked

    def __setitem__(self, key: object, values: TensorLike) -> None:
        raise TypeError("entries cannot be assigned in place: write x = x.put(index, values)")

    def __neg__(self) -> Self:
        return self.neg()

    def __pos__(self) -> Self:
        return self * 1

    def __abs__(self) -> Self:
        return self.abs()


if INTROSPECTIVE:  # on MicroPython, a class with `__float__` would lose its reflected operators
    load_part("tensors.foreign").teach(Tensor)
