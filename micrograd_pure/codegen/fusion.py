"""Run a formula over Arrays as generated code: one loop, and not one pass for each operator."""

from .._portable.caching import remember
from .._portable.hints import Any, Function
from ..ops.kinds import kind_of
from ..ops.operands import Operand, shape_of, wrap
from ..tensors.array import Array
from .symbol import Tape
from .writer import compile_function

MAX_UNROLLED = 64  # entries in a row
_PATIENCE = 2  # calls with the same shapes, before they get code of their own


def fused(formula: Function, same_shapes: bool = False) -> Function:
    """`formula`, made faster on floats and Arrays. It must read nothing but its arguments.

    It returns a list of tensors and `None`s. Any argument that is not a tensor or a float is a
    setting. `same_shapes` promises an elementwise formula of Arrays of one shape, as in an
    optimiser: then short rows are spelled out, with no loop.
    """
    plans: "dict[object, Any]" = {}

    def run(*arguments: Any) -> Any:
        rows = []
        key: "list[object]" = []
        for x in arguments:
            if type(x) is Array:
                rows.append(x._rows)
                key.append((x._shape, x._kind))
            elif type(x) is float:
                rows.append(x)
                key.append(float)
            elif isinstance(x, Operand):
                return formula(*arguments)
            else:
                key.append(x)
        plan = plans.get(tuple(key), 0)
        if type(plan) is int:
            plan = plan + 1 if plan < _PATIENCE else _trace(formula, arguments, same_shapes)
            remember(plans, tuple(key), plan)
            return formula(*arguments)
        return [form and wrap(made, *form) for made, form in zip(plan[0](rows), plan[1])]

    return run


def _trace(formula: Function, arguments: "tuple[object, ...]", same_shapes: bool) -> object:
    """The code, and the shape and kind of each of its results."""
    tape = Tape()
    given = [
        tape.new_input(shape_of(x), kind_of(x)) if type(x) in (Array, float) else x
        for x in arguments
    ]
    results = formula(*given)
    tape.close()
    inputs: Any = [x for x in given if isinstance(x, Operand)]
    shape = max(map(shape_of, inputs))
    unrolled = same_shapes and len(shape) > 1 and 0 < shape[-1] <= MAX_UNROLLED
    code = compile_function(inputs, [0.0 if y is None else y for y in results], unrolled)
    return code, [None if y is None else (shape_of(y), kind_of(y)) for y in results]
