"""`Symbol`, a tensor whose entries are not known yet, and the `Tape` that makes Symbols."""

from .._portable.hints import Any, Function, NoReturn, Sequence, Settings, Shape, Tensor, TensorLike
from .._portable.runtime import free_without_recursion
from .._portable.walking import reachable
from ..ops import arithmetic
from ..ops.kinds import kind_of
from ..ops.operands import ints_as_floats, shape_of
from ..ops.primitive import Primitive
from ..tensors import base
from ..tensors.array import Array
from .simplifying import regrouped, simplified

_LEAKED = "a traced value was kept past the end of its trace: return it instead"


def _noted(operator: Function) -> Function:
    def method(self: "Symbol", other: Tensor) -> Tensor:
        result: Tensor = operator(self, other)
        self.tape.may_raise |= not shape_of(result)
        return result

    return method


def _quick(op: Primitive, plain: Function, sign: int) -> Function:
    """A shortcut for `op` of two single floats, which is nearly all that a scalar network does."""

    def method(x: "Symbol", y: Any) -> Any:
        tape = x.tape
        are_floats = (
            type(y) is Symbol and x._kind is y._kind is float and x._shape == y._shape == ()
        )
        if not (are_floats and y.tape is tape and tape.is_open):
            return plain(x, y)
        key = sign * (x.number << 32 | y.number + 1)
        if key not in tape._made:
            tape._made[key] = Symbol(tape, "v", (), float, op, (x, y))
        return tape._made[key]

    return method


class Symbol(base.Tensor):
    """An input of a traced function, or the result of `op` on `operands`."""

    __slots__ = ("_kind", "_shape", "number", "op", "operands", "prefix", "settings", "tape")
    _priority = 1

    def __init__(
        self,
        tape: "Tape",
        prefix: str,
        shape: Shape,
        kind: type,
        op: Any = None,
        operands: "Sequence[Tensor]" = (),
        settings: Settings = (),
    ) -> None:
        self.tape, self.prefix, self.number = tape, prefix, tape.size
        self._shape, self._kind = shape, kind
        self.op, self.operands, self.settings = op, operands, settings
        tape.size += 1

    @property
    def name(self) -> str:
        return f"{self.prefix}{self.number}"

    @property
    def shape(self) -> Shape:
        return self._shape

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """`isinstance` answers as it will for what this stands for."""
        return Array if self._shape else self._kind

    def __repr__(self) -> str:
        return f"<traced {self.name} of shape {self._shape}>"

    def __bool__(self) -> bool:
        raise self.tape.refused(
            TypeError(
                "cannot branch on a traced value, because later calls would take the same branch: "
                "use mp.where(condition, a, b) instead"
            )
        )

    def tolist(self, *ignored: object) -> NoReturn:
        raise self.tape.refused(
            TypeError(
                "cannot read a traced value as a number: compute with mp functions, or return it "
                "and read it outside; capture a size or a count, and do not pass it in"
            )
        )

    def item(self) -> Any:
        """A single float stays traced, as `.data` does, so that a step can return `loss.item()`."""
        return self if self._kind is float and not self._shape else self.tolist()

    __index__ = __int__ = __float__ = __format__ = __round__ = tolist
    __add__ = _quick(arithmetic.add, base.Tensor.__add__, 1)
    __mul__ = _quick(arithmetic.mul, base.Tensor.__mul__, -1)
    __truediv__, __rtruediv__ = _noted(base.Tensor.__truediv__), _noted(base.Tensor.__rtruediv__)
    __pow__, __rpow__ = _noted(base.Tensor.__pow__), _noted(base.Tensor.__rpow__)

    def _carry_out(self, op: Primitive, operands: "Sequence[Tensor]", settings: Settings) -> Tensor:
        return self.tape.record(op, operands, settings)

    def _refusal(self, error: Exception) -> Exception:
        return self.tape.refused(error)


free_without_recursion(Symbol, "operands")


class Tape:
    """Numbers the Symbols in the order in which they are made, and never makes one twice.

    Unless it `may_regroup` sums, its code gives the very digits of the operations one by one.
    """

    def __init__(self, may_regroup: bool = False) -> None:
        self.size, self.may_regroup = 0, may_regroup
        self.is_open = True
        self.may_raise = False  # `/` or `**` met what may be Python's floats, which give no inf
        self.refusal: "Exception | None" = None
        self._made: "dict[object, Symbol]" = {}

    def new_input(self, shape: Shape, kind: type = float, prefix: str = "x") -> Symbol:
        return Symbol(self, prefix, shape, kind)

    def refused(self, error: Exception) -> Exception:
        """Keep `error`, so that the trace fails even if the traced function catches it."""
        self.refusal = self.refusal or error
        return error

    def close(self) -> None:
        self.is_open = False
        self._made = {}

    def check_own(self, x: Tensor) -> None:
        if type(x) is Symbol and x.tape is not self:
            raise RuntimeError(_LEAKED)

    def record(self, op: Primitive, operands: "Sequence[Tensor]", settings: Settings) -> Tensor:
        if not self.is_open:
            raise RuntimeError(_LEAKED)
        for x in operands:
            self.check_own(x)
        kind, operands = op.result_kind(operands), ints_as_floats(operands)
        simpler: "Tensor | None" = simplified(op, operands, settings)
        if simpler is None and self.may_regroup:
            simpler = regrouped(op, operands, settings)
        if simpler is not None and kind_of(simpler) is kind:
            return simpler
        key = (op, kind, tuple(map(_key_of, operands)), settings if op.builtin else self.size)
        if key not in self._made:
            shape = op.result_shape(tuple([shape_of(x) for x in operands]), settings)
            self._made[key] = Symbol(self, "v", shape, kind, op, operands, settings)
        return self._made[key]


def _key_of(x: Tensor) -> object:
    return x.number if type(x) is Symbol else (id(x),) if type(x) is Array else repr(x)


def symbols_behind(outputs: "Sequence[TensorLike]", inputs: "Sequence[Symbol]") -> "list[Symbol]":
    """The Symbols that must be computed to get from `inputs` to `outputs`, oldest first."""
    given = {symbol.number for symbol in inputs}

    def needed(tensors: "Sequence[TensorLike]") -> "list[Symbol]":
        return [x for x in tensors if type(x) is Symbol and x.number not in given]

    found = reachable(needed(outputs), lambda symbol: needed(symbol.operands))
    return sorted(found, key=lambda symbol: symbol.number)
