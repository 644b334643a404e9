"""`quantize`."""

from .._portable.hints import Item, Tensor
from ..engine.mode import note_effect
from ..engine.packing import pack
from ..kernels.packed import LANES
from ..kernels.quantized import Quantized
from ..ops.operands import rows_of, wrap
from .functional.arguments import one_of
from .members import module_behind

LEAST_OUTPUTS, LEAST_INPUTS = 32, 16  # a smaller matrix would lose time
MOST_INPUTS = 1 << 24  # past this, rounding would use up a lane
_BLOCK = 2048  # rows: their integers stay in the processor's cache


def quantize(model: Item, precision: str = "half") -> Item:
    """Trade a little accuracy for speed: freeze the weights of the linear maps, and pack them.

    It changes each `Linear` and `MultiheadAttention` in `model`, in place, and returns `model`.
    Their products then go through long integers. For an input `x` of `n` entries and a row `w` of
    weights, an output is off by at most `sqrt(n) * norm(x) * norm(w)` times `2 ** -15` for "half",
    or `2 ** -30` for "single". A row with an inf or a nan, or with a length outside 1e-15 to 1e15,
    is multiplied in floats. A matrix with under 32 outputs or 16 inputs is left alone. PyPy, whose
    floats are fast already, gains nothing.

    Each weight keeps its exact `.data`, which is what is saved, and what an embedding that shares
    it looks up. New data is packed again. Gradients flow through to the inputs, so other layers
    and the biases still train. Setting `requires_grad` on a packed weight raises `RuntimeError`.

    Args:
        model: A Module.
        precision: "half", which is about as exact as float16; or "single", which is at least as
            exact as float32, and about half as fast.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> layer, x = nn.Linear(64, 64), mp.rand(64)
    >>> exact = layer(x)
    >>> layer = nn.quantize(layer)
    >>> 0 < (layer(x) - exact).abs().max().item() < 0.001, layer.weight.requires_grad
    (True, False)
    """
    one_of("quantize: precision", precision, sorted(LANES))
    if module_behind(model) is None:
        raise TypeError(f"quantize needs a Module, not a {type(model).__name__}")
    note_effect("quantize")
    modules = module_behind(model).modules()
    maps = {getattr(m, name): count for m in modules for name, count in m._linear_maps}
    for weight, count in maps.items():
        outputs, inputs = len(weight) // count, weight.shape[-1]
        if outputs >= LEAST_OUTPUTS and LEAST_INPUTS <= inputs <= MOST_INPUTS:
            pack(weight, _Packing(precision, outputs if count > 1 else _BLOCK), weight.data)
    return model


class _Packing:
    def __init__(self, precision: str, height: int) -> None:
        self.precision, self.height = precision, height

    def __call__(self, data: Tensor) -> Tensor:
        return wrap(Quantized(rows_of(data), self.precision, self.height), data.shape)
