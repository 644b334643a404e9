"""The product of a tensor's entries, and their running sum."""

from .._portable.hints import Dims, Shape, Tensor, TensorLike
from ..kernels.reduce import reduced_shape
from ..kernels.running import cumsum_rows, prod_rows
from ..kernels.shapes import size_of
from .joining import cat_op, flip, stack_op
from .kinds import counted
from .lanewise import along, same_shape
from .operands import shape_of
from .picking import pick_along
from .primitive import mark_builtin
from .reductions import reduced_by
from .shaping import inverse, permute_op, shaped, stretched, with_dims
from .tensorwise import TensorOp


def _product_of_others(x: Tensor) -> Tensor:
    """For each position along dim 0, the product of all the others, found without dividing."""
    n, rest = x.shape[0], x.shape[1:]
    if n <= 1:
        return stretched(1.0, x.shape)
    if n % 2:
        padded = cat_op([x, stretched(1.0, (1,) + rest)], 0)
        return pick_along(_product_of_others(padded), 0, (0, n, 1))
    even, odd = pick_along(x, 0, (0, n, 2)), pick_along(x, 0, (1, n, 2))
    other_pairs = _product_of_others(even * odd)
    return shaped(stack_op([other_pairs * odd, other_pairs * even], 1), x.shape)


def _prod_rule(g: Tensor, out: Tensor, x: Tensor, dims: Shape, keepdim: bool) -> Tensor:
    order = dims + tuple([dim for dim in range(len(shape_of(x))) if dim not in dims])
    moved = permute_op(x, order)
    shape = shape_of(moved)
    lanes = shaped(moved, (size_of(shape[: len(dims)]),) + shape[len(dims) :])
    others = permute_op(shaped(_product_of_others(lanes), shape), inverse(order))
    return with_dims(g, x, dims) * others


prod_op = TensorOp("prod", prod_rows, _prod_rule, shape=reduced_shape, kind=counted)


def prod(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The product of the entries. Its derivatives are right at zeros too.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.prod([[1, 2], [3, 4]], dim=1)
    Array([2.0, 12.0])
    >>> mp.grad(mp.prod)([2, 0, 5])
    Array([0.0, 10.0, 0.0])
    """
    return reduced_by(prod_op, x, dim, keepdim)


cumsum_op: TensorOp = TensorOp(
    "cumsum",
    cumsum_rows,
    lambda g, out, x, dim: flip(cumsum_op(flip(g, dim), dim), dim),
    shape=same_shape,
    linear=True,
    kind=counted,
)


def cumsum(x: TensorLike, dim: int = -1) -> Tensor:
    """The running totals of `x` along the dimension `dim`, in the shape of `x`.

        out[i] = x[0] + x[1] + ... + x[i]

    >>> import micrograd_pure as mp
    >>> mp.cumsum([[1, 2, 3], [4, 5, 6]], dim=1)
    Array([[1.0, 3.0, 6.0], [4.0, 9.0, 15.0]])
    """
    return along(cumsum_op, x, dim)


mark_builtin(prod_op, cumsum_op)
