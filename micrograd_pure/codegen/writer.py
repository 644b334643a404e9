"""Write traced Symbols out as Python source."""

import math

from .._portable.hints import Any, Function, Sequence, Shape, Tensor, TensorLike
from .._portable.runtime import most_locals
from ..kernels.layout import filled
from ..kernels.loops import broadcast_loop, unrolled_loop, with_ieee_retry
from ..kernels.reading import copy_rows
from ..ops import joining, logic, picking
from ..ops.elementwise import Op
from ..ops.operands import rows_of, shape_of
from ..ops.spelling import spell, template_of
from ..tensors.array import Array
from .schedule import last_uses, schedule
from .symbol import Symbol

# How tightly a piece of source binds. One that binds too loosely for its place gets parentheses.
LOOSE, SUM, PRODUCT, ATOM = range(4)
_BINDING = {"+": SUM, "-": SUM, "*": PRODUCT, "/": PRODUCT}


class Writer:
    """Writes functions from a list of inputs to a list of outputs, all as plain rows.

    `scope` collects the functions and constants that the source refers to. With `guarded`, the
    source calls the IEEE version of each function that could raise. With `unrolled`, which needs
    all tensors to have one shape, it spells out each row.
    """

    def __init__(self, guarded: bool, portable: bool = False, unrolled: bool = False) -> None:
        self.guarded, self.portable, self.unrolled = guarded, portable, unrolled
        self.scope: "dict[str, Any]" = {"inf": math.inf, "nan": math.nan}
        #: For some Symbols, by number, source to put around the `{}` that computes each.
        self.around: "dict[int, str]" = {}
        self._names: "dict[int, str]" = {}
        self._slots: "dict[int, int]" = {}  # for the Symbols that live in a list, not in a local

    def function(
        self, name: str, inputs: "Sequence[Symbol]", outputs: "Sequence[TensorLike]"
    ) -> str:
        lines = schedule(inputs, outputs)
        self._slots = {}
        limit = most_locals(self.portable, any(line[-1].shape for line in lines))
        if len(inputs) + len(lines) > limit:
            parts = [lines[i : i + limit] for i in range(0, len(lines), limit)]
            return self._in_parts(name, inputs, outputs, parts)
        body = [f"[{', '.join([x.name for x in inputs])}] = inputs"]
        for line, spent in zip(lines, last_uses(lines, outputs)):
            body.append(self._line(line))
            if spent:
                body.append("del " + ", ".join([x.name for x in spent]))
        return _define(name, "inputs", body + [self._return(outputs)])

    def _in_parts(
        self,
        name: str,
        inputs: "Sequence[Symbol]",
        outputs: "Sequence[TensorLike]",
        parts: "list[list[list[Symbol]]]",
    ) -> str:
        """Cut a function with too many locals into parts, which share one list."""
        shared = list(inputs) + [x for x in outputs if type(x) is Symbol]
        for part in parts:
            own = {symbol.number for line in part for symbol in line}
            used = [x for line in part for symbol in line for x in symbol.operands]
            shared += [x for x in used if type(x) is Symbol and x.number not in own]
        for symbol in shared:
            self._slots.setdefault(symbol.number, len(self._slots))
        source = ""
        body = [f"shared = list(inputs) + [None] * {len(self._slots) - len(inputs)}"]
        for i, part in enumerate(parts):
            source += _define(f"{name}_part{i}", "shared", [self._line(x) for x in part]) + "\n\n"
            body.append(f"{name}_part{i}(shared)")
        return source + _define(name, "inputs", body + [self._return(outputs)])

    def _return(self, outputs: "Sequence[TensorLike]") -> str:
        return f"return [{', '.join([self._refer(x) for x in outputs])}]"

    def _line(self, line: "list[Symbol]") -> str:
        result = line[-1]
        text = self._loop(line) if result.op.elementwise else self._kernel_call(result)
        return f"{self._refer(result)} = {self.around.get(result.number, '{}').format(text)}"

    def _refer(self, x: TensorLike) -> str:
        if type(x) is Symbol:
            return f"shared[{self._slots[x.number]}]" if x.number in self._slots else x.name
        return self.name_of(x._rows) if type(x) is Array else repr(rows_of(x))

    def name_of(self, thing: object, own_name: str = "") -> str:
        """The name under which generated code finds `thing`. Only the library's get `own_name`."""
        name = self._names.get(id(thing))
        if name is None:
            name = own_name or f"c{len(self._names)}"
            self._names[id(thing)], self.scope[name] = name, thing
        return name

    def _kernel_call(self, symbol: Symbol) -> str:
        op, settings = symbol.op, symbol.settings
        rows = [self._refer(x) for x in symbol.operands]
        shapes: Any = tuple([shape_of(x) for x in symbol.operands])
        if 0 in symbol.shape:
            return self.name_of(filled, "filled") + f"({symbol.shape}, 0.0)"
        if op is joining.stack_op and settings == (0,):
            return f"[{', '.join(rows)}]"
        if op is picking.pick and all(type(step) is int for step in settings[0]):
            return rows[0] + "".join([f"[{step}]" for step in settings[0]])
        if op.joint_rule:
            rows, shapes = [f"[{', '.join(rows)}]"], (shapes,)
        show: Function = repr if op.builtin else self.name_of
        arguments = rows + [repr(shape) for shape in shapes] + [show(x) for x in settings]
        kernel = op.forward if self.portable else op.kernel()
        name = self.name_of(kernel, op.forward.__name__ if op.builtin else "")
        call = f"{name}({', '.join(arguments)})"
        if op.builtin:
            return call
        return self.name_of(copy_rows, "copy_rows") + f"({call}, {symbol.shape}, set())"

    def _loop(self, line: "list[Symbol]") -> str:
        """One formula for a chain of elementwise operations, and the loops around it."""
        formulas: "dict[int, tuple[str, int]]" = {}
        walked: "list[tuple[str, str, Shape]]" = []

        def entry_of(x: Tensor, as_condition: bool) -> "tuple[str, int]":
            if type(x) is Symbol and x.number in formulas:
                text, binding = formulas[x.number]
                as_number = x.op.kind is bool and not as_condition
                return (f"1.0 if {text} else 0.0", LOOSE) if as_number else (text, binding)
            rows = self._refer(x)
            if not shape_of(x):
                return rows, ATOM
            entry = f"e{x.number if type(x) is Symbol else rows}" + "#" * self.unrolled
            if (entry, rows, x.shape) not in walked:
                walked.append((entry, rows, x.shape))
            return entry, ATOM

        for symbol in line:
            pieces = [entry_of(x, _tests(symbol.op, i)) for i, x in enumerate(symbol.operands)]
            formulas[symbol.number] = self._formula(symbol.op, pieces)
        formula = entry_of(line[-1], False)[0]
        loop = unrolled_loop if self.unrolled else broadcast_loop
        return loop(formula, walked) if walked else formula

    def _formula(self, op: Op, pieces: "list[tuple[str, int]]") -> "tuple[str, int]":
        if not template_of(op, self.guarded):
            binding, needs = ATOM, [LOOSE] * len(pieces)
        elif op.symbol:
            binding = _BINDING[op.symbol]
            needs = [binding, binding + 1]
        else:
            binding, needs = ATOM if op.template == "-{0}" else LOOSE, [ATOM] * len(pieces)
        texts = [text if own >= need else f"({text})" for (text, own), need in zip(pieces, needs)]
        return spell(op, texts, self.guarded, self.name_of), binding


def _tests(op: Op, position: int) -> bool:
    """Whether this operand is only tested for truth, so that a comparison can stay a bool."""
    return op in (logic.both, logic.either, logic.negated) or (op is logic.select and position == 0)


def _define(name: str, parameter: str, body: "list[str]") -> str:
    return f"def {name}({parameter}):\n    " + "\n    ".join(body) + "\n"


def compile_once(
    inputs: "Sequence[Symbol]",
    outputs: "Sequence[TensorLike]",
    guarded: bool = False,
    unrolled: bool = False,
) -> Any:
    """A function from a list of the inputs' rows to a list of the outputs' rows."""
    writer = Writer(guarded, unrolled=unrolled)
    exec(writer.function("run", inputs, outputs), writer.scope)
    return writer.scope.pop("run")


def compile_function(
    inputs: "Sequence[Symbol]", outputs: "Sequence[TensorLike]", unrolled: bool = False
) -> Function:
    """Likewise, but it gives inf or nan where Python's arithmetic would raise."""
    return with_ieee_retry(lambda guarded: compile_once(inputs, outputs, guarded, unrolled))
