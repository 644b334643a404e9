"""Neural networks: `Module`, the scalar `Neuron`, `Layer` and `MLP`, and PyTorch's layers."""

from .._portable.lazy import hand_out as _hand_out

_HOMES = {
    "nn.module": "Module Parameter",
    "nn.scalar": "Layer MLP Neuron",
    "nn.summaries": "summary",
    "nn.quantizing": "quantize",
    "nn.functional": "",
    "nn.init": "",
    "nn.utils": "",
    "nn.layers.linear": "Linear",
    "nn.layers.embedding": "Embedding",
    "nn.layers.dropout": "Dropout Dropout2d",
    "nn.layers.reshaping": "Flatten Identity Unflatten",
    "nn.layers.sequential": "Sequential",
    "nn.layers.containers": "ModuleDict ModuleList",
    "nn.layers.activations": "ReLU Sigmoid Tanh",
    "nn.layers.composed": "ELU GELU LeakyReLU LogSoftmax SiLU Softmax Softplus",
    "nn.layers.convolution": "Conv1d Conv2d ConvTranspose2d",
    "nn.layers.pooling": "AdaptiveAvgPool1d AdaptiveAvgPool2d AvgPool1d AvgPool2d MaxPool1d "
    "MaxPool2d Upsample",
    "nn.layers.normalization": "BatchNorm1d BatchNorm2d GroupNorm LayerNorm RMSNorm",
    "nn.layers.recurrent": "GRU LSTM RNN",
    "nn.layers.attention": "MultiheadAttention",
    "nn.layers.transformer": "TransformerEncoder TransformerEncoderLayer",
    "nn.layers.losses": "BCELoss BCEWithLogitsLoss CrossEntropyLoss HuberLoss KLDivLoss L1Loss "
    "MSELoss NLLLoss SmoothL1Loss",
}
__getattr__, __dir__ = _hand_out("nn", _HOMES)
