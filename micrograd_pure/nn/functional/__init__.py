"""What the layers compute, and the losses, as functions that hold no state. Import it as `F`."""

from ..._portable.lazy import hand_out as _hand_out

_HOMES = {
    "ops.activations": "relu sigmoid tanh",
    "tensors.making": "one_hot",
    "nn.functional.basic": "dropout embedding linear",
    "nn.functional.padding": "pad",
    "nn.functional.activations": "gelu leaky_relu log_softmax logsigmoid silu softmax softplus",
    "nn.functional.windows": "avg_pool2d conv1d conv2d max_pool2d",
    "nn.functional.normalization": "batch_norm layer_norm rms_norm",
    "nn.functional.attention": "multi_head_attention scaled_dot_product_attention",
    "nn.functional.recurrent": "gru_cell lstm_cell rnn_cell",
    "nn.functional.losses": "binary_cross_entropy binary_cross_entropy_with_logits "
    "cross_entropy huber_loss l1_loss mse_loss nll_loss",
}

__getattr__, __dir__ = _hand_out("nn.functional", _HOMES)
