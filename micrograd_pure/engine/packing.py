"""A frozen weight that keeps a packed copy of itself, for `linear` to multiply by."""

from .._portable.hints import Any, Function, TensorLike
from .mode import note_effect
from .value import Value, record


class PackedWeight(Value):
    """Its `.data` is exact. The copy is never handed to users, so nothing else is approximate."""

    __slots__ = ()

    @property
    def _packed(self) -> Value:
        return self._saved[0]  # type: ignore[no-any-return]

    @property
    def requires_grad(self) -> bool:
        return False

    @requires_grad.setter
    def requires_grad(self, wanted: bool) -> None:
        if wanted:
            refuse_training()

    def _write_data(self, data: TensorLike) -> None:
        note_effect("for a quantized weight to change")
        pack(self, self._saved[1], self._conformed("data", data))

    def __reduce__(self) -> "tuple[object, ...]":
        return _repacked, (Value(self._data, label=self.label), self._saved[1])


def refuse_training() -> None:
    raise RuntimeError(
        "a quantized weight cannot be trained: train it before nn.quantize, or train a head or an "
        "adapter that is added afterwards"
    )


def pack(weight: Any, packing: Function, data: Any) -> None:
    """Give `weight` this data and the copy `packing(data)`, now and whenever its data is set."""
    copy = record(packing(data))
    weight._data, weight._grad, weight._saved = data, None, (copy, packing)
    weight.requires_grad, weight.__class__ = False, PackedWeight
    if type(weight) is not PackedWeight:  # MicroPython cannot change an object's class
        weight._packed = copy
        weight._write_data = lambda data: PackedWeight._write_data(weight, data)


def _repacked(weight: Value, packing: Function) -> Value:
    pack(weight, packing, weight.data)
    return weight
