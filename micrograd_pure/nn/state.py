"""Checks on what models, optimisers and schedules are given: a state to load, or parameters."""

from .._portable.hints import Iterable, Mapping, Shape, State, TensorLike
from .._portable.runtime import ordered_dict
from ..engine.graph import clear_gradients, operation_of, read_gradients
from ..engine.origins import claim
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


def read_parameters(params: "Iterable[Value] | Value") -> "list[Value]":
    """The parameters as a list, each once."""
    found: "dict[Value, None]" = ordered_dict()
    for p in [params] if isinstance(params, Value) else params:
        if not isinstance(p, Value):
            raise TypeError(f"parameters must be Values, not a {type(p).__name__}")
        if operation_of(p):
            raise ValueError(f"a parameter must be a leaf, not the result of {p._op}")
        found[p] = None
        claim(p)
    return list(found)


def reset_gradients(params: "list[Value]", set_to_none: bool) -> None:
    """Zero each gradient. With `set_to_none`, an optimiser then skips it until it is reached."""
    if set_to_none:
        clear_gradients(params)
        return
    for p, grad in zip(params, read_gradients(params)):
        p.grad = None if grad is None else 0.0
