"""From what users write to checked rows: nested lists of numbers, or anything with `tolist`."""

from .._portable.hints import Any, Rows, Shape
from .layout import filled
from .shapes import MAX_RANK, ShapeError, within_limits

_NUMBERS = {float, int, bool}
_FLOATS = {float}


class NotCopied:
    """The base of the package's tensors, whose kind or graph a copy would lose."""

    __slots__ = ()


class HoldsTensors(Exception):
    """The data holds tensors, so it must be stacked and not copied."""


def _place(path: "tuple[int, ...]") -> str:
    return "data" + "".join([f"[{i}]" for i in path])


def _is_nested(data: Any) -> bool:
    return isinstance(data, (list, tuple, range))


def leading_shape(data: Any) -> Shape:
    """The shape that the first entry at each level implies."""
    shape: Shape = ()
    parents: "list[Any]" = []
    while _is_nested(data) or (hasattr(data, "tolist") and not hasattr(data, "shape")):
        if any(data is parent for parent in parents):
            raise ShapeError(f"{_place((0,) * len(shape))} is a list that contains itself")
        if len(shape) == MAX_RANK:
            raise ShapeError(f"data is nested past the limit of {MAX_RANK} levels")
        parents.append(data)
        data = data if _is_nested(data) else data.tolist()
        if _is_nested(data):
            shape += (len(data),)
            data = data[0] if data else None
    return within_limits("data", shape + tuple(getattr(data, "shape", ())))


def copy_rows(data: Any, shape: Shape, kinds: "set[type]", path: "tuple[int, ...]" = ()) -> Rows:
    """Copy `data`, which must have `shape`, as floats. Its entries' types are added to `kinds`."""
    if type(data) is not list:
        if isinstance(data, NotCopied):
            raise HoldsTensors
        if 0 in shape and tuple(getattr(data, "shape", ())) == shape:
            return filled(shape, 0.0)
        data = data.tolist() if hasattr(data, "tolist") else data
        if not _is_nested(data):
            return _copy_number(data, shape, kinds, path)
    if not shape or len(data) != shape[0]:
        expected = f"length {shape[0]}" if shape else "a number"
        raise ShapeError(f"ragged data: {_place(path)} has length {len(data)}, not {expected}")
    if len(shape) == 1:
        found = set(map(type, data))
        if found <= _NUMBERS:
            kinds |= found
            return list(data) if found == _FLOATS else list(map(float, data))
    inner = shape[1:]
    return [copy_rows(item, inner, kinds, path + (i,)) for i, item in enumerate(data)]


def _copy_number(data: Any, shape: Shape, kinds: "set[type]", path: "tuple[int, ...]") -> float:
    if type(data) not in _NUMBERS and (type(data) is complex or not hasattr(data, "__float__")):
        raise TypeError(f"{_place(path)} is not a real number but a {type(data).__name__}")
    if shape:
        raise ShapeError(f"ragged data: {_place(path)} is a number, not a row of length {shape[0]}")
    kinds.add(type(data))
    return float(data)
