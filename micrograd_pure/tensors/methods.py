"""The operators and methods of every tensor, written once. Array, Value and Symbol inherit them."""

from .._portable.hints import Any, Function, Iterator, Shape, Tensor
from .._portable.standard import deferred, name_methods
from ..kernels.shapes import size_of
from ..ops import arithmetic, elementary, logic, shaping

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ops import indexing, joining, lanewise, linalg, ranking, reductions
else:  # scalars need none of these
    indexing, joining = deferred("ops.indexing"), deferred("ops.joining")
    lanewise, linalg = deferred("ops.lanewise"), deferred("ops.linalg")
    ranking, reductions = deferred("ops.ranking"), deferred("ops.reductions")


def is_tensor_like(x: Any) -> bool:
    if isinstance(x, (Operand, float, int, bool, list, tuple, range)):
        return True
    return hasattr(x, "tolist") or hasattr(x, "__float__")


def _unary(op: Function) -> Function:
    return lambda self: op(self)


def _binary(op: Function) -> Function:
    return lambda self, other: op(self, other) if is_tensor_like(other) else NotImplemented


def _reflected(op: Function) -> Function:
    return _binary(lambda self, other: op(other, self))


def _of_masks(op: Function, symbol: str) -> Function:
    return lambda *masks: op(*[logic.as_mask(symbol, mask) for mask in masks])


class Operand:
    """A subclass gives `shape`, `tolist`, a `_level`, and `_apply(op, operands, settings)`.

    When types meet in one operation, the one with the highest level carries it out.
    """

    __slots__ = ()
    __array_ufunc__ = None  # so that NumPy, on the left of an operator, leaves it to us
    _kind: type = float

    @property
    def shape(self) -> Shape:
        """The size of each dimension."""
        raise NotImplementedError

    def tolist(self) -> Any:
        """The entries as new nested lists, or as a number for shape `()`."""
        raise NotImplementedError

    @property
    def ndim(self) -> int:
        """The number of dimensions."""
        return len(self.shape)

    @property
    def T(self) -> Tensor:
        """The tensor with its dimensions in reverse order."""
        return shaping.permute(self, list(range(self.ndim))[::-1])

    def numel(self) -> int:
        """The number of entries."""
        return size_of(self.shape)

    def item(self) -> Any:
        """The only entry, as a Python number."""
        if self.numel() != 1:
            raise ValueError(f"a tensor of shape {self.shape} is not a single number")
        entry = self.tolist()
        for _ in self.shape:
            entry = entry[0]
        return entry

    def __bool__(self) -> bool:
        return bool(self.item())

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("a scalar has no length, and cannot be iterated over")
        return self.shape[0]

    def __iter__(self) -> "Iterator[Tensor]":
        return (self[i] for i in range(len(self)))

    def __setitem__(self, key: Any, values: Tensor) -> None:
        raise TypeError("entries cannot be assigned in place: write x = x.put(index, values)")

    __getitem__ = indexing.index

    __add__, __radd__ = _binary(arithmetic.add), _reflected(arithmetic.add)
    __sub__, __rsub__ = _binary(arithmetic.sub), _reflected(arithmetic.sub)
    __mul__, __rmul__ = _binary(arithmetic.mul), _reflected(arithmetic.mul)
    __truediv__, __rtruediv__ = _binary(arithmetic.div), _reflected(arithmetic.div)
    __pow__, __rpow__ = _binary(arithmetic.pow), _reflected(arithmetic.pow)
    __matmul__, __rmatmul__ = _binary(linalg.matmul), _reflected(linalg.matmul)
    __neg__, __pos__ = _unary(arithmetic.neg), _unary(arithmetic.identity)
    __abs__ = _unary(elementary.abs)

    __lt__, __le__ = _binary(logic.lt), _binary(logic.le)
    __gt__, __ge__ = _binary(logic.gt), _binary(logic.ge)
    __eq__: Any = _binary(logic.eq)
    __ne__: Any = _binary(logic.ne)
    __hash__: Any = None
    __and__ = __rand__ = _of_masks(logic.both, "&")
    __or__ = __ror__ = _of_masks(logic.either, "|")
    __invert__ = _of_masks(logic.negated, "~")

    def eq(self, other: Tensor) -> Tensor:
        """A mask of where the entries equal `other`."""
        return logic.eq(self, other)

    def ne(self, other: Tensor) -> Tensor:
        """A mask of where the entries differ from `other`."""
        return logic.ne(self, other)

    abs, pow = __abs__, __pow__
    exp, expm1 = _unary(elementary.exp), _unary(elementary.expm1)
    log, log1p = _unary(arithmetic.log), _unary(elementary.log1p)
    sqrt, erf = _unary(elementary.sqrt), _unary(elementary.erf)
    erfc = _unary(elementary.erfc)
    sin, asin = _unary(elementary.sin), _unary(elementary.asin)
    cos, acos = _unary(elementary.cos), _unary(elementary.acos)
    tan, atan = _unary(elementary.tan), _unary(elementary.atan)
    sinh, cosh = _unary(elementary.sinh), _unary(elementary.cosh)
    tanh, sigmoid = _unary(elementary.tanh), _unary(elementary.sigmoid)
    relu = _unary(elementary.relu)
    clamp = logic.clamp
    masked_fill = logic.masked_fill

    sum = reductions.sum
    mean = reductions.mean
    prod = reductions.prod
    max = ranking.max
    min = ranking.min
    amax = reductions.amax
    amin = reductions.amin
    argmax = reductions.argmax
    argmin = reductions.argmin
    var = reductions.var
    std = reductions.std
    norm = reductions.norm
    logsumexp = reductions.logsumexp
    cumsum = lanewise.cumsum
    softmax = lanewise.softmax
    log_softmax = lanewise.log_softmax

    reshape = shaping.reshape
    flatten = shaping.flatten
    squeeze = shaping.squeeze
    unsqueeze = shaping.unsqueeze
    transpose = shaping.transpose
    permute = shaping.permute
    broadcast_to = shaping.broadcast_to
    flip = joining.flip
    split = joining.split
    gather = indexing.gather
    diagonal = indexing.diagonal
    put = indexing.put
    matmul = linalg.matmul
    dot = linalg.dot


name_methods(Operand)
