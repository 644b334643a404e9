"""The public functions on tensors, gathered for the package to hand out."""

from .engine.gradcheck import gradcheck
from .engine.transforms import grad, hessian, jacobian, jvp, value_and_grad, vjp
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
    erfc,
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
from .ops.ranking import max, min
from .ops.reductions import amax, amin, argmax, argmin, logsumexp, mean, norm, prod, std, sum, var
from .ops.shaping import broadcast_to, flatten, permute, reshape, squeeze, transpose, unsqueeze
from .tensors.making import arange, array, eye, full, linspace, one_hot, ones, rand, randn, zeros
from .training import batches, progress

# fmt: off
__all__ = [
    "arange", "array", "eye", "full", "linspace", "one_hot", "ones", "rand", "randn", "zeros",
    "add", "div", "mul", "neg", "pow", "sub",
    "abs", "acos", "asin", "atan", "atan2", "cos", "cosh", "erf", "erfc", "exp", "expm1", "hypot",
    "log", "log1p", "relu", "sigmoid", "sin", "sinh", "sqrt", "tan", "tanh",
    "clamp", "eq", "masked_fill", "maximum", "minimum", "ne", "where",
    "argmax", "argmin", "logsumexp", "max", "mean", "min", "norm", "prod", "std", "sum", "var",
    "amax", "amin", "cumsum", "log_softmax", "softmax",
    "broadcast_to", "flatten", "permute", "reshape", "squeeze", "transpose", "unsqueeze",
    "cat", "diagonal", "flip", "gather", "put", "split", "stack",
    "dot", "einsum", "matmul", "outer", "solve",
    "grad", "gradcheck", "hessian", "jacobian", "jvp", "value_and_grad", "vjp",
    "batches", "progress",
]
# fmt: on
