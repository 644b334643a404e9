"""A trace as generated code, which joins the graph as a single node."""

import random

from .._portable.hints import Any, Function, Rows, Sequence, Tensor
from .._portable.objects import reachable
from ..codegen.symbol import Symbol
from ..codegen.writer import Writer, compile_function, compile_once
from ..engine.mode import Uncompilable
from ..engine.sweep import pull_back
from ..engine.value import Value, new_node
from ..kernels.loops import remember
from ..ops.kinds import kind_of
from ..ops.primitive import Primitive, shape_of
from ..ops.ranking import Ranked
from ..tensors.array import as_result, rows_of, wrap
from .arguments import Arguments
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


class _Upstream(Value):
    """A result from which another was computed. The gradient between them stays in the code."""

    __slots__ = ()

    @property  # type: ignore[misc]
    def grad(self) -> Tensor:
        raise RuntimeError(
            "a compiled function also used this result itself, so its .grad is not known: "
            "compile the part before it and the part after it separately, or leave out jit"
        )


_RESULT = Primitive("result", None, (), float)
_RESULT.joint_rule = lambda g, out, position: [_Cotangents(position, g)]


class Program(Primitive):
    """The forward code of a trace, and the backward code that the engine's own sweep gives."""

    def __init__(self, trace: Trace) -> None:
        super().__init__("jit", None, (), float)
        self._trace = trace
        leaves, assigned = trace.leaves, trace.assignments()
        data = trace.outputs + [new for _, new in assigned]
        self._shapes, self._kinds = list(map(shape_of, data)), list(map(kind_of, data))
        self.assigned = [i for i, _ in assigned]
        self._sort_results(leaves)
        self._all_floats = all(not x.shape and x._kind is float for x in trace.symbols)
        self.direct = len(self._tracked) == 1

        forward_size, may_raise = trace.tape.size, trace.tape.may_raise
        self._seeds = {i: trace.tape.new_input(leaves[i].shape, prefix="g") for i in self._tracked}
        grads = self._sweep(self._tracked)
        self._reached = [i for i, g in enumerate(grads) if g is not None]
        self._grads = [grads[i] for i in self._reached]
        self._saved = _borrowed(self._grads, forward_size)
        self._outputs = data + self._saved
        self.forward = (compile_once if may_raise else compile_function)(
            trace.inputs, self._outputs
        )
        self._backwards: "dict[Any, Function]" = {}

    def _sort_results(self, leaves: "list[Tensor]") -> None:
        """List the positions of the results of each sort."""
        given = {value: i for i, value in enumerate(self._trace.stand_ins)}
        values = [i for i, x in enumerate(leaves) if isinstance(x, Value)]
        self._plain = [i for i, x in enumerate(leaves) if not isinstance(x, Value)]
        self._passed_on = [(i, given[leaves[i]]) for i in values if leaves[i] in given]
        made = [i for i in values if leaves[i] not in given]
        self._untracked = [i for i in made if not leaves[i].requires_grad]
        self._tracked = tuple([i for i in made if leaves[i].requires_grad])
        if not all(leaves[i]._operands for i in self._tracked):
            raise Uncompilable("it returns a new parameter")
        sources = [x for i in self._tracked for x in leaves[i]._prev] if self._tracked[1:] else []
        behind = set(reachable(sources, lambda node: node._prev))
        self._upstream = [i for i in self._tracked if leaves[i] in behind]

    def _sweep(self, results: "Sequence[int]") -> "list[Tensor]":
        """Each stand-in's gradient as a Symbol, or None if it is not reached from `results`."""
        trace = self._trace
        trace.tape.is_open = True
        grads = pull_back([(trace.leaves[i], self._seeds[i]) for i in results])
        trace.tape.close()
        return [grads.get(stand_in) for stand_in in trace.stand_ins]

    def values(self, arguments: Arguments) -> "list[Value]":
        """The Value that each stand-in stands for in this call."""
        return arguments.values + self._trace.outside if arguments.values else self._trace.outside

    def run(self, arguments: Arguments, assign: bool = True) -> Any:
        """The result of one call. If the generated code raises, nothing has been changed."""
        trace, values = self._trace, self.values(arguments)
        if self._all_floats:
            rows = arguments.rows + [value._data for value in trace.outside]
        else:
            rows = arguments.rows + [rows_of(value._data) for value in trace.outside]
        made = self._drawing(rows) if trace.draws else self.forward(rows)
        results = list(map(wrap, made, self._shapes, self._kinds))
        if assign and self.assigned:
            for position, data in zip(self.assigned, results[len(trace.leaves) :]):
                values[position]._data = data
        for i in self._plain:
            results[i] = as_result(results[i])
        for i, position in self._passed_on:
            results[i] = values[position]
        for i in self._untracked:
            results[i] = new_node(results[i])
        if self._tracked:
            self._record(results, values, made[len(results) :])
        outline = trace.outline
        return results[0] if outline == 0 else filled_in(outline, results, lambda x: Ranked(*x))

    def _drawing(self, rows: "list[Rows]") -> Any:
        state = random.getstate()
        try:
            return self.forward(rows + [kernel(shape) for kernel, shape in self._trace.draws])
        except Exception:
            random.setstate(state)
            raise

    def _record(self, results: "list[Tensor]", values: Any, saved: "list[Rows]") -> None:
        """Turn the tracked results into nodes."""
        if not 0 < len(self._reached) == len(values):
            values = [values[i] for i in self._reached] or [None]
        if self.direct:
            [i] = self._tracked
            results[i] = new_node(results[i], self, values, (results[i], saved))
            return
        hub = _Hub(0.0)
        hub._origin, hub._operands, hub._saved = self, values, (0.0, saved)
        for i in self._tracked:
            results[i] = new_node(results[i], _RESULT, (hub,), (results[i], i))
        for i in self._upstream:
            results[i].__class__ = _Upstream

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
