"""The linear map."""

from ..._portable.hints import Tensor, TensorLike
from ..._portable.loading import load_part
from ...kernels.shapes import ShapeError
from ...ops.linalg import matmul_t, on_all_rows
from ...ops.operands import as_operand, shape_of
from .arguments import of_shape


def to_multiply_by(weight: TensorLike) -> Tensor:
    """The weight itself, or the packed copy that `nn.quantize` has made of it."""
    packed = getattr(weight, "_packed", None)
    if packed is not None and getattr(weight, "requires_grad", False):  # only on MicroPython
        load_part("engine.packing").refuse_training()
    return as_operand(weight if packed is None else packed)


def linear(input: TensorLike, weight: TensorLike, bias: "TensorLike | None" = None) -> Tensor:
    """A linear map of the last dimension: `input @ weight.T + bias`.

    Args:
        input: A tensor of shape (..., in_features).
        weight: A matrix of shape (out_features, in_features).
        bias: A vector of shape (out_features,), or None for none.

    Returns:
        A tensor of shape (..., out_features).

    >>> from micrograd_pure.nn import functional as F
    >>> F.linear([1, 2], [[1, 0], [3, 4]], [100, 200])
    Array([101.0, 211.0])
    """
    x, weight = as_operand(input), to_multiply_by(weight)
    shape, matrix = shape_of(x), shape_of(weight)
    if len(matrix) != 2 or shape[-1:] != matrix[1:]:
        raise ShapeError(
            f"linear: an input of shape {shape} does not fit a weight of shape {matrix}"
        )
    y = on_all_rows(matmul_t, x, weight)
    return y if bias is None else y + of_shape("linear: the bias", bias, matrix[:1])
