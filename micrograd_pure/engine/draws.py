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
    """An Array of uniform draws from [0, 1). Like all randomness here, `random.seed` repeats them.

    Args:
        *shape: The size of each dimension, one by one or as a tuple.

    >>> import random
    >>> import micrograd_pure as mp
    >>> random.seed(0)
    >>> print(mp.rand(2, 3))
    [[0.8444 0.7580 0.4206]
     [0.2589 0.5113 0.4049]]
    """
    return draw(uniform_rows, read_shape("rand", shape))


def randn(*shape: Sizes) -> Known:
    """An Array of draws from the standard normal distribution, of mean 0 and variance 1.

    Args:
        *shape: The size of each dimension, one by one or as a tuple.

    >>> import random
    >>> import micrograd_pure as mp
    >>> random.seed(0)
    >>> print(mp.randn(2, 3))
    [[ 0.9417 -1.3966 -0.6797]
     [ 0.3705 -1.0163 -0.0721]]
    """
    return draw(normal_rows, read_shape("randn", shape))
