"""Do to the fixed weights, while exporting, what would otherwise copy them at every call."""

from .._portable.hints import Any, Sequence, Tensor
from ..codegen.symbol import Symbol, Tape, symbols_behind
from ..kernels.shapes import size_of
from ..ops.linalg import matmul_op, matmul_t
from ..ops.operands import shape_of
from ..ops.shaping import transpose
from ..tensors.array import Array


def fixed_inputs(
    tape: Tape, inputs: "Sequence[Symbol]", outputs: "Sequence[Tensor]", known: "dict[int, Any]"
) -> "list[tuple[Symbol, Tensor]]":
    """The Symbols whose data must be shipped, each with that data.

    `known` has the data of some `inputs`, by their numbers. Slices and transposes of those are
    worked out now, and the tensors that are constants of the code become inputs too.
    """

    def shipped(x: Any) -> Symbol:
        symbol = tape.new_input(x.shape, x._kind, "w")
        known[symbol.number] = x
        return symbol

    def data_of(x: Any) -> Any:
        return known.get(x.number) if type(x) is Symbol else x

    used = list(outputs)
    for symbol in symbols_behind(outputs, inputs):
        data = list(map(data_of, symbol.operands))
        is_view = symbol.op.is_view and size_of(symbol.shape) <= size_of(shape_of(data[0]))
        if is_view and not any(x is None for x in data):
            known[symbol.number] = symbol.op.apply(data, symbol.settings)
            continue
        if symbol.op is matmul_op and data[1] is not None:  # which would transpose it each time
            symbol.op, symbol.operands = matmul_t, (symbol.operands[0], transpose(data[1]))
        symbol.operands = [shipped(x) if type(x) is Array else x for x in symbol.operands]
        used += symbol.operands
    found = {x.number: x for x in used if type(x) is Symbol and x.number in known}
    return [(found[number], known[number]) for number in sorted(found)]
