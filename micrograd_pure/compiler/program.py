"""A trace as generated code, which joins the graph as a single node."""

from .._types import Any, Function, Rows, Sequence, Tensor
from ..arrays.loops import remember
from ..engine.reverse import pull_back
from ..engine.value import Value, new_node
from ..ndarray import rows_of, wrap
from ..ops.kinds import kind_of
from ..ops.primitive import Primitive, shape_of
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
        self._trace = trace
        leaves, assigned = trace.leaves, trace.assignments()
        self._shapes, self._kinds = list(map(shape_of, leaves)), list(map(kind_of, leaves))
        values = [i for i, x in enumerate(leaves) if isinstance(x, Value)]
        self._tracked = tuple([i for i in values if leaves[i].requires_grad])
        self._untracked = [i for i in values if not leaves[i].requires_grad]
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
        made, count = self.forward(rows), len(self._shapes)
        values = values + trace.outside if values else trace.outside
        results = list(map(wrap, made, self._shapes, self._kinds))
        for position in self._assigned:
            values[position]._data = wrap(made[count], values[position].shape)
            count += 1
        for i in self._untracked:
            results[i] = new_node(results[i])
        if len(self._reached) < len(values):
            values = [values[i] for i in self._reached]
        if self.direct:
            [i] = self._tracked
            results[i] = new_node(results[i], self, values, (results[i], made[count:]))
        elif self._tracked:
            hub = _Hub(0.0)
            hub._operation, hub._operands, hub._saved = self, values, (0.0, made[count:])
            for i in self._tracked:
                results[i] = new_node(results[i], _RESULT, (hub,), (results[i], i))
        return filled_in(trace.outline, results)

    def joint_rule(self, g: Any, out: Tensor, saved: "list[Rows]") -> Any:
        if self.direct:
            results, seeds = self._tracked, [rows_of(g)]
        else:
            results = tuple(sorted(g.found))
            seeds = [rows_of(g.found[i]) for i in results]
        return (self._backwards.get(results) or self._compile_backward(results))(saved + seeds)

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
