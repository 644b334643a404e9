"""Decide which Symbols get a line of their own, and which are written inside another's line."""

from .._portable.hints import Sequence, TensorLike
from .symbol import Symbol, symbols_behind

MAX_FUSED = 60  # operations in one line: well inside every runtime's limit on nesting


def schedule(inputs: "Sequence[Symbol]", outputs: "Sequence[TensorLike]") -> "list[list[Symbol]]":
    """The lines of a function, in order. A line lists its Symbols, its result last.

    Work that no output needs is dropped. An elementwise result that is used once, by another
    elementwise operation of the same shape, joins that operation's line, so that a whole chain
    becomes one loop.
    """
    needed = symbols_behind(outputs, inputs)
    uses = {x.number: 2 for x in outputs if type(x) is Symbol}
    for symbol in needed:
        template = symbol.op.elementwise and symbol.op.template  # which may repeat an operand
        for position, x in enumerate(symbol.operands):
            if type(x) is Symbol:
                mentions = template and template.count("{" + str(position) + "}")
                uses[x.number] = uses.get(x.number, 0) + (mentions or 1)
    lines: "dict[int, list[Symbol]]" = {}
    for symbol in needed:
        line: "list[Symbol]" = []
        for x in symbol.operands if symbol.op.elementwise else ():
            if type(x) is not Symbol or x.number not in lines or uses[x.number] > 1:
                continue
            fits = x.op.elementwise and x.shape == symbol.shape
            if fits and len(line) + len(lines[x.number]) < MAX_FUSED:
                line += lines.pop(x.number)
        line.append(symbol)
        lines[symbol.number] = line
    return [lines[symbol.number] for symbol in needed if symbol.number in lines]


def last_uses(lines: "list[list[Symbol]]", outputs: "Sequence[TensorLike]") -> "list[list[Symbol]]":
    """For each line, the computed tensors that nothing needs after it, and so can be freed."""
    alive = {line[-1].number for line in lines if line[-1].shape}
    alive -= {x.number for x in outputs if type(x) is Symbol}
    spent: "list[list[Symbol]]" = []
    for line in reversed(lines):
        spent.append([])
        for x in [x for symbol in line for x in symbol.operands] if alive else ():
            if type(x) is Symbol and x.number in alive:
                alive.remove(x.number)
                spent[-1].append(x)
    return spent[::-1]
