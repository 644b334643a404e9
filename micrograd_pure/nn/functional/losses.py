"""What the losses share. Each takes a `reduction`, and a target that never broadcasts."""

from ..._portable.hints import Tensor, TensorLike
from ...kernels.shapes import ShapeError
from ...ops import reductions
from ...ops.arithmetic import div
from ...ops.operands import as_operand, shape_of
from .arguments import one_of


def reduced(losses: Tensor, reduction: str, total_weight: "TensorLike | None" = None) -> Tensor:
    if one_of("reduction", reduction, ("mean", "sum", "none")) != "mean":
        return losses if reduction == "none" else reductions.sum(losses)
    if total_weight is None:
        return reductions.mean(losses)
    return div(reductions.sum(losses), total_weight)


def of_one_shape(name: str, input: TensorLike, target: TensorLike) -> "tuple[Tensor, Tensor]":
    x, y = as_operand(input), as_operand(target)
    if shape_of(x) != shape_of(y):
        raise ShapeError(f"{name}: the input has shape {shape_of(x)}, the target {shape_of(y)}")
    return x, y
