"""Checks on a network's state: that a loaded one fits, and that a seen one has not changed."""

from .._types import Any
from ..arrays.shapes import ShapeError
from ..engine.value import Value, data_of
from ..ops.primitive import shape_of


def read_state(state: Any, shapes: "list[tuple[str, Any]]", strict: bool = True) -> Any:
    """Check `state` against `(name, shape)` pairs: its data, the missing and the extra names."""
    data, faults = {}, []
    for name, shape in shapes:
        if name in state:
            try:
                data[name] = Value(data_of(state[name])).data
                if shape_of(data[name]) != shape:
                    faults.append(f"{name!r} has shape {shape_of(data[name])}, not {shape}")
            except (TypeError, ValueError) as error:
                faults.append(f"{name!r}: {error}")
    known = {name for name, _ in shapes}
    missing = [name for name, _ in shapes if name not in state]
    unexpected = [name for name in state if name not in known]
    error_type = ShapeError if faults else ValueError
    if strict:
        faults += [f"{name!r} is missing" for name in missing]
        faults += [f"{name!r} is unexpected" for name in unexpected]
    if faults:
        raise error_type("load_state_dict: " + "; ".join(faults))
    return data, missing, unexpected


class Snapshot:
    """The contents of the lists and dicts among `items`, to tell later if any has changed."""

    def __init__(self, items: "list[Any]") -> None:
        self._containers = [item for item in items if isinstance(item, (list, dict))]
        self._copies = [container.copy() for container in self._containers]

    def holds(self) -> bool:
        try:
            return self._containers == self._copies
        except (TypeError, ValueError):  # a changed entry met a tensor's ==
            return False

    def __reduce__(self) -> Any:
        return Snapshot, ([],)
