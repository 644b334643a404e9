"""Functions of the directions of vectors."""

from ..._portable.hints import Dims, Tensor, TensorLike
from ...kernels.shapes import broadcast_shapes
from ...ops.arithmetic import div
from ...ops.logic import clamp
from ...ops.operands import as_operand, shape_of
from ...ops.reductions import norm, sum
from ...ops.shaping import stretched


def normalize(input: TensorLike, p: float = 2.0, dim: Dims = 1, eps: float = 1e-12) -> Tensor:
    """`x / max(norm(x), eps)`: scale each vector along `dim` to a length of 1."""
    x = as_operand(input)
    return div(x, clamp(norm(x, p, dim, True), eps))


def cosine_similarity(x1: TensorLike, x2: TensorLike, dim: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between each pair of vectors along `dim`."""
    pair = [as_operand(x1), as_operand(x2)]
    shape = broadcast_shapes("cosine_similarity", [shape_of(x) for x in pair])
    a, b = [normalize(stretched(x, shape), 2, dim, eps) for x in pair]
    return sum(a * b, dim)
