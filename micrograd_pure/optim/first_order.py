"""The base of the optimisers that move each entry by its own gradient, and their formulas."""

from .._portable.hints import Any, Function, Group, Memory, Tensor
from .._portable.loading import load_part
from .._portable.runtime import FIXED_HEAP
from .._portable.threads import all_or_none
from ..engine.graph import read_gradients, write_data
from ..engine.mode import tracer
from ..engine.value import Value
from ..ops.arithmetic import div
from ..ops.elementary import sqrt
from ..ops.elementwise import Op
from ..ops.shaping import stretched
from .optimizer import Optimizer


def _formula(count: int, formula: Function) -> Function:
    """`formula`, which has `count` operands, as one loop over the entries of its Arrays."""
    if FIXED_HEAP:
        return Op("update", formula, *[None] * count)
    quick = load_part("codegen.fusion").fused(
        lambda *operands: [formula(*operands)], same_shapes=True
    )
    return lambda *operands: quick(*operands)[0]


move = _formula(3, lambda x, rate, direction: x + rate * direction)
blend = _formula(4, lambda keep, old, take, new: keep * old + take * new)
blend_square = _formula(4, lambda keep, old, take, new: keep * old + take * new * new)
move_scaled = _formula(5, lambda x, rate, top, square, eps: x + div(rate * top, sqrt(square) + eps))


class FirstOrder(Optimizer):
    def _step(self) -> None:
        params, data, memories = [], [], []
        for group in self._groups:
            settings, slots = self._settings_of(group), self._slots_in_use(group)
            for p, g in zip(group["params"], read_gradients(group["params"])):
                if g is not None and p.requires_grad:
                    kept = self._kept_for(p, slots) if slots else {}
                    memories.append((kept, dict(kept)))
                    params.append(p)
                    data.append(self._update(p.data, g, memories[-1][1], settings))

        def assign() -> None:
            for p, (kept, memory) in zip(params, memories):
                kept.update(memory)
                if kept:
                    self._memory.setdefault(p, kept)
            write_data(params, data)

        all_or_none(assign)

    def _slots_in_use(self, group: Group) -> "tuple[str, ...]":
        return self._slots_of(group)

    def _kept_for(self, p: Value, slots: "tuple[str, ...]") -> Memory:
        """What is remembered about `p`, which is zeros at first. In a trace, these are inputs."""
        memory, trace = self._memory.get(p, {}), tracer()
        for slot in slots if len(memory) < len(slots) else ():
            memory.setdefault(slot, stretched(0.0, () if slot == "step" else p.shape))
        return trace.follow(self._memory.setdefault(p, memory), slots) if trace else memory

    def _settings_of(self, group: Group) -> Group:
        """The settings as floats. In a trace, those that a schedule may change are inputs."""
        settings: Group = {name: _as_floats(group[name]) for name in self.defaults}
        settings["has_momentum"], trace = bool(settings.get("momentum")), tracer()
        if trace:
            changing = ["lr"] + [name for name in ("betas", "momentum") if settings.get(name)]
            settings.update(trace.follow(group, changing))
        return settings

    def _update(self, x: Tensor, g: Tensor, memory: Memory, group: Group) -> Any:
        raise NotImplementedError


def _as_floats(setting: Any) -> Any:
    return tuple(map(float, setting)) if isinstance(setting, (tuple, list)) else float(setting)


def decayed(x: Tensor, g: Tensor, group: Group) -> Any:
    return move(g, group["weight_decay"], x) if group["weight_decay"] else g
