"""Run an elementwise formula over Arrays as one loop, not as one pass for each operator."""

from .._portable.hints import Any, Function, Shape, Tensor
from ..kernels.loops import pattern_of, remember
from ..kernels.shapes import broadcast_shapes
from ..ops.primitive import shape_of
from ..tensors.array import Array, wrap
from .symbol import Tape
from .writer import compile_function

MAX_UNROLLED = 64  # entries in a row


def fused(formula: Function, same_shapes: bool = False) -> Function:
    """`formula`, made faster on Arrays. It must be elementwise and read only its arguments.

    It is traced once for each pattern of broadcasting. Anything but floats and Arrays goes
    straight to `formula`. `same_shapes` promises that all Arrays in a call have one shape, and
    that few shapes occur, as in an optimiser: then short rows get code of their own, with no loop.
    """
    loops: "dict[Any, tuple[Function, Shape]]" = {}
    plans: "dict[Any, tuple[Function, Shape]]" = {}

    def plan(shapes: "tuple[Shape, ...]") -> "tuple[Function, Shape]":
        pattern, whole = pattern_of(shapes), broadcast_shapes("fused", shapes)
        unrolled = same_shapes and len(whole) > 1 and 0 < whole[-1] <= MAX_UNROLLED
        if unrolled:
            pattern = tuple([small and small[:-1] + whole[-1:] for small in pattern])
        key = (pattern, unrolled)
        loop, small = loops.get(key) or remember(loops, key, _trace(formula, pattern, unrolled))
        sizes = zip(small, whole[len(whole) - len(small) :])
        return loop, tuple([1 if marker == 1 else size for marker, size in sizes])

    def run(*operands: Tensor) -> Tensor:
        rows, sizes = [], []
        for x in operands:
            if type(x) is Array:
                rows.append(x._rows)
                sizes.append(x._shape)
            elif type(x) is float:
                rows.append(x)
                sizes.append(())
            else:
                return formula(*operands)
        shapes = tuple(sizes)
        loop, shape = plans.get(shapes) or remember(plans, shapes, plan(shapes))
        return wrap(loop(rows)[0], shape)

    return run


def _trace(
    formula: Function, shapes: "tuple[Shape, ...]", unrolled: bool
) -> "tuple[Function, Shape]":
    tape = Tape()
    inputs = [tape.new_input(shape) for shape in shapes]
    result = formula(*inputs)
    tape.close()
    return compile_function(inputs, [result], unrolled), shape_of(result)
