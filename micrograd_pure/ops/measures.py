"""Reductions that measure size and spread: norms, the variance and `logsumexp`."""

import math

from .._portable.hints import Dims, Shape, Tensor, TensorLike
from ..kernels.reduce import norm_rows, reduced_shape
from ..kernels.shapes import read_dims
from .activations import exp
from .arithmetic import div, identity, log, pow
from .elementary import abs, over_length
from .extremes import amax, amin
from .logic import eq, ne, select
from .operands import as_operand, shape_of
from .primitive import mark_builtin
from .reductions import centred, constant, count_along, reduced_by, sum
from .shaping import shaped, with_dims
from .tensorwise import TensorOp


def _norm_rule(g: Tensor, out: Tensor, x: Tensor, dims: Shape, keepdim: bool) -> Tensor:
    return with_dims(g, x, dims) * over_length(x, with_dims(out, x, dims))


norm_op = TensorOp("norm", norm_rows, _norm_rule, shape=reduced_shape)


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
        return reduced_by(norm_op, x, dim, keepdim)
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


def _freedom(name: str, x: Tensor, dim: Dims, correction: float, unbiased: "bool | None") -> float:
    if unbiased is not None and correction != 1:
        raise TypeError(f"{name} takes unbiased or correction, not both")
    freedom = count_along(name, x, dim) - (correction if unbiased is None else int(unbiased))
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


mark_builtin(norm_op)
