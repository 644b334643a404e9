"""Automatic differentiation and neural networks, on the standard library alone.

>>> import micrograd_pure as mp
>>> x = mp.Value(3.0)
>>> (x * x + 2 * x).backward()
>>> x.grad
8.0
"""

from ._portable.loading import load_part as _load_part
from .engine.mode import detect_anomaly as detect_anomaly
from .engine.mode import no_grad as no_grad
from .engine.value import Value as Value
from .kernels.shapes import ShapeError as ShapeError
from .ops.primitive import Op as Op
from .ops.primitive import TensorOp as TensorOp
from .tensors.array import Array as Array

__version__ = "0.2.0"

# All else is imported on first use, so that a small device pays only for what it runs.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import backprop as backprop
    from . import nn as nn
    from . import optim as optim
    from .compiler.exporting import export as export
    from .compiler.jit import jit as jit
    from .drawing import draw_dot as draw_dot
    from .drawing import trace as trace
    from .functions import *  # noqa: F403
    from .storage.safetensors import load as load
    from .storage.safetensors import save as save
    from .vendoring.selftest import selftest as selftest
else:
    _CORE = ["Array", "Op", "ShapeError", "TensorOp", "Value", "detect_anomaly", "no_grad"]
    _MODULES = ["backprop", "nn", "optim"]
    _HOMES = {
        "draw_dot": "drawing",
        "export": "compiler.exporting",
        "jit": "compiler.jit",
        "load": "storage.safetensors",
        "save": "storage.safetensors",
        "selftest": "vendoring.selftest",
        "trace": "drawing",
    }

    def __dir__() -> "list[str]":
        return _CORE + _MODULES + list(_HOMES) + _load_part("functions").__all__

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        if name in _MODULES:
            return _load_part(name)
        if name not in _HOMES and (name.startswith("_") or name not in __dir__()):
            raise AttributeError(f"micrograd_pure has no attribute {name!r}")
        found = getattr(_load_part(_HOMES.get(name, "functions")), name)
        setattr(_load_part(""), name, found)
        return found
