"""Neural networks: `Module`, the scalar `Neuron`, `Layer` and `MLP`, and PyTorch's layers."""

from .._portable.lazy import hand_out as _hand_out

_HOMES = {
    "nn.module": "Module",
    "nn.scalar": "Layer MLP Neuron",
    "nn.summaries": "summary",
    "nn.functional": "",
    "nn.layers.basic": "Dropout Embedding Flatten Linear",
    "nn.layers.sequential": "Sequential",
    "nn.layers.activations": "GELU LeakyReLU ReLU SiLU Sigmoid Softmax Softplus Tanh",
    "nn.layers.windows": "AvgPool2d Conv1d Conv2d MaxPool2d",
    "nn.layers.normalization": "BatchNorm1d BatchNorm2d LayerNorm RMSNorm",
    "nn.layers.recurrent": "GRU LSTM RNN",
    "nn.layers.attention": "MultiheadAttention",
}

__getattr__, __dir__ = _hand_out("nn", _HOMES)
