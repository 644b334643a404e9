"""The public products, all composed from the two matrix products."""

from .._portable.hints import Sequence, Tensor, TensorLike
from ..kernels.shapes import ShapeError, read_dim, read_ints, size_of
from .linalg import matmul_op, matmul_t, on_all_rows
from .operands import as_operand, shape_of
from .shaping import permute_op, reshape_op, shaped


def bmm(a: TensorLike, b: TensorLike) -> Tensor:
    """The product of each pair of matrices in two batches. Unlike `matmul`, it never broadcasts.

    For `a` of shape (batch, n, m) and `b` of shape (batch, m, p), it has shape (batch, n, p). Any
    other shapes raise `ShapeError`.

    >>> import micrograd_pure as mp
    >>> mp.bmm(mp.ones(10, 2, 3), mp.ones(10, 3, 4)).shape
    (10, 2, 4)
    """
    a, b = as_operand(a), as_operand(b)
    left, right = shape_of(a), shape_of(b)
    if len(left) != 3 or len(right) != 3 or (left[0], left[2]) != right[:2]:
        raise ShapeError(
            f"bmm needs shapes (batch, n, m) and (batch, m, p), not {left} and {right}"
        )
    return matmul_op(a, b)


def tensordot(a: TensorLike, b: TensorLike, dims: "int | Sequence[Sequence[int]]" = 2) -> Tensor:
    """Sum the products of two tensors over some of the dimensions of each.

    Args:
        a: The first tensor.
        b: The second tensor.
        dims: A count n, which pairs the last n dimensions of `a` with the first n of `b`; or two
            lists, of the dimensions of each to pair. Paired sizes that differ raise `ShapeError`.

    Returns:
        A tensor with the other dimensions of `a`, followed by the other dimensions of `b`.

    >>> import micrograd_pure as mp
    >>> mp.tensordot([[1, 2], [3, 4]], [[1, 0], [0, 1]])
    5.0
    >>> mp.tensordot(mp.ones(2, 3, 4), mp.ones(5, 3), dims=([1], [1])).shape
    (2, 4, 5)
    """
    a, b = as_operand(a), as_operand(b)
    named = [list(range(-dims, 0)), list(range(dims))] if isinstance(dims, int) else dims
    if len(named) != 2 or (isinstance(dims, int) and dims < 0):
        raise ValueError(f"tensordot: dims must be a count or a pair of lists, not {dims}")
    matrices, summed, kept = [], [], []
    for x, own in zip((a, b), named):
        shape = shape_of(x)
        inner = [read_dim("tensordot", d, shape) for d in read_ints("dim", [own])]
        outer = [d for d in range(len(shape)) if d not in inner]
        if len(outer + inner) != len(shape):
            raise ShapeError(f"tensordot: dims {dims} do not fit shape {shape}")
        summed.append([shape[d] for d in inner])
        kept.append([shape[d] for d in outer])
        moved = permute_op(x, tuple(outer + inner))
        matrices.append(shaped(moved, (size_of(kept[-1]), size_of(summed[-1]))))
    if summed[0] != summed[1]:
        raise ShapeError(f"tensordot: the sizes to sum over differ: {summed[0]} and {summed[1]}")
    return shaped(matmul_t(*matrices), tuple(kept[0] + kept[1]))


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
