"""PyTorch's copies and conversions. Rows never change, so none of them copies anything.

This module defines its own `float`.
"""

import builtins

from .._portable.hints import Tensor, TensorLike
from .arithmetic import identity
from .kinds import kind_of
from .operands import as_operand
from .reductions import constant


def clone(x: TensorLike) -> Tensor:
    """The same entries as a new tensor, through which gradients flow back to `x`.

    The clone keeps its entries when `x.data` is later assigned.

    >>> import micrograd_pure as mp
    >>> x = mp.Value([1.0, 2.0])
    >>> before = x.clone()
    >>> x.data = 0.0
    >>> before
    Value(data=[1.0, 2.0])
    """
    x = as_operand(x)
    return identity(x) if kind_of(x) is builtins.float else constant(x)


def contiguous(x: TensorLike) -> Tensor:
    """The tensor `x` itself, since there is only one layout. It lets code for PyTorch run.

    >>> import micrograd_pure as mp
    >>> x = mp.zeros(4, 5).T
    >>> x.contiguous() is x
    True
    """
    return x  # type: ignore[return-value]


def float(x: TensorLike) -> Tensor:
    """The entries of the tensor `x` as floats. If they are floats already, it gives `x` itself.

    >>> import micrograd_pure as mp
    >>> (mp.arange(3) > 0).float()
    Array([0.0, 1.0, 1.0])
    """
    return x if kind_of(x) is builtins.float else identity(x)  # type: ignore[return-value]
