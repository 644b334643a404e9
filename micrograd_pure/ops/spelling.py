"""An elementwise operation as Python source, which a loop can hold without a call."""

from .._portable.caching import remember
from .._portable.hints import Any, Function, Sequence, Shape
from ..kernels.loops import broadcast_loop, with_ieee_retry
from .elementwise import TEMPLATE_FUNCTIONS, Op

_LOOPS: "dict[object, Function]" = {}


def template_of(op: Op, guarded: bool) -> str:
    """The source of `op` with a hole for each operand, or "" if it is spelled as a call.

    *Guarded* source calls the IEEE version of each function that could raise.
    """
    if guarded and op.ieee:
        return ""
    return "{0} " + op.symbol + " {1}" if op.symbol not in ("", "**") else op.template


def spell(op: Op, operands: "Sequence[str]", guarded: bool, name_of: Function) -> str:
    """Source for one entry of the result. `name_of(function, own_name)` names what it calls."""
    template = template_of(op, guarded)
    if template:
        called = [name for name in TEMPLATE_FUNCTIONS if name in template]
        return template.format(*operands, **{x: name_of(TEMPLATE_FUNCTIONS[x], x) for x in called})
    function, arguments = op.on_floats if guarded else op.forward, f"({', '.join(operands)})"
    if not op.builtin:  # a user's text never becomes code
        return f"float({name_of(function, '')}{arguments})"
    return str(name_of(function, "ieee_" * (function is op.ieee) + op.name)) + arguments


def loop_of(op: Op, shapes: "tuple[Shape, ...]") -> Function:
    """A function from the operands' rows to the result's. Only which sizes are 1 matters to it."""
    pattern = tuple([tuple([1 if size == 1 else 2 for size in shape]) for shape in shapes])
    return _LOOPS.get((op, pattern)) or remember(
        _LOOPS, (op, pattern), with_ieee_retry(lambda guarded: _build(op, pattern, guarded))
    )


def _build(op: Op, shapes: "tuple[Shape, ...]", guarded: bool) -> Any:
    rows = [f"rows{i}" for i in range(len(shapes))]
    entries = [f"x{i}" if shape else rows[i] for i, shape in enumerate(shapes)]
    scope: "dict[str, object]" = {}

    def name_of(function: Function, own_name: str) -> str:
        scope[own_name or "function"] = function
        return own_name or "function"

    formula = spell(op, entries, guarded, name_of)
    formula = f"1.0 if {formula} else 0.0" if op.kind is bool else formula
    loop = broadcast_loop(formula, [each for each in zip(entries, rows, shapes) if each[2]])
    exec(f"def run(inputs):\n    {', '.join(rows)}, = inputs\n    return {loop}", scope)
    return scope.pop("run")
