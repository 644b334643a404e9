"""The check that a loaded state fits the model, optimiser or schedule that is to take it."""

from .._portable.hints import Mapping, Shape, State, TensorLike
from .._portable.runtime import ordered_dict
from ..engine.value import Value
from ..kernels.shapes import ShapeError
from ..ops.operands import data_of, shape_of


def read_state(
    state: "Mapping[str, TensorLike]", shapes: "list[tuple[str, Shape]]", strict: bool = True
) -> "tuple[State, list[str], list[str]]":
    """Check `state` against `(name, shape)` pairs: its data, the missing and the extra names."""
    data: State = ordered_dict()
    faults = []
    for name, shape in shapes:
        if name in state:
            try:
                data[name] = Value(data_of(state[name]), requires_grad=False).data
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
