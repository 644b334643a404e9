"""Neural networks: `Module`, the scalar `Neuron`, `Layer` and `MLP`, and PyTorch's layers."""

from .._portable.loading import load_part as _load_part
from .module import Module
from .scalar import MLP, Layer, Neuron

# fmt: off
__all__ = [
    "MLP", "Layer", "Module", "Neuron", "functional",
    "Dropout", "Embedding", "Flatten", "Linear", "Sequential",
    "AvgPool2d", "Conv1d", "Conv2d", "MaxPool2d",
    "BatchNorm1d", "BatchNorm2d", "LayerNorm", "RMSNorm",
    "GRU", "LSTM", "RNN", "MultiheadAttention",
    "GELU", "LeakyReLU", "ReLU", "SiLU", "Sigmoid", "Softmax", "Softplus", "Tanh",
]
# fmt: on

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import functional
    from .layers import (
        GELU,
        GRU,
        LSTM,
        RNN,
        AvgPool2d,
        BatchNorm1d,
        BatchNorm2d,
        Conv1d,
        Conv2d,
        Dropout,
        Embedding,
        Flatten,
        LayerNorm,
        LeakyReLU,
        Linear,
        MaxPool2d,
        MultiheadAttention,
        ReLU,
        RMSNorm,
        Sequential,
        Sigmoid,
        SiLU,
        Softmax,
        Softplus,
        Tanh,
    )
else:

    def __getattr__(name: str) -> object:
        """The tensor layers are imported on first use."""
        if name not in __all__:
            raise AttributeError(f"nn has no attribute {name!r}")
        if name == "functional":
            return _load_part("nn.functional")
        return getattr(_load_part("nn.layers"), name)

    def __dir__() -> "list[str]":
        return __all__
