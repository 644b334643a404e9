"""`export`."""

from .._portable.hints import Any, Function, Rows, Settings, Shape, Tensor
from .._portable.runtime import INTROSPECTIVE, wrapping
from ..codegen.writer import Writer
from ..engine.mode import Uncompilable, no_grad
from ..engine.transforms import vjp
from ..engine.value import Value
from ..kernels.draws import dropout_rows
from ..ops.kinds import as_kind, kind_of
from ..ops.operands import as_operand, rows_of, shape_of
from ..ops.shaping import stretched
from .arguments import GRID, PLAIN, SEQUENCE, VALUE, Arguments


def export(f: Function, *example_args: Any, grad: bool = False) -> str:
    """Write the source of a standalone module that computes `f`, with the present weights inside.

    The module imports only from the standard library, and keeps no state. So this refuses a
    function that changes anything, and a model whose dropout or batch norm is in training mode.

    Args:
        f: A function or a Module.
        *example_args: Numbers, lists or tensors to trace it with. They fix the shapes.
        grad: Whether the module gives gradients too.

    Returns:
        Python source. Its one public function, `forward`, takes plain numbers and lists in the
            shapes of `example_args`, and returns plain numbers and lists. With `grad=True` it
            returns the value and a list with each argument's gradient (of the value's sum).

    >>> import micrograd_pure as mp
    >>> w = mp.Value([1, 2])
    >>> module = {}
    >>> exec(mp.export(lambda x: (w @ x) ** 2, [0, 0], grad=True), module)
    >>> module["forward"]([3, 4])
    (121.0, [[22.0, 44.0]])
    """
    if not INTROSPECTIVE:
        raise RuntimeError("export needs the library's source text: run it on CPython or PyPy")
    from .definitions import Definitions
    from .results import filled_in, with_plain_tuples

    names = [f"arg{i}" for i in range(len(example_args))]
    arguments = Arguments(example_args, {}, is_example=True)
    reads = [x for each, name in zip(arguments.signature[0], names) for x in _reads(each, name)]
    trace = _trace_without_effects(_with_gradients(f) if grad else f, arguments)
    writer = Writer(guarded=True, portable=True)
    code = writer.function("_compute", trace.inputs, trace.outputs)
    body = ["inputs = []"] + reads + ["inputs += _WEIGHTS"]
    for kernel, drawn in trace.draws:
        body.append(f"inputs.append({writer.name_of(kernel, kernel.__name__)}({drawn.shape}))")
    kinds = ", ".join([kind_of(x).__name__ for x in trace.outputs])
    body += [f"return _filled_in(_OUTLINE, list(map(_plain, _compute(inputs), [{kinds}])))"]
    needs = dict(writer.scope, _read=_read, _plain=_plain, _filled_in=filled_in)
    needs.update(
        _OUTLINE=with_plain_tuples(trace.outline), _WEIGHTS=[rows_of(p.data) for p in trace.outside]
    )
    header = '"""A model exported by micrograd_pure. Call forward."""'
    forward = f"def forward({', '.join(names)}):\n    " + "\n    ".join(body) + "\n"
    definitions = Definitions(needs).text()
    return f'{header}\n\n{definitions}\n\n\n{code}\n\n{forward}\n\n__all__ = ["forward"]\n'


def _trace_without_effects(f: Function, arguments: Arguments) -> Any:
    from .effects import Effects
    from .snapshot import Snapshot
    from .trace import Trace
    from .trust import describe, moves_on

    trace, snapshot = Trace(arguments), Snapshot([f])
    try:
        for item in filter(moves_on, snapshot.opaque):
            raise Uncompilable(f"it uses {describe(item)}, which would be fixed at one answer")
        with no_grad():
            trace.run(f, snapshot, may_change=["training"])
    except Uncompilable as error:
        raise RuntimeError(f"export would not do what this function does: {error}") from None
    if trace.gradients:
        raise RuntimeError("export would drop what this function does with .grad: use grad=True")
    if Effects(trace):
        raise RuntimeError(
            "export would drop this function's update of a buffer or a parameter: call eval() on "
            "a model with batch norm, and pass any other state in and out as an argument"
        )
    if any(kernel is dropout_rows for kernel, _ in trace.draws):
        raise RuntimeError("export would ship dropout that is in training mode: call eval() first")
    return trace


def _reads(signature: Settings, place: str) -> "list[str]":
    """The lines that check one argument, and add its data to `inputs`."""
    tag, shape, items = signature
    if tag not in (PLAIN, VALUE, GRID, SEQUENCE):
        raise TypeError(f"export: {place} is not a number, list or tensor; fix it in a lambda")
    if tag != SEQUENCE:
        return [f"inputs.append(_read({place}, {shape}, {place!r}))"]
    lines = [f"_read([0] * len({place}), ({len(items)},), {place!r})"]
    return lines + [line for i, item in enumerate(items) for line in _reads(item, f"{place}[{i}]")]


def _with_gradients(f: Function) -> Function:
    def both(*args: Tensor) -> "tuple[Tensor, list[Tensor]]":
        operands = [as_operand(x) for x in args]

        def of_numbers(*inputs: Value) -> object:  # a mask stays one, and its gradient is zeros
            return f(*[m if kind_of(m) is bool else x for m, x in zip(operands, inputs)])

        out, pullback = vjp(of_numbers, *operands)
        ones = [stretched(1.0, shape_of(y)) for y in (out if type(out) is tuple else [out])]
        return out, list(pullback(ones if type(out) is tuple else ones[0]))

    return wrapping(both, f)


# The last two functions run in the exported module.


def _read(data: Any, shape: Shape, place: str) -> Rows:
    data = data.tolist() if hasattr(data, "tolist") else data
    is_list = isinstance(data, (list, tuple))
    if not shape and type(data) in (float, int, bool):
        return float(data)
    if not (shape and is_list and len(data) == shape[0]):
        found = f"has length {len(data)}" if is_list else f"is a {type(data).__name__}"
        raise ValueError(f"{place} must have shape {shape}, but it {found}")
    if len(shape) == 1 and set(map(type, data)) <= {float, int}:
        return list(map(float, data))
    return [_read(item, shape[1:], f"{place}[{i}]") for i, item in enumerate(data)]


def _plain(rows: Rows, kind: type) -> Any:
    return [_plain(row, kind) for row in rows] if type(rows) is list else as_kind(rows, kind)
