"""Random tensors. While a function is traced, its draws become inputs of the generated code."""

from .._portable.hints import Function, Known, Shape, Sizes, Tensor
from ..kernels.draws import normal_rows, uniform_rows
from ..kernels.shapes import read_shape
from ..ops.operands import wrap
from .mode import mode


def draw(kernel: Function, shape: Shape) -> Tensor:
    tracer = mode.get().tracer
    return tracer.draw(kernel, shape) if tracer else wrap(kernel(shape), shape)


def rand(*shape: Sizes) -> Known:
    """Uniform draws from [0, 1). Like all randomness here, `random.seed` repeats them."""
    return draw(uniform_rows, read_shape("rand", shape))


def randn(*shape: Sizes) -> Known:
    """Draws from the standard normal distribution."""
    return draw(normal_rows, read_shape("randn", shape))
