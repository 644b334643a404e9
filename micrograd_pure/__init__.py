"""Automatic differentiation and neural networks, on the standard library alone.

>>> import micrograd_pure as mp
>>> x = mp.Value(3.0)
>>> (x * x + 2 * x).backward()
>>> x.grad
8.0
"""

from ._portable.lazy import hand_out as _hand_out
from .engine import Value as Value
from .kernels.shapes import ShapeError
from .ops import FUNCTIONS as _FUNCTIONS
from .ops import METHODS as _METHODS

__version__ = "0.2.0"
ShapeError.__module__ = __name__  # so that a traceback names it as users do

#: Where each public name lives. `__init__.pyi` gives their types.
_HOMES = {
    "engine": "Value",
    "tensors.array": "Array",
    "tensors.base": "Tensor",
    "kernels.shapes": "ShapeError",
    "ops.elementwise": "Op",
    "ops.tensorwise": "TensorOp",
    "making.given": "array tensor",
    "making.filled": "arange eye full full_like linspace one_hot ones ones_like zeros "
    "empty zeros_like",
    "making.drawn": "manual_seed rand rand_like randn randn_like",
    "making.sampled": "multinomial randint randperm",
    "engine.mode": "detect_anomaly no_grad",
    "engine.transforms": "grad hessian jacobian jvp value_and_grad vjp",
    "engine.steps": "backward_steps",
    "engine.gradcheck": "gradcheck",
    "compiler.jit": "jit",
    "compiler.exporting": "export",
    "drawing": "draw_dot trace",
    "storage": "load load_metadata save",
    "vendoring.selftest": "selftest",
    "training": "batches progress",
    "backprop": "",
    "linalg": "",
    "special": "",
    "nn": "",
    "optim": "",
    "plot": "",
}

__getattr__, __dir__ = _hand_out("", _HOMES, _METHODS, _FUNCTIONS)
