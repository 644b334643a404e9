"""Factors of a symmetric matrix. As in PyTorch, its gradient is taken to be symmetric too."""

import math
from collections import namedtuple

from .._portable.hints import Any, Tensor, TensorLike
from ..kernels.symmetric import cholesky_rows, eigenvalue_rows, eigenvector_rows
from .dimensions import unsqueeze
from .linalg import matmul_op, matmul_t
from .logic import eq, select
from .primitive import mark_builtin
from .shaping import transpose
from .systems import as_square, triangular_solve
from .tensorwise import TensorOp
from .triangles import offsets, tril

Eigen = namedtuple("Eigen", "eigenvalues eigenvectors")


def _symmetric_part(a: Tensor) -> Tensor:
    return 0.5 * (a + transpose(a))


def _cholesky_rule(g: Tensor, out: Tensor, a: Tensor) -> Tensor:
    upper = transpose(out)
    inner = matmul_op(upper, g)
    inner = 0.5 * (tril(inner) + tril(inner, -1))  # the lower triangle, with half the diagonal
    half = triangular_solve(upper, inner, True)
    return _symmetric_part(triangular_solve(upper, transpose(half), True))


def _eigenvectors_rule(g: Tensor, out: Tensor, a: Tensor) -> Tensor:
    values = eigenvalues(a, out)
    gaps = unsqueeze(values, -2) - unsqueeze(values, -1)
    turns = matmul_op(transpose(out), g) / select(eq(offsets(*a.shape[-2:]), 0), math.inf, gaps)
    return _symmetric_part(matmul_t(matmul_op(out, turns), out))


cholesky_op = TensorOp("cholesky", cholesky_rows, _cholesky_rule, shape=lambda a: a)
eigenvectors = TensorOp("eigenvectors", eigenvector_rows, _eigenvectors_rule, shape=lambda a: a)
#: It takes the matrix and its eigenvectors. Turning those changes no eigenvalue at first order.
eigenvalues = TensorOp(
    "eigenvalues",
    eigenvalue_rows,
    lambda g, out, a, vectors: matmul_t(vectors * unsqueeze(g, -2), vectors),
    None,
    shape=lambda a, vectors: a[:-1],
)


def cholesky(a: TensorLike, *, upper: bool = False) -> Tensor:
    """The lower triangular factor `l`, with a positive diagonal, for which `l @ l.T` is `a`.

    Args:
        a: Symmetric matrices, of shape (..., n, n). Only the lower triangle is read, but the
            gradient is symmetric. One that is not positive definite raises `ValueError`.
        upper: Whether to read the upper triangle instead, and give the upper factor `l.T`.

    >>> import micrograd_pure as mp
    >>> mp.linalg.cholesky([[4, 2], [2, 10]])
    Array([[2.0, 0.0], [1.0, 3.0]])
    """
    a = as_square("cholesky", a)
    return transpose(cholesky_op(transpose(a))) if upper else cholesky_op(a)


def eigh(a: TensorLike, UPLO: str = "L") -> Any:
    """The eigenvalues `w` and eigenvectors `v` of a symmetric matrix: `a = v @ diag(w) @ v.T`.

    Where two eigenvalues are equal, a gradient through the eigenvectors is inf or nan.

    Args:
        a: Symmetric matrices, of shape (..., n, n). Only one triangle is read, but the gradient is
            symmetric. An inf or a nan in that triangle raises `ValueError`.
        UPLO: The triangle to read: "L" for the lower, or "U" for the upper.

    Returns:
        The named tuple `(eigenvalues, eigenvectors)`. The eigenvalues have shape (..., n), and run
            from the least up. The eigenvectors are the columns of matrices of shape (..., n, n).
            Each has length 1 and its entry of largest size is positive, so its sign may differ
            from PyTorch's.

    >>> import micrograd_pure as mp
    >>> w, v = mp.linalg.eigh([[5, 2], [2, 2]])
    >>> w.round(decimals=6)
    Array([1.0, 6.0])
    >>> print(v)
    [[-0.4472  0.8944]
     [ 0.8944  0.4472]]
    """
    if UPLO not in ("L", "U"):
        raise ValueError(f"eigh: UPLO must be 'L' or 'U', not {UPLO!r}")
    a = as_square("eigh", a)
    a = transpose(a) if UPLO == "U" else a
    vectors = eigenvectors(a)
    return Eigen(eigenvalues(a, vectors), vectors)


mark_builtin(cholesky_op, eigenvectors, eigenvalues)
