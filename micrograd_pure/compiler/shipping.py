"""The source of an exported module, from the traces of its functions."""

from .._portable.hints import Any, Settings, Tensor
from ..codegen.symbol import Symbol
from ..codegen.writer import Writer
from ..kernels.stored import unpacked
from ..ops.kinds import kind_of
from ..ops.operands import rows_of, wrap
from . import standalone
from .arguments import GRID, PLAIN, SEQUENCE, VALUE
from .definitions import Definitions
from .effects import Effects
from .folding import fixed_inputs
from .results import filled_in, with_plain_tuples
from .trace import Trace
from .weights import TAG_SIZE, Weights

_STATE_FUNCTIONS = f"""def state():
    "All that train has learned, as bytes to keep."
    return bytes(_STATE)


def load_state(state):
    "Go on from what state() gave."
    if len(state) != len(_STATE) or bytes(state[:{TAG_SIZE}]) != bytes(_STATE[:{TAG_SIZE}]):
        raise ValueError("load_state: this is cut short, or is not a state of this model")
    _STATE[:] = state
"""


class Shipment:
    """A module with `forward`, and with `train` if there is a trace of a `step`."""

    def __init__(self, forward: Trace, step: "Trace | None", dtype: str) -> None:
        self._writer, self._weights = Writer(guarded=True, portable=True), Weights(dtype)
        self._needs: "dict[str, Any]" = {"filled_in": filled_in, "unpacked": unpacked}
        self._needs.update(read=standalone.read, plain=standalone.plain)
        if step:
            keys, self._new = self._keep_state(step, Effects(step))
            self._needs["_PLACES"] = tuple([self._weights.places[key] for key in keys])
        self._functions = [self._function("forward", forward, [])]
        if step:
            self._needs["kept"] = standalone.kept
            for x, place in zip(self._new, self._needs["_PLACES"]):
                if type(x) is Symbol and x.shape[1:]:  # at once, so that no two wait as lists
                    self._writer.around[x.number] = f"kept({{}}, _SPARE, {_listed(place)})"
            self._functions += [self._function("train", step, self._new), _STATE_FUNCTIONS]

    def _keep_state(self, step: Trace, effects: Effects) -> "tuple[list[object], list[Tensor]]":
        """Add to the state all that `step` changes. It gives their keys, and their new data."""
        values = [step.outside[i - len(step.given.values)] for i in effects.assigned]
        for value in values:
            self._weights.add_to_state(value, value.data)
        # An optimiser's memory comes last, where its zeros need not be written out.
        settings_first = sorted(effects.places_read, key=lambda place: "params" not in place[0])
        for holder, key in settings_first:
            self._weights.add_to_state((id(holder), key), holder[key])
        keys: "list[object]" = list(values)
        keys += [(id(holder), key) for holder, key in effects.places_set]
        new = effects.outputs[: len(values)] + effects.outputs[len(values) + len(effects.graded) :]
        return keys, new

    def _function(self, name: str, trace: Trace, new_state: "list[Tensor]") -> str:
        arguments = [f"arg{i}" for i in range(len(trace.signature))]
        body = ["inputs = []"]
        body += [line for pair in zip(trace.signature, arguments) for line in _reads(*pair)]
        outputs, inputs = trace.outputs + new_state, list(trace.given.symbols)
        for symbols, source in self._sources(trace, outputs):
            inputs += symbols
            body.append(f"inputs += {source}")
        kinds = ", ".join([kind_of(x).__name__ for x in trace.outputs])
        body += ["_SPARE[:] = _STATE  # an error must leave the state whole"] * bool(new_state)
        body += [f"outputs = _{name}(inputs)", f"results = list(map(plain, outputs, [{kinds}]))"]
        if new_state:
            body.append(f"for rows, place in zip(outputs[{len(trace.outputs)}:], _PLACES):")
            body += ["    kept(rows, _SPARE, *place)", "_STATE[:] = _SPARE"]
        self._needs[f"_{name.upper()}_RESULT"] = with_plain_tuples(trace.outline)
        body.append(f"return filled_in(_{name.upper()}_RESULT, results)")
        code = self._writer.function("_" + name, inputs, outputs)
        return f"{code}\n\ndef {name}({', '.join(arguments)}):\n    " + "\n    ".join(body) + "\n"

    def _sources(self, trace: Trace, outputs: "list[Tensor]") -> "list[tuple[list[Symbol], str]]":
        """Each further input of the generated code, in groups, with the source for each group."""
        symbols = trace.symbols[len(trace.given.values) :]
        keyed: "list[tuple[Any, Symbol]]" = list(zip(trace.outside, symbols))
        known = {x.number: value.data for value, x in keyed if value not in self._weights.places}
        known.update({x.number: value.grad for value, x in trace.gradients_read()})
        for holder, entries, _ in trace.followed.values():
            keyed += [((id(holder), key), x) for key, x in entries.items()]
        places = [(x, self._weights.places[key]) for key, x in keyed if x.number not in known]
        found = [([x], f"[unpacked(_STATE, {_listed(place)})]") for x, place in places]
        fixed = fixed_inputs(trace.tape, trace.inputs, outputs, known)
        found += [([x], f"[{self._weights.fixed(data)}]") for x, data in fixed if x.shape]
        if any(hasattr(rows_of(data), "dots") for _, data in fixed):
            self._needs["Packed"] = standalone.Packed
        scalars = [(x, rows_of(data)) for x, data in fixed if not x.shape]
        if scalars:
            vector = wrap([number for _, number in scalars], (len(scalars),))
            found.append(([x for x, _ in scalars], self._weights.fixed(vector)))
        for kernel, x in trace.draws:
            found.append(([x], f"[{self._writer.name_of(kernel, kernel.__name__)}({x.shape})]"))
        return found

    def text(self) -> str:
        public = ["forward"] + ["train", "state", "load_state"] * (len(self._functions) > 1)
        header = f'"""A model exported by micrograd_pure. Call {", ".join(public)}."""'
        definitions = Definitions(dict(self._writer.scope, **self._needs))
        parts = [f"{header}\n\n{definitions.text()}\n"]
        parts += self._functions + [f"__all__ = {public}\n", self._weights.text(len(public) > 1)]
        return "\n\n".join(parts).rstrip() + "\n"


def _listed(place: Settings) -> str:
    return ", ".join(map(repr, place))


def _reads(signature: Settings, place: str) -> "list[str]":
    """The lines that check one argument, and add its data to `inputs`."""
    tag, shape, items = signature
    if tag not in (PLAIN, VALUE, GRID, SEQUENCE):
        raise TypeError(f"export: {place} is not a number, list or tensor; fix it in a lambda")
    if tag != SEQUENCE:
        return [f"inputs.append(read({place}, {shape}, {place!r}))"]
    lines = [f"read([0] * len({place}), ({len(items)},), {place!r})"]
    return lines + [line for i, item in enumerate(items) for line in _reads(item, f"{place}[{i}]")]
