"""Matrix products."""

from .._portable.hints import Shape, Tensor, TensorLike
from ..kernels.linalg import matmul_rows, matmul_t_rows
from ..kernels.shapes import ShapeError, broadcast_shapes, size_of
from .kinds import counted
from .operands import as_operand, shape_of
from .primitive import mark_builtin
from .shaping import reshape_op, shaped, transpose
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


def matmul(a: TensorLike, b: TensorLike) -> Tensor:
    """The matrix product, `a @ b`: `out[i][j]` is the sum of `a[i][k] * b[k][j]` over `k`.

    Args:
        a: Matrices of shape (..., n, k); or a vector of shape (k,), which acts as a row.
        b: Matrices of shape (..., k, m); or a vector of shape (k,), which acts as a column.

    Returns:
        A tensor of shape (..., n, m), in which the batch dimensions of both are broadcast. It has
            no n if `a` is a vector, and no m if `b` is.

    >>> import micrograd_pure as mp
    >>> mp.matmul([[1, 2], [3, 4]], [5, 6])
    Array([17.0, 39.0])
    >>> (mp.ones(10, 2, 3) @ mp.ones(3, 4)).shape
    (10, 2, 4)
    """
    a, b = as_operand(a), as_operand(b)
    left, right = shape_of(a), shape_of(b)
    if not left or not right or left[-1] != right[-2 if len(right) > 1 else 0]:
        raise ShapeError(f"matmul: shapes {left} and {right} do not fit")
    if len(right) == 1:
        return reshape_op(on_all_rows(matmul_t, a, reshape_op(b, (1,) + right)), left[:-1])
    if len(right) == 2:
        return on_all_rows(matmul_op, a, b)
    if len(left) == 1:
        return reshape_op(matmul_op(reshape_op(a, (1,) + left), b), right[:-2] + right[-1:])
    return matmul_op(a, b)


def _vectors(name: str, a: TensorLike, b: TensorLike) -> "tuple[Tensor, Tensor]":
    a, b = as_operand(a), as_operand(b)
    if len(shape_of(a)) != 1 or len(shape_of(b)) != 1:
        raise ShapeError(f"{name} needs two vectors, not shapes {shape_of(a)} and {shape_of(b)}")
    return a, b


def dot(a: TensorLike, b: TensorLike) -> Tensor:
    """The dot product of two vectors `a` and `b` of one length: the scalar `sum(a * b)`.

    >>> import micrograd_pure as mp
    >>> mp.dot([1, 2, 3], [4, 5, 6])
    32.0
    """
    return matmul(*_vectors("dot", a, b))


def outer(a: TensorLike, b: TensorLike) -> Tensor:
    """The outer product of two vectors: the matrix of all products `a[i] * b[j]`.

    For `a` of shape (n,) and `b` of shape (m,), it has shape (n, m).

    >>> import micrograd_pure as mp
    >>> mp.outer([1, 2], [3, 4, 5])
    Array([[3.0, 4.0, 5.0], [6.0, 8.0, 10.0]])
    """
    a, b = _vectors("outer", a, b)
    return reshape_op(a, a.shape + (1,)) * b


mark_builtin(matmul_op, matmul_t)
