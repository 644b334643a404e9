"""A trace as generated code, which joins the graph as a single node."""

import random

from .._portable.caching import remember
from .._portable.hints import Any, Function, Rows, Sequence, Settings, Shape, Tensor
from .._portable.threads import all_or_none
from .._portable.walking import reachable
from ..codegen.symbol import Symbol
from ..codegen.writer import Writer, compile_function, compile_once
from ..engine.graph import behind, operation_of, read_data, read_gradients, write_gradients
from ..engine.mode import Uncompilable
from ..engine.recording import gradients
from ..engine.sweep import shares_of
from ..engine.value import Value, record
from ..ops.kinds import kind_of
from ..ops.operands import Results, rows_of, shape_of, wrap
from ..ops.primitive import Primitive
from ..ops.terms import Terms, whole
from .arguments import Arguments
from .effects import Effects
from .results import filled_in
from .trace import Trace


class _Upstream(Value):
    """A result from which another was computed. The gradient between them stays in the code."""

    __slots__ = ()

    @property  # type: ignore[misc]
    def grad(self) -> Any:
        raise RuntimeError(
            "a compiled function also used this result itself, so its .grad is not known: "
            "compile the part before it and the part after it separately, or leave out jit"
        )


class _Result(Primitive):
    """One of several results of a call. It hands its position and its gradient to their node."""

    def shares(self, g: Tensor, saved: Settings, shapes: object) -> "list[Terms]":
        return [Terms(lambda terms: wrap([], (0,)), [(saved[1], whole(g))])]


_RESULT = _Result("result", None, (), float)
_NOTHING = record(0.0)  # the operand of a call that reaches no Value from outside


class Program(Primitive):
    """The forward code of a trace, and the backward code that the engine's own sweep gives."""

    def __init__(self, trace: Trace) -> None:
        super().__init__("jit", None, (), float)
        self._trace, self.effects = trace, Effects(trace)
        self._has_effects = bool(self.effects)
        own_grads = self._sort_results(trace.leaves)
        data = trace.outputs + own_grads + self.effects.outputs
        self._shapes, self._kinds = list(map(shape_of, data)), list(map(kind_of, data))
        self._all_floats = all(not x.shape and x._kind is float for x in trace.symbols)
        self._gives_floats = not any(self._shapes) and set(self._kinds) <= {float}
        self.direct = len(self._tracked) == 1

        forward_size, may_raise = trace.tape.size, trace.tape.may_raise
        self._seeds = {i: trace.tape.new_input(self._shapes[i], prefix="g") for i in self._tracked}
        grads = self._sweep(self._tracked)
        self._reached = [i for i, g in enumerate(grads) if g is not None]
        self._grads = [grads[i] for i in self._reached]
        given = len(trace.given.values)
        inner = [i for i in self._reached if i < given or operation_of(trace.outside[i - given])]
        self.ends_graph = self.direct and not inner
        self._borrowed = _borrowed(self._grads, forward_size)
        self._outputs = data + self._borrowed
        self.forward = (compile_once if may_raise else compile_function)(
            trace.inputs, self._outputs
        )

    def _sort_results(self, leaves: "list[Tensor]") -> "list[Tensor]":
        """List the positions of the results of each sort. It gives the gradients that they have."""
        given = {value: i for i, value in enumerate(self._trace.stand_ins)}
        values = {i: x for i, x in enumerate(leaves) if isinstance(x, Value)}
        self._plain = [i for i in range(len(leaves)) if i not in values]
        self._passed_on = [(i, given[x]) for i, x in values.items() if x in given]
        made = {i: x for i, x in values.items() if x not in given}
        self._untracked = [i for i in made if not made[i].requires_grad]
        self._tracked = tuple([i for i in made if made[i].requires_grad])
        if not all(operation_of(made[i]) for i in self._tracked):
            raise Uncompilable("it returns a new parameter")
        grads = zip(self._tracked, read_gradients([made[i] for i in self._tracked]))
        self._graded = [i for i, g in grads if g is not None]  # by a backward() in the function
        sources = [x for i in self._tracked for x in made[i]._prev] if self._tracked[1:] else []
        used = set(behind(sources))
        self._upstream = [i for i in self._tracked if made[i] in used]
        return read_gradients([made[i] for i in self._graded])

    def _sweep(self, results: "Sequence[int]") -> "list[Any]":
        """Each stand-in's gradient as a Symbol, or None if it is not reached from `results`."""
        trace = self._trace
        trace.tape.is_open = True
        grads = gradients([(trace.leaves[i], self._seeds[i]) for i in results], shares_of)
        found = [whole(grads[x]) if x in grads else None for x in trace.stand_ins]
        trace.tape.close()
        return found

    def values(self, arguments: Arguments) -> "list[Value]":
        """The Value that each stand-in stands for in this call."""
        return arguments.values + self._trace.outside if arguments.values else self._trace.outside

    def fits(self, arguments: Arguments) -> bool:
        return self.effects.fit(self.values(arguments))

    def run(self, arguments: Arguments, assign: bool = True) -> object:
        """The result of one call. If the generated code raises, nothing has been changed."""
        trace, values = self._trace, self.values(arguments)
        data = read_data(trace.outside)
        rows = arguments.rows + (data if self._all_floats else list(map(rows_of, data)))
        if self._has_effects:
            rows += self.effects.inputs(values)
        made = self._drawing(rows) if trace.draws else self.forward(rows)
        count, returned = len(self._shapes), len(trace.leaves)
        results: "list[Any]" = (
            made[:count] if self._gives_floats else list(map(wrap, made, self._shapes, self._kinds))
        )
        if assign and self._has_effects:
            all_or_none(self.effects.repeat, values, results[returned + len(self._graded) :])
        for i in self._plain:
            results[i] = Results.number(results[i])
        for i, position in self._passed_on:
            results[i] = values[position]
        for i in self._untracked:
            results[i] = record(results[i])
        if self._tracked:
            self._join_graph(results, values, made[count:])
        if self._graded:
            write_gradients([results[i] for i in self._graded], results[returned:count])
        outline = trace.outline
        return results[0] if outline == 0 else filled_in(outline, results)

    def _drawing(self, rows: "list[Rows]") -> Any:
        state = random.getstate()
        try:
            return self.forward(rows + [kernel(x.shape) for kernel, x in self._trace.draws])
        except Exception:
            random.setstate(state)
            raise

    def _join_graph(
        self, results: "list[Tensor]", values: "list[Value]", borrowed: "list[Rows]"
    ) -> None:
        """Turn the tracked results into nodes. Several share one node for the call."""
        if not 0 < len(self._reached) == len(values):
            values = [values[i] for i in self._reached] or [_NOTHING]
        if self.direct:
            [i] = self._tracked
            results[i] = record(results[i], self, values, (results[i], borrowed))
            return
        call = record(wrap([], (0,)), self, values, (0.0, borrowed))
        for i in self._tracked:
            results[i] = record(results[i], _RESULT, (call,), (results[i], i))
        for i in self._upstream:
            results[i].__class__ = _Upstream

    def shares(self, g: Tensor, saved: Settings, shapes: object) -> Any:
        return self.joint_rule(g, saved[0], saved[1:])

    def joint_rule(self, g: Any, out: object, saved: Settings) -> Any:
        if self.direct:
            results, seeds = self._tracked, [g if type(g) is float else rows_of(whole(g))]
        else:
            found = dict(g.terms())
            results = tuple(sorted(found))
            seeds = [rows_of(found[i]) for i in results]
        return (self._plans.get(results) or self._compile_backward(results))(saved[0] + seeds)

    def _compile_backward(self, results: "tuple[int, ...]") -> Function:
        """Results that were not reached get no zeros: 0 * inf is nan, and zero is not unreached."""
        grads = self._grads
        if len(results) < len(self._tracked):
            partial = self._sweep(results)
            grads = [partial[i] for i in self._reached]
        inputs = self._borrowed + [self._seeds[i] for i in results]
        code = compile_function(inputs, [0.0 if g is None else g for g in grads])
        shapes: "list[Shape | None]" = [None if g is None else shape_of(g) for g in grads]

        def backward(rows: "list[Rows]") -> "list[Tensor | None]":
            return [None if s is None else wrap(g, s) for g, s in zip(code(rows), shapes)]

        chosen: Function = backward if set(shapes) - {()} else code
        remember(self._plans, results, chosen, 16)
        return chosen

    def source(self) -> str:
        writer = Writer(guarded=False)
        text = writer.function("forward", self._trace.inputs, self._outputs)
        if self._tracked:
            inputs = self._borrowed + [self._seeds[i] for i in self._tracked]
            text += "\n\n" + writer.function("backward", inputs, self._grads)
        return text.rstrip()


def _borrowed(grads: "Sequence[Tensor]", forward_size: int) -> "list[Symbol]":
    """The Symbols of the forward pass that `grads` are computed from."""
    found = reachable(
        grads, lambda x: x.operands if type(x) is Symbol and x.number >= forward_size else ()
    )
    symbols = [x for x in found if type(x) is Symbol and x.number < forward_size]
    return sorted(symbols, key=lambda symbol: symbol.number)
