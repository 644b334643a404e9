"""What the layers compute, and the losses, as functions that hold no state. Import it as `F`."""

from ...ops.elementary import relu, sigmoid, tanh
from ...tensors.making import one_hot
from .activations import gelu, leaky_relu, log_softmax, logsigmoid, silu, softmax, softplus
from .attention import multi_head_attention, scaled_dot_product_attention
from .basic import dropout, embedding, linear
from .losses import (
    binary_cross_entropy,
    binary_cross_entropy_with_logits,
    cross_entropy,
    huber_loss,
    l1_loss,
    mse_loss,
    nll_loss,
)
from .normalization import batch_norm, layer_norm, rms_norm
from .padding import pad
from .recurrent import gru_cell, lstm_cell, rnn_cell
from .windows import avg_pool2d, conv1d, conv2d, max_pool2d

# fmt: off
__all__ = [
    "dropout", "embedding", "linear", "one_hot", "pad",
    "gelu", "leaky_relu", "log_softmax", "logsigmoid", "relu", "sigmoid", "silu", "softmax",
    "softplus", "tanh",
    "avg_pool2d", "conv1d", "conv2d", "max_pool2d",
    "batch_norm", "layer_norm", "rms_norm",
    "multi_head_attention", "scaled_dot_product_attention", "gru_cell", "lstm_cell", "rnn_cell",
    "binary_cross_entropy", "binary_cross_entropy_with_logits", "cross_entropy", "huber_loss",
    "l1_loss", "mse_loss", "nll_loss",
]
# fmt: on
