"""The determinant, and its logarithm."""

from collections import namedtuple

from .._portable.hints import Any, Tensor, TensorLike
from ..kernels.determinants import cofactor_rows, det_rows, slogdet_rows
from .dimensions import unsqueeze
from .logic import eq, select
from .operands import shape_of
from .primitive import mark_builtin
from .reductions import constant, sum
from .shaping import shaped, transpose
from .systems import as_square, inv
from .tensorwise import TensorOp
from .triangles import offsets

SignedLog = namedtuple("SignedLog", "sign logabsdet")


def _for_each_matrix(g: Tensor) -> Tensor:
    return shaped(g, shape_of(g) + (1, 1))


def _cofactor_rule(g: Tensor, out: Tensor, a: Tensor) -> Tensor:
    """A determinant is linear in each row, so swap in each row of `g` in turn, and add up."""
    is_swapped = unsqueeze(eq(offsets(*a.shape[-2:]), 0), -1)  # copy i, row i
    copies = select(is_swapped, unsqueeze(g, -3), unsqueeze(a, -3))
    return sum(select(is_swapped, 0.0, cofactor(copies)), -3)


#: The gradient of the determinant. For an invertible matrix it is `det(a) * inv(a).T`.
cofactor = TensorOp("cofactor", cofactor_rows, _cofactor_rule, shape=lambda a: a)
det_op = TensorOp(
    "det", det_rows, lambda g, out, a: _for_each_matrix(g) * cofactor(a), shape=lambda a: a[:-2]
)
#: The sign and the logarithm, side by side in a last dimension.
slogdet_op = TensorOp(
    "slogdet",
    slogdet_rows,
    lambda g, out, a: _for_each_matrix(g[..., 1]) * transpose(inv(a)),
    shape=lambda a: a[:-2] + (2,),
)


def det(a: TensorLike) -> Tensor:
    """The determinant of each matrix: for `a` of shape (..., n, n), it has shape (...).

    Its derivatives are right at singular matrices too.

    >>> import micrograd_pure as mp
    >>> mp.linalg.det([[4, 1], [2, 3]])
    10.0
    """
    return det_op(as_square("det", a))


def slogdet(a: TensorLike) -> Any:
    """The sign of each matrix's determinant, and the logarithm of its absolute value.

    Use it where the determinant itself would overflow or underflow.

    Args:
        a: Square matrices, of shape (..., n, n). A determinant of 0 gives the sign 0 and the
            logarithm -inf. The gradient at a singular matrix raises `ValueError`.

    Returns:
        The named tuple `(sign, logabsdet)`, each of shape (...). The sign has no gradient.

    >>> import micrograd_pure as mp
    >>> sign, logabsdet = mp.linalg.slogdet([[1e200, 0], [0, -1e200]])
    >>> sign, round(logabsdet, 3)
    (-1.0, 921.034)
    """
    both = slogdet_op(as_square("slogdet", a))
    return SignedLog(constant(both[..., 0]), both[..., 1])


mark_builtin(cofactor, det_op, slogdet_op)
