"""Linear systems: square, triangular, and with more equations than unknowns."""

from collections import namedtuple

from .._portable.hints import Any, Shape, Tensor, TensorLike
from ..kernels.least_squares import lstsq_rows
from ..kernels.shapes import ShapeError
from ..kernels.systems import solve_rows, triangular_solve_rows
from .linalg import batched, matmul_op, matmul_t
from .logic import eq, select
from .operands import as_operand, shape_of
from .primitive import mark_builtin
from .shaping import reshape_op, shaped, stretched, transpose
from .tensorwise import TensorOp
from .triangles import offsets, tril, triu

LeastSquares = namedtuple("LeastSquares", "solution residuals rank singular_values")

solve_op: TensorOp = TensorOp(
    "solve",
    solve_rows,
    lambda g, out, a, b: -matmul_t(solve_op(transpose(a), g), out),
    lambda g, out, a, b: solve_op(transpose(a), g),
    shape=lambda a, b: batched("solve", a, b, b[-2:]),
)


def _right_side_rule(g: Tensor, out: Tensor, a: Tensor, b: Tensor, upper: bool) -> Tensor:
    return triangular_solve(transpose(a), g, not upper)


def _triangle_rule(g: Tensor, out: Tensor, a: Tensor, b: Tensor, upper: bool) -> Tensor:
    share = -matmul_t(_right_side_rule(g, out, a, b, upper), out)
    return triu(share) if upper else tril(share)


triangular_solve = TensorOp(
    "triangular_solve",
    triangular_solve_rows,
    _triangle_rule,
    _right_side_rule,
    shape=lambda a, b, upper: batched("solve_triangular", a, b, b[-2:]),
)


def _least_squares_rule(g: Tensor, out: Tensor, a: Tensor, b: Tensor) -> Tensor:
    back = lstsq_op(transpose(a), g)
    if a.shape[-2] > a.shape[-1]:  # the residual pulls on the solution
        extra = matmul_t(b - matmul_op(a, out), lstsq_op(a, back))
    else:  # the shortest solution turns with the rows
        extra = matmul_t(lstsq_op(transpose(a), out), g - matmul_op(transpose(a), back))
    return extra - matmul_t(back, out)


lstsq_op: TensorOp = TensorOp(
    "lstsq",
    lstsq_rows,
    _least_squares_rule,
    lambda g, out, a, b: lstsq_op(transpose(a), g),
    shape=lambda a, b: batched("lstsq", a, b, (a[-1], b[-1])),
)


def as_square(name: str, a: TensorLike) -> Tensor:
    a = as_operand(a)
    shape = shape_of(a)
    if len(shape) < 2 or shape[-1] != shape[-2]:
        raise ShapeError(f"{name} needs a square matrix or a batch of them, not shape {shape}")
    return a


def identity_like(a: Tensor) -> Tensor:
    return select(eq(offsets(*a.shape[-2:]), 0), 1.0, 0.0)


def _as_columns(name: str, a: Tensor, b: TensorLike) -> "tuple[Tensor, bool]":
    """Right-hand sides as the columns of matrices, and whether they were vectors."""
    b = as_operand(b)
    left, right = shape_of(a), shape_of(b)
    are_vectors = len(right) == 1 or right == left[:-1]
    columns: Shape = right + (1,) if are_vectors else right
    if len(left) < 2 or not right or left[-2] != columns[-2]:
        raise ShapeError(f"{name}: shapes {left} and {right} are not a system of equations")
    return shaped(b, columns), are_vectors


def solve(a: TensorLike, b: TensorLike) -> Tensor:
    """Solve a system of linear equations: find the `x` for which `a @ x` is `b`.

    Args:
        a: Square matrices, of shape (..., n, n). One that is singular to working
            precision raises `ValueError`, but one that is only badly scaled does not.
        b: The right-hand sides. They are vectors if its shape is (n,) or `a.shape[:-1]`, and
            otherwise the columns of matrices of shape (..., n, m).

    Returns:
        The solutions, of shape (..., n) or (..., n, m). The batch dimensions broadcast.

    >>> import micrograd_pure as mp
    >>> mp.solve([[2, 0], [1, 1]], [4, 5])
    Array([2.0, 3.0])
    """
    a = as_square("solve", a)
    columns, are_vectors = _as_columns("solve", a, b)
    x = solve_op(a, columns)
    return reshape_op(x, x.shape[:-1]) if are_vectors else x


def inv(a: TensorLike) -> Tensor:
    """The inverse of each matrix in `a`, which has shape (..., n, n).

    One that is singular to working precision raises `ValueError`. For `inv(a) @ b`, use `solve`.

    >>> import micrograd_pure as mp
    >>> mp.linalg.inv([[2, 0], [1, 1]])
    Array([[0.5, 0.0], [-0.5, 1.0]])
    """
    a = as_square("inv", a)
    return solve_op(a, identity_like(a))


def solve_triangular(
    a: TensorLike, b: TensorLike, *, upper: bool, left: bool = True, unitriangular: bool = False
) -> Tensor:
    """Find the `x` for which `a @ x` is `b`, by substitution, reading only one triangle of `a`.

    Args:
        a: Square matrices, of shape (..., n, n). A 0 on the diagonal raises `ValueError`.
        b: The right-hand sides, as the columns of matrices of shape (..., n, m). For a vector,
            pass `b[:, None]`.
        upper: Whether to read the upper triangle, and not the lower.
        left: False solves `x @ a = b` instead, for `b` of shape (..., m, n).
        unitriangular: Whether to take the diagonal as ones, without reading it.

    Returns:
        The solutions, as matrices of the same size as those of `b`. The batch dimensions broadcast.

    >>> import micrograd_pure as mp
    >>> mp.linalg.solve_triangular([[2, 0], [1, 1]], [[4], [5]], upper=False)
    Array([[2.0], [3.0]])
    """
    a, b = as_square("solve_triangular", a), as_operand(b)
    if len(shape_of(b)) < 2 or b.shape[-2 if left else -1] != a.shape[-1]:
        raise ShapeError(
            f"solve_triangular: shapes {a.shape} and {shape_of(b)} are not a system of equations"
            + ": write b[:, None] for a vector" * (len(shape_of(b)) == 1)
        )
    a = select(eq(offsets(*a.shape[-2:]), 0), 1.0, a) if unitriangular else a
    if left:
        return triangular_solve(a, b, bool(upper))
    return transpose(triangular_solve(transpose(a), transpose(b), not upper))


def lstsq(a: TensorLike, b: TensorLike) -> Any:
    """Least squares: the `x` that brings `a @ x` nearest to `b`; and of several, the shortest.

    Args:
        a: Matrices, of shape (..., m, n). One whose rank is below `min(m, n)` to working precision
            raises `ValueError`.
        b: The right-hand sides. They are vectors if its shape is (m,) or `a.shape[:-1]`, and
            otherwise the columns of matrices of shape (..., m, k).

    Returns:
        The named tuple `(solution, residuals, rank, singular_values)`. The solution has shape
            (..., n) or (..., n, k), and the rank is `min(m, n)`. The other two are always empty.

    >>> import micrograd_pure as mp
    >>> fit = mp.linalg.lstsq([[1, 0], [1, 1], [1, 2]], [1, 2, 6])
    >>> fit.solution.round(decimals=6)
    Array([0.5, 2.5])
    """
    a = as_operand(a)
    columns, are_vectors = _as_columns("lstsq", a, b)
    x = (solve_op if a.shape[-2] == a.shape[-1] else lstsq_op)(a, columns)
    nothing, rank = stretched(0.0, (0,)), stretched(min(a.shape[-2:]), a.shape[:-2])
    return LeastSquares(reshape_op(x, x.shape[:-1]) if are_vectors else x, nothing, rank, nothing)


mark_builtin(solve_op, triangular_solve, lstsq_op)
