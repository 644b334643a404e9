"""Automatic differentiation and neural networks, on the standard library alone.

>>> import micrograd_pure as mp
>>> x = mp.Value(3.0)
>>> (x * x + 2 * x).backward()
>>> x.grad
8.0
"""

from ._loading import load_part as _load_part
from .arrays.shapes import ShapeError
from .checking import gradcheck
from .creation import arange, array, eye, full, linspace, one_hot, ones, rand, randn, zeros
from .engine.mode import detect_anomaly, no_grad
from .engine.value import Value
from .ndarray import Array
from .ops.arithmetic import add, div, log, mul, neg, pow, sub
from .ops.contraction import einsum
from .ops.elementary import (
    abs,
    acos,
    asin,
    atan,
    atan2,
    cos,
    cosh,
    erf,
    exp,
    expm1,
    hypot,
    log1p,
    relu,
    sigmoid,
    sin,
    sinh,
    sqrt,
    tan,
    tanh,
)
from .ops.indexing import diagonal, gather, put
from .ops.joining import cat, flip, split, stack
from .ops.lanewise import cumsum, log_softmax, softmax
from .ops.linalg import dot, matmul, outer, solve
from .ops.logic import clamp, eq, masked_fill, maximum, minimum, ne, where
from .ops.primitive import Op, TensorOp
from .ops.reductions import argmax, argmin, logsumexp, max, mean, min, norm, prod, std, sum, var
from .ops.shaping import broadcast_to, flatten, permute, reshape, squeeze, transpose, unsqueeze
from .training import batches, progress
from .transforms import grad, hessian, jacobian, jvp, value_and_grad, vjp

__version__ = "0.1.0"

# fmt: off
__all__ = [
    "Array", "Op", "ShapeError", "TensorOp", "Value",
    "arange", "array", "eye", "full", "linspace", "one_hot", "ones", "rand", "randn", "zeros",
    "add", "div", "mul", "neg", "pow", "sub",
    "abs", "acos", "asin", "atan", "atan2", "cos", "cosh", "erf", "exp", "expm1", "hypot", "log",
    "log1p", "relu", "sigmoid", "sin", "sinh", "sqrt", "tan", "tanh",
    "clamp", "eq", "masked_fill", "maximum", "minimum", "ne", "where",
    "argmax", "argmin", "logsumexp", "max", "mean", "min", "norm", "prod", "std", "sum", "var",
    "cumsum", "log_softmax", "softmax",
    "broadcast_to", "flatten", "permute", "reshape", "squeeze", "transpose", "unsqueeze",
    "cat", "diagonal", "flip", "gather", "put", "split", "stack",
    "dot", "einsum", "matmul", "outer", "solve",
    "grad", "gradcheck", "hessian", "jacobian", "jvp", "value_and_grad", "vjp",
    "detect_anomaly", "no_grad", "batches", "progress",
    "backprop", "nn", "optim", "draw_dot", "trace", "export", "jit", "load", "save", "selftest",
]
# fmt: on

#: The names that are imported on first use, and the module of each.
_HOMES = {
    "draw_dot": "drawing",
    "trace": "drawing",
    "export": "compiler.exporting",
    "jit": "compiler.calling",
    "load": "serialization",
    "save": "serialization",
    "selftest": "diagnostics",
}

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import backprop, nn, optim
    from .compiler.calling import jit
    from .compiler.exporting import export
    from .diagnostics import selftest
    from .drawing import draw_dot, trace
    from .serialization import load, save
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"micrograd_pure has no attribute {name!r}")
        return getattr(_load_part(_HOMES[name]), name) if name in _HOMES else _load_part(name)

    def __dir__() -> "list[str]":
        return __all__ + ["__version__"]
