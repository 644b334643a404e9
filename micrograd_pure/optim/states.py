"""An optimiser's settings and memory as a flat dict, and back."""

from .._portable.hints import Any, Group, Mapping, State, TensorLike
from .._portable.runtime import ordered_dict
from ..engine.value import Value
from ..nn.state import read_state
from ..ops.operands import as_operand, shape_of


def state_of(optimizer: Any) -> State:
    state: State = ordered_dict()
    for key, group, name in _saved_settings(optimizer):
        state[key] = Value(group[name]).data
    for i, p in enumerate(optimizer.params):
        for slot in sorted(optimizer._memory.get(p, ())):
            state[f"state.{i}.{slot}"] = optimizer._memory[p][slot]
    return state


def _saved_settings(optimizer: Any) -> "list[tuple[str, Group, str]]":
    """The name in a state of each setting of each group. The first group's need no prefix."""
    return [
        (f"group.{i}.{name}" if i else name, group, name)
        for i, group in enumerate(optimizer._groups)
        for name in sorted(optimizer.defaults)
        if name not in optimizer._switches
    ]


def restore(optimizer: Any, state: "Mapping[str, TensorLike]") -> None:
    slots, settings = optimizer._expected(state), _saved_settings(optimizer)
    params = optimizer.params
    shapes = [(key, shape_of(as_operand(group[name]))) for key, group, name in settings]
    shapes += [(f"state.{i}.{slot}", shape) for i, slot, shape in slots]
    data = read_state(state, shapes)[0]
    loaded = {id(group): dict(group) for group in optimizer._groups}
    for key, group, name in settings:
        loaded[id(group)][name] = tuple(data[key].tolist()) if shape_of(data[key]) else data[key]
    for group in loaded.values():
        optimizer._check(group)
    for group in optimizer._groups:
        group.update(loaded[id(group)])
    optimizer._memory, optimizer._loads = {params[i]: {} for i, _, _ in slots}, optimizer._loads + 1
    for i, slot, _ in slots:
        optimizer._memory[params[i]][slot] = data[f"state.{i}.{slot}"]
