"""Reductions. Each takes `dim` (none for all, one, or several) and `keepdim`.

This module defines its own `sum`.
"""

import math

from .._portable.hints import Dims, Function, Known, Shape, Tensor, TensorLike
from ..kernels import reduce
from ..kernels.reduce import reduced_shape
from ..kernels.shapes import ShapeError, read_dims, size_of
from .activations import exp
from .arithmetic import div, identity, log, pow
from .elementary import abs, over_length
from .elementwise import Op
from .joining import cat_op, stack_op
from .kinds import counted, first
from .logic import eq, ne, select
from .operands import as_operand, shape_of
from .picking import pick_along
from .primitive import mark_builtin
from .shaping import inverse, permute_op, shaped, stretched, sum_op, with_dims
from .tensorwise import TensorOp

#: The data of its operand, as a constant through which no gradient flows.
constant = Op("constant", "{0}", None, kind=first)


def _reduce(op: TensorOp, x: TensorLike, dim: Dims, keepdim: bool) -> Tensor:
    x = as_operand(x)
    return op(x, read_dims(op.name, dim, shape_of(x)), bool(keepdim))


def _count(name: str, x: Tensor, dim: Dims) -> int:
    shape = shape_of(x)
    return size_of([shape[d] for d in read_dims(name, dim, shape)])


def sum(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The sum of the entries, over some dimensions or all.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> x = [[1, 2], [3, 4]]
    >>> mp.sum(x), mp.sum(x, dim=0), mp.sum(x, dim=1, keepdim=True)
    (10.0, Array([4.0, 6.0]), Array([[3.0], [7.0]]))
    """
    return _reduce(sum_op, x, dim, keepdim)


def mean(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The arithmetic mean, `sum(x) / n` for `n` entries. It is nan over no entries.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.mean([[1, 2], [3, 4]], dim=1)
    Array([1.5, 3.5])
    """
    x = as_operand(x)
    return div(sum(x, dim, keepdim), float(_count("mean", x, dim)))


def _extreme_rule(g: Tensor, out: Tensor, x: Tensor, dims: Shape, keepdim: bool) -> Tensor:
    winners = eq(x, with_dims(out, x, dims)) | ne(x, x)
    return select(winners, with_dims(g, x, dims) / sum_op(winners, dims, True), 0.0)


def _needs_entries(name: str) -> Function:
    def shape_rule(shape: Shape, dims: Shape, keepdim: bool) -> Shape:
        if any(shape[dim] == 0 for dim in dims):
            raise ShapeError(f"{name}: shape {shape} has no entries along dims {dims}")
        return reduced_shape(shape, dims, keepdim)

    return shape_rule


max_op = TensorOp("max", reduce.max_rows, _extreme_rule, shape=_needs_entries("max"), kind=first)
min_op = TensorOp("min", reduce.min_rows, _extreme_rule, shape=_needs_entries("min"), kind=first)
argmax_op = TensorOp("argmax", reduce.argmax_rows, None, shape=_needs_entries("argmax"), kind=int)
argmin_op = TensorOp("argmin", reduce.argmin_rows, None, shape=_needs_entries("argmin"), kind=int)


def amax(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The largest entries, without their positions. Ties share the gradient; nan wins.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.amax([[1, 9], [7, 3]], dim=1)
    Array([9.0, 7.0])
    """
    return _reduce(max_op, x, dim, keepdim)


def amin(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The smallest entries, without their positions. Ties share the gradient; nan wins.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.amin([[1, 9], [7, 3]], dim=1)
    Array([1.0, 3.0])
    """
    return _reduce(min_op, x, dim, keepdim)


def argmax(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """The position of the largest entry. Of several equal ones, it is the first.

    Args:
        x: The tensor.
        dim: The dimension to search along. With None, or a tuple of several, positions count
            through all those dimensions in row order.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    Returns:
        Ints in the shape of `x`, less the searched dimensions. They are never a Value.

    >>> import micrograd_pure as mp
    >>> mp.argmax([[1, 9], [7, 7]], dim=1)
    Array([1, 0])
    """
    return _reduce(argmax_op, x, dim, keepdim)


def argmin(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Known:
    """The position of the smallest entry. Of several equal ones, it is the first.

    Args:
        x: The tensor.
        dim: The dimension to search along. With None, or a tuple of several, positions count
            through all those dimensions in row order.
        keepdim: Whether the searched dimensions stay in the shape, with size 1.

    Returns:
        Ints in the shape of `x`, less the searched dimensions. They are never a Value.

    >>> import micrograd_pure as mp
    >>> x = [[4, 9], [7, 2]]
    >>> mp.argmin(x, dim=1), mp.argmin(x)
    (Array([0, 1]), 3)
    """
    return _reduce(argmin_op, x, dim, keepdim)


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


prod_op = TensorOp("prod", reduce.prod_rows, _prod_rule, shape=reduced_shape, kind=counted)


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
    return _reduce(prod_op, x, dim, keepdim)


def _norm_rule(g: Tensor, out: Tensor, x: Tensor, dims: Shape, keepdim: bool) -> Tensor:
    return with_dims(g, x, dims) * over_length(x, with_dims(out, x, dims))


norm_op = TensorOp("norm", reduce.norm_rows, _norm_rule, shape=reduced_shape)


def _largest(x: Tensor, dim: Dims) -> Tensor:
    """A constant to shift or scale by: the largest entries, or 0 where they are not finite."""
    if 0 in shape_of(x):
        return as_operand(0.0)
    top = amax(constant(x), dim, True)
    return select(abs(top) < math.inf, top, 0.0)


def norm(x: TensorLike, p: float = 2, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """The vector `p`-norm, `sum(abs(x) ** p) ** (1 / p)`. Its gradient at zero is 0.

    Args:
        x: The tensor. The entries of all the reduced dimensions count as one vector.
        p: The order, a plain number: 2 for the Euclidean length, inf or -inf for the largest or
            smallest absolute value, and 0 for the number of entries that are not 0.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.norm([3, -4]), mp.norm([3, -4], 1), mp.norm([3, -4], float("inf"))
    (5.0, 7.0, 4.0)
    """
    p = 2 if p == "fro" else p  # type: ignore[comparison-overlap]
    if type(p) not in (int, float):
        raise TypeError(f"norm: p must be a plain number, not {p!r}")
    if p == 2:
        return _reduce(norm_op, x, dim, keepdim)
    x = abs(identity(x))
    if p in (math.inf, -math.inf):
        return (amax if p > 0 else amin)(x, dim, keepdim)
    if p in (0, 1):
        return sum(x if p else identity(ne(x, 0.0)), dim, keepdim)
    scale = abs(_largest(x if p > 0 else -x, dim))  # so that no power overflows
    scale = select(eq(scale, 0.0), 1.0, scale)
    zero = eq(x, 0.0)  # kept away from the power, whose slope there may be infinite
    powers = select(zero, pow(0.0, p), pow(select(zero, 1.0, x / scale), p))
    total = sum(powers, dim, True)
    empty = eq(total, 0.0) if p > 0 else False
    return sum(scale * select(empty, 0.0, pow(select(empty, 1.0, total), 1 / p)), dim, keepdim)


def centred(x: TensorLike, dim: Dims) -> Tensor:
    """`x` less its mean. A second pass removes what rounding left, as for data far from 0."""
    x = x - mean(constant(x), dim, True)
    return x - mean(x, dim, True)


def _freedom(name: str, x: Tensor, dim: Dims, correction: float, unbiased: "bool | None") -> float:
    if unbiased is not None and correction != 1:
        raise TypeError(f"{name} takes unbiased or correction, not both")
    freedom = _count(name, x, dim) - (correction if unbiased is None else int(unbiased))
    return float(freedom) if freedom > 0 else 0.0


def var(
    x: TensorLike,
    dim: Dims = None,
    unbiased: "bool | None" = None,
    keepdim: bool = False,
    *,
    correction: float = 1,
) -> Tensor:
    """The variance, `sum((x - mean(x)) ** 2) / (n - correction)` for `n` entries.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        unbiased: True means `correction=1`, and False means `correction=0`. None leaves it to
            `correction`.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.
        correction: What is taken off `n`: 1 for an estimate from a sample, or 0 for a whole
            population.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> mp.var([1, 3]), mp.var([1, 3], correction=0)
    (2.0, 1.0)
    """
    x = as_operand(x)
    deviations = centred(x, dim)
    squares = sum(deviations * deviations, dim, keepdim)
    return div(squares, _freedom("var", x, dim, correction, unbiased))


def std(
    x: TensorLike,
    dim: Dims = None,
    unbiased: "bool | None" = None,
    keepdim: bool = False,
    *,
    correction: float = 1,
) -> Tensor:
    """The standard deviation, which is the square root of `var`.

    For `n` entries, it is `sqrt(sum((x - mean(x)) ** 2) / (n - correction))`. Its gradient on
    constant data is 0.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        unbiased: True means `correction=1`, and False means `correction=0`. None leaves it to
            `correction`.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.
        correction: What is taken off `n`: 1 for an estimate from a sample, or 0 for a whole
            population.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> print(mp.std([[1, 2, 3], [10, 30, 50]], dim=1))
    [ 1 20]
    """
    x = as_operand(x)
    length = norm(centred(x, dim), 2, dim, keepdim)
    return div(length, math.sqrt(_freedom("std", x, dim, correction, unbiased)))


def logsumexp(x: TensorLike, dim: Dims = None, keepdim: bool = False) -> Tensor:
    """A smooth maximum, `log(sum(exp(x)))`, computed without overflow.

    Args:
        x: The tensor.
        dim: The dimension to reduce, a tuple of several, or None for all.
        keepdim: Whether the reduced dimensions stay in the shape, with size 1.

    Returns:
        A tensor in the shape of `x`, less the reduced dimensions.

    >>> import micrograd_pure as mp
    >>> print(mp.logsumexp([[0, 0], [1000, 1000]], dim=1))
    [   0.6931 1000.6931]
    """
    x = as_operand(x)
    top = _largest(x, dim)
    result = log(sum(exp(x - top), dim, True)) + top
    dims = read_dims("logsumexp", dim, shape_of(x))
    return shaped(result, reduced_shape(shape_of(x), dims, keepdim))


mark_builtin(constant, max_op, min_op, argmax_op, argmin_op, prod_op, norm_op)
