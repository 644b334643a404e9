"""What a traced function did besides returning, and how to do the same at each call."""

from .._portable.hints import Any, Rows, Sequence, Tensor
from ..codegen.symbol import Symbol
from ..engine.graph import clear_gradients, read_data, read_gradients, write_data, write_gradients
from ..engine.origins import is_leaf
from ..engine.value import Value
from ..ops.operands import as_operand, rows_of
from .trace import UNREAD, Trace


class Effects:
    """New data and gradients for Values, each named by its position; and new entries for dicts.

    `outputs` has them in that order.
    """

    def __init__(self, trace: Trace) -> None:
        data, grads = read_data(trace.stand_ins), read_gradients(trace.stand_ins)
        self.assigned = [i for i, x in enumerate(data) if x is not trace.symbols[i]]
        changed = sorted([i for i, first in trace.gradients.items() if grads[i] is not first])
        self.graded = [i for i in changed if grads[i] is not None]
        self.cleared = [i for i in changed if grads[i] is None]
        entries = [
            (h, key, x, now[key]) for h, xs, now in trace.followed.values() for key, x in xs.items()
        ]
        self.places_read = [(holder, key) for holder, key, _, _ in entries]
        self.places_set = [(holder, key) for holder, key, x, new in entries if new is not x]
        self.outputs: "list[Tensor]" = [data[i] for i in self.assigned]
        self.outputs += [grads[i] for i in self.graded]
        self.outputs += [new for _, _, x, new in entries if new is not x]

        self.grads_read = [i for i, first in trace.gradients.items() if first is not UNREAD]
        self._were_missing = [type(trace.gradients[i]) is not Symbol for i in self.grads_read]
        self._passed = [i for i in trace.gradients if i < len(trace.given.values)]
        self.has_conditions = bool(self.grads_read or self._passed)

    def __bool__(self) -> bool:
        return bool(self.outputs or self.cleared or self.grads_read or self.places_read)

    def _at(self, positions: "list[int]", values: "list[Value]") -> "list[Value]":
        return values if len(positions) == len(values) else [values[i] for i in positions]

    def fit(self, values: "list[Value]") -> bool:
        """Whether the same gradients are there as when it was traced, on leaves again."""
        missing = [g is None for g in read_gradients([values[i] for i in self.grads_read])]
        return missing == self._were_missing and all([is_leaf(values[i]) for i in self._passed])

    def inputs(self, values: "list[Value]") -> "list[Rows]":
        found = [holder[key] for holder, key in self.places_read]
        if self.grads_read:
            grads = read_gradients([values[i] for i in self.grads_read])
            found = [g for g in grads if g is not None] + found
        return [x if type(x) is float else rows_of(as_operand(x)) for x in found]

    def repeat(self, values: "list[Value]", outputs: "Sequence[Any]") -> None:
        start, end = len(self.assigned), len(self.assigned) + len(self.graded)
        write_data(self._at(self.assigned, values), outputs)
        write_gradients(self._at(self.graded, values), outputs[start:end])
        if self.cleared:
            clear_gradients(self._at(self.cleared, values))
        for (holder, key), new in zip(self.places_set, outputs[end:]):
            holder[key] = new
