"""Trace the functions of an export, and refuse any whose effects the module would drop."""

from .._portable.hints import Any, Function, Sequence, Tensor
from .._portable.runtime import wrapping
from ..engine.mode import Switch, Uncompilable
from ..engine.transforms import vjp
from ..engine.value import Value
from ..kernels.draws import dropout_rows
from ..ops.kinds import kind_of
from ..ops.operands import as_operand, shape_of
from ..ops.shaping import stretched
from .arguments import Arguments
from .effects import Effects
from .snapshot import Snapshot
from .trace import Trace
from .trust import describe, moves_on


def of_forward(f: Function, examples: "Sequence[Any]", grad: bool) -> Trace:
    trace = _traced(_with_gradients(f) if grad else f, examples, recording=False)
    if trace.gradients:
        raise RuntimeError("export would drop what this function does with .grad: use grad=True")
    if Effects(trace):
        raise RuntimeError(
            "export would drop this function's update of a buffer or a parameter: call eval() on "
            "a model with batch norm, and give a training step as train="
        )
    if any(kernel is dropout_rows for kernel, _ in trace.draws):
        raise RuntimeError("export would ship dropout that is in training mode: call eval() first")
    return trace


def of_step(step: Function, examples: "Sequence[Any]") -> Trace:
    trace = _traced(step, examples, recording=True)
    effects, passed = Effects(trace), len(trace.given.values)
    if not effects.assigned or min(effects.assigned) < passed:
        raise RuntimeError(
            "export: the step given as train= must update weights that it does not get as "
            "arguments, as backward() and then an optimiser's step() do"
        )
    carried = set(effects.graded) | {i for i, g in trace.gradients.items() if g is not None}
    if carried & set(effects.grads_read) & set(effects.assigned):
        raise RuntimeError(
            "export keeps no gradients from one step to the next: call zero_grad() in the step, "
            "before backward()"
        )
    return trace


def _traced(f: Function, examples: "Sequence[Any]", recording: bool) -> Trace:
    trace, snapshot = Trace(Arguments(examples, {}, is_example=True)), Snapshot([f])
    try:
        for item in filter(moves_on, snapshot.opaque):
            raise Uncompilable(f"it uses {describe(item)}, which would be fixed at one answer")
        with Switch(recording=recording):
            trace.run(f, snapshot, may_change=["training"])
    except Uncompilable as error:
        raise RuntimeError(f"export would not do what this function does: {error}") from None
    for watch in snapshot.changes():
        watch.restore()
    return trace


def _with_gradients(f: Function) -> Function:
    def both(*args: Tensor) -> "tuple[Tensor, list[Tensor]]":
        operands = [as_operand(x) for x in args]

        def of_numbers(*inputs: Value) -> object:  # a mask stays one, and its gradient is zeros
            return f(*[m if kind_of(m) is bool else x for m, x in zip(operands, inputs)])

        out, pullback = vjp(of_numbers, *operands)
        ones = [stretched(1.0, shape_of(y)) for y in (out if type(out) is tuple else [out])]
        return out, list(pullback(ones if type(out) is tuple else ones[0]))

    return wrapping(both, f)
