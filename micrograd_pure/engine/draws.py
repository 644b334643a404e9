"""Random tensors. While a function is traced, its draws become inputs of the generated code."""

from .._portable.hints import Function, Shape, Tensor
from ..ops.operands import wrap
from .mode import mode


def draw(kernel: Function, shape: Shape) -> Tensor:
    tracer = mode.get().tracer
    return tracer.draw(kernel, shape) if tracer else wrap(kernel(shape), shape)
