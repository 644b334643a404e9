"""The two matrix products that have rules."""

from .._portable.hints import Shape, Tensor
from ..kernels.linalg import matmul_rows, matmul_t_rows
from ..kernels.shapes import ShapeError, broadcast_shapes, size_of
from .kinds import counted
from .primitive import mark_builtin
from .shaping import shaped, transpose
from .tensorwise import TensorOp


def batched(name: str, a: Shape, b: Shape, matrix: Shape) -> Shape:
    try:
        return broadcast_shapes(name, [a[:-2], b[:-2]]) + matrix
    except ShapeError:
        pass
    raise ShapeError(f"{name}: the batch dimensions of shapes {a} and {b} do not broadcast")


matmul_op: TensorOp = TensorOp(
    "matmul",
    matmul_rows,
    lambda g, out, a, b: matmul_t(g, b),
    lambda g, out, a, b: matmul_op(transpose(a), g),
    shape=lambda a, b: batched("matmul", a, b, (a[-2], b[-1])),
    linear=True,
    kind=counted,
)

#: `a @ b.T`. Nested lists store rows, so this product needs no transposing at all.
matmul_t: TensorOp = TensorOp(
    "matmul_t",
    matmul_t_rows,
    lambda g, out, a, b: matmul_op(g, b),
    lambda g, out, a, b: matmul_op(transpose(g), a),
    shape=lambda a, b: batched("matmul", a, b, (a[-2], b[-2])),
    linear=True,
    kind=counted,
)


def on_all_rows(op: TensorOp, x: Tensor, matrix: Tensor) -> Tensor:
    """Multiply every row of `x` by one matrix, as a single product whatever the rank of `x`."""
    outer = x.shape[:-1]
    result = op(shaped(x, (size_of(outer), x.shape[-1])), matrix)
    return shaped(result, outer + result.shape[-1:])


mark_builtin(matmul_op, matmul_t)
