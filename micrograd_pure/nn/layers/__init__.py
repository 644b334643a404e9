"""Layers on tensors. Each holds its state under PyTorch's names, and calls `functional`."""

from .activations import GELU, LeakyReLU, ReLU, Sigmoid, SiLU, Softmax, Softplus, Tanh
from .attention import MultiheadAttention
from .basic import Dropout, Embedding, Flatten, Linear
from .normalization import BatchNorm1d, BatchNorm2d, LayerNorm, RMSNorm
from .recurrent import GRU, LSTM, RNN
from .sequential import Sequential
from .windows import AvgPool2d, Conv1d, Conv2d, MaxPool2d

# fmt: off
__all__ = [
    "GELU", "LeakyReLU", "ReLU", "SiLU", "Sigmoid", "Softmax", "Softplus", "Tanh",
    "MultiheadAttention", "Dropout", "Embedding", "Flatten", "Linear", "Sequential",
    "BatchNorm1d", "BatchNorm2d", "LayerNorm", "RMSNorm", "GRU", "LSTM", "RNN",
    "AvgPool2d", "Conv1d", "Conv2d", "MaxPool2d",
]
# fmt: on
