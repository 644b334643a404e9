"""A trace as generated code, which joins the graph as a single node."""

from .._types import Any, Function, Rows, Sequence, Tensor
from ..arrays.loops import remember
from ..engine.reverse import pull_back
from ..engine.value import Value, new_node
from ..ndarray import rows_of, wrap
from ..ops.primitive import Primitive, kind_of, shape_of
from ..tracing.emit import Writer, compile_function
from ..tracing.symbol import Symbol
from .results import filled_in
from .trace import Trace


class _Cotangents:
    """The gradients of those results of one call that a backward pass has reached."""

    def __init__(self, position: int, g: Tensor) -> None:
        self.found = {position: g}

    def __add__(self, other: "_Cotangents") -> "_Cotangents":
        self.found.update(other.found)
        return self


class _Hub(Value):
    """The node behind all results of a call that has several. It shows no gradient itself."""

    __slots__ = ()
    _grad = property(lambda self: None, lambda self, g: None)


_RESULT = Primitive("result", None, (), float)
_RESULT.joint_rule = lambda g, out, position: [_Cotangents(position, g)]


class Program(Primitive):
    """The forward code of a trace, and the backward code that the engine's own sweep gives."""

    def __init__(self, trace: Trace) -> None:
        super().__init__("jit", None, (), float)
        self._trace, self.joint_rule = trace, self._rule
        leaves, assigned = trace.leaves, trace.assignments()
        self._forms = [(shape_of(x), kind_of(x), isinstance(x, Value)) for x in leaves]
        self._tracked = [i for i, x in enumerate(leaves) if getattr(x, "requires_grad", False)]
        self._assigned = [i for i, _ in assigned]
        self._all_scalars = not any([value.shape for value in trace.stand_ins])
        self.direct = len(self._tracked) == 1

        forward_size = trace.tape.size
        self._seeds = {i: trace.tape.new_input(leaves[i].shape, prefix="g") for i in self._tracked}
        grads = self._sweep(self._tracked)
        self._reached = [i for i, g in enumerate(grads) if g is not None]
        self._grads = [grads[i] for i in self._reached]
        self._saved = _borrowed(self._grads, forward_size)
        self._outputs = trace.outputs + [data for _, data in assigned] + self._saved
        self.forward = compile_function(trace.inputs, self._outputs)
        self._backwards: "dict[Any, Function]" = {}

    def _sweep(self, results: "Sequence[int]") -> "list[Tensor]":
        """Each stand-in's gradient as a Symbol, or None if it is not reached from `results`."""
        trace = self._trace
        trace.tape.is_open = True
        grads = pull_back([(trace.leaves[i], self._seeds[i]) for i in results])
        trace.tape.close()
        return [grads.get(stand_in) for stand_in in trace.stand_ins]

    def run(self, rows: "list[Rows]", values: "list[Value]") -> Any:
        """The result for one call's data and Values, as `signature_of` lists them."""
        trace = self._trace
        if self._all_scalars:
            rows += [value._data for value in trace.outside]
        else:
            rows += [rows_of(value._data) for value in trace.outside]
        for kernel, shape in trace.draws:
            rows.append(kernel(shape))
        made, values, count = self.forward(rows), values + trace.outside, len(self._forms)
        for position, data in zip(self._assigned, made[count:] if self._assigned else ()):
            values[position]._data = wrap(data, values[position].shape)
        results = []
        for data, (shape, kind, is_value) in zip(made, self._forms):
            results.append(new_node(wrap(data, shape)) if is_value else wrap(data, shape, kind))
        if self._tracked:
            operands = (
                values if len(values) == len(self._reached) else [values[i] for i in self._reached]
            )
            self._record(results, operands, made[count + len(self._assigned) :])
        return filled_in(trace.outline, results)

    def _record(
        self, results: "list[Tensor]", operands: "list[Value]", saved: "list[Rows]"
    ) -> None:
        if self.direct:
            data = results[self._tracked[0]]._data
            results[self._tracked[0]] = new_node(data, self, operands, (data, saved))
            return
        hub = _Hub(0.0)
        hub._operation, hub._operands, hub._saved = self, operands, (0.0, saved)
        for i in self._tracked:
            results[i] = new_node(results[i]._data, _RESULT, (hub,), (results[i]._data, i))

    def _rule(self, g: Any, out: Tensor, saved: "list[Rows]") -> Any:
        found = {self._tracked[0]: g} if self.direct else g.found
        results = tuple(sorted(found))
        backward = self._backwards.get(results) or self._compile_backward(results)
        return backward(saved + [rows_of(found[i]) for i in results])

    def _compile_backward(self, results: "tuple[int, ...]") -> Any:
        """Results that were not reached get no zeros: 0 * inf is nan, and zero is not unreached."""
        grads = self._grads
        if len(results) < len(self._tracked):
            partial = self._sweep(results)
            grads = [partial[i] for i in self._reached]
        inputs = self._saved + [self._seeds[i] for i in results]
        code = compile_function(inputs, [0.0 if g is None else g for g in grads])
        shapes = [None if g is None else shape_of(g) for g in grads]

        def backward(rows: "list[Rows]") -> "list[Tensor]":
            return [None if s is None else wrap(g, s) for g, s in zip(code(rows), shapes)]

        return remember(self._backwards, results, backward if set(shapes) - {()} else code, 16)

    def source(self) -> str:
        writer = Writer(guarded=False)
        text = writer.function("forward", self._trace.inputs, self._outputs)
        if self._tracked:
            inputs = self._saved + [self._seeds[i] for i in self._tracked]
            text += "\n\n" + writer.function("backward", inputs, self._grads)
        return text.rstrip()


def _borrowed(grads: "Sequence[Tensor]", forward_size: int) -> "list[Symbol]":
    """The Symbols of the forward pass that `grads` are computed from."""
    seen: "dict[int, Symbol]" = {}
    pending = list(grads)
    while pending:
        x = pending.pop()
        if type(x) is Symbol and x.number not in seen:
            seen[x.number] = x
            if x.number >= forward_size:
                pending += x.operands
    return [seen[number] for number in sorted(seen) if number < forward_size]
