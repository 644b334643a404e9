"""Functions of the directions of vectors."""

from ..._portable.hints import Dims, Tensor, TensorLike
from ...kernels.shapes import broadcast_shapes, read_dim, read_dims
from ...ops.arithmetic import div
from ...ops.bounds import clamp
from ...ops.measures import norm
from ...ops.operands import as_operand, shape_of
from ...ops.reductions import sum
from ...ops.shaping import stretched


def normalize(input: TensorLike, p: float = 2.0, dim: Dims = 1, eps: float = 1e-12) -> Tensor:
    """Scale each vector along `dim` to a length of 1: `x / max(norm(x), eps)`.

    Args:
        input: A tensor whose shape the result keeps.
        p: The order of the norm, such as 2 for the Euclidean length or 1 for the sum of the
            absolute values.
        dim: The dimension, or dimensions, along which the vectors lie. The default suits a batch of
            vectors, so pass 0 for a single one.
        eps: The least that is divided by, so that a vector of zeros stays zero.

    >>> from micrograd_pure.nn import functional as F
    >>> print(F.normalize([[3, 4], [0, 0]]))
    [[0.6 0.8]
     [0.0 0.0]]
    """
    x = as_operand(input)
    return div(x, clamp(norm(x, p, read_dims("normalize", dim, shape_of(x)), True), eps))


def cosine_similarity(x1: TensorLike, x2: TensorLike, dim: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between each pair of vectors along `dim`, from -1 to 1.

        sum(x1 * x2) / (max(norm(x1), eps) * max(norm(x2), eps))

    Args:
        x1: The first vector of each pair.
        x2: The second vector of each pair. The two tensors broadcast together.
        dim: The dimension along which the vectors lie. The default suits a batch of vectors, so
            pass 0 for a single pair.
        eps: The least that a norm counts as, so that a vector of zeros gives 0.

    Returns:
        A tensor in the broadcast shape, less `dim`.

    >>> from micrograd_pure.nn import functional as F
    >>> F.cosine_similarity([[2, 0], [0, 5], [-1, 0]], [[1, 0]])
    Array([1.0, 0.0, -1.0])
    """
    pair = [as_operand(x1), as_operand(x2)]
    shape = broadcast_shapes("cosine_similarity", [shape_of(x) for x in pair])
    dim = read_dim("cosine_similarity", dim, shape)
    a, b = [normalize(stretched(x, shape), 2, dim, eps) for x in pair]
    return sum(a * b, dim)
