"""Tensors drawn from the uniform and the normal distribution."""

import math
import random

from .._portable.hints import Callable, Known, Shape, Sizes, Tensor, TensorLike
from ..engine.draws import draw
from ..engine.mode import mode
from ..kernels.draws import normal_rows, uniform_rows
from ..kernels.layout import filled
from ..kernels.shapes import read_shape, whole_number
from ..ops.operands import as_operand, shape_of, wrap
from .given import made


def manual_seed(seed: int) -> None:
    """Make all later draws repeatable, from the whole number `seed`.

    It calls `random.seed(seed)`, so it also restarts Python's own `random`. The draws differ from
    those that PyTorch makes from the same seed.

    >>> import micrograd_pure as mp
    >>> mp.manual_seed(0)
    >>> print(mp.rand(3))
    [0.8444 0.7580 0.4206]
    """
    random.seed(whole_number("manual_seed: the seed", seed))


def rand(*shape: Sizes, requires_grad: bool = False) -> Known:
    """An Array of uniform draws from [0, 1). Like all randomness here, `random.seed` repeats them.

    Args:
        *shape: The size of each dimension, one by one or as a tuple.
        requires_grad: Whether to make a Value, which can be trained, in place of an Array.

    >>> import random
    >>> import micrograd_pure as mp
    >>> random.seed(0)
    >>> print(mp.rand(2, 3))
    [[0.8444 0.7580 0.4206]
     [0.2589 0.5113 0.4049]]
    """
    return made(draw(uniform_rows, read_shape("rand", shape)), requires_grad)


def randn(*shape: Sizes, requires_grad: bool = False) -> Known:
    """An Array of draws from the standard normal distribution, of mean 0 and variance 1.

    Args:
        *shape: The size of each dimension, one by one or as a tuple.
        requires_grad: Whether to make a Value, which can be trained, in place of an Array.

    >>> import random
    >>> import micrograd_pure as mp
    >>> random.seed(0)
    >>> print(mp.randn(2, 3))
    [[ 0.9417 -1.3966 -0.6797]
     [ 0.3705 -1.0163 -0.0721]]
    """
    return made(draw(normal_rows, read_shape("randn", shape)), requires_grad)


def first_weights(shape: Shape, drawing: "Callable[[], Tensor]") -> Tensor:
    """What `drawing` gives. Inside `skip_init` it is not called, and the weights are nan."""
    return drawing() if mode.get().drawing_weights else wrap(filled(shape, math.nan), shape)


def rand_like(x: TensorLike) -> Known:
    """An Array of uniform draws from [0, 1), in the shape of `x`.

    >>> import micrograd_pure as mp
    >>> mp.manual_seed(0)
    >>> print(mp.rand_like([5, 6, 7]))
    [0.8444 0.7580 0.4206]
    """
    return rand(shape_of(as_operand(x)))


def randn_like(x: TensorLike) -> Known:
    """An Array of draws from the standard normal distribution, in the shape of `x`.

    >>> import micrograd_pure as mp
    >>> mp.manual_seed(0)
    >>> print(mp.randn_like([5, 6, 7]))
    [ 0.9417 -1.3966 -0.6797]
    """
    return randn(shape_of(as_operand(x)))
