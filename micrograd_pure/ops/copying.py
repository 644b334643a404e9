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
    """The same entries as a new tensor, through which gradients flow back to `x`."""
    x = as_operand(x)
    return identity(x) if kind_of(x) is builtins.float else constant(x)


def contiguous(x: TensorLike) -> Tensor:
    """The tensor itself. Nested lists have only one layout."""
    return x  # type: ignore[return-value]


def float(x: TensorLike) -> Tensor:
    """A mask or ints as floats. A tensor of floats stays as it is."""
    return x if kind_of(x) is builtins.float else identity(x)  # type: ignore[return-value]
