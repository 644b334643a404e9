"""What the layers compute, and the losses, as functions that hold no state. Import it as `F`."""

from ..._portable.lazy import hand_out as _hand_out

_HOMES = {
    "ops.activations": "sigmoid tanh",
    "making.filled": "one_hot",
    "nn.functional.linear_map": "linear",
    "nn.functional.lookup": "embedding",
    "nn.functional.dropping": "dropout dropout2d",
    "nn.functional.padding": "pad",
    "nn.functional.activations": "elu gelu leaky_relu log_softmax logsigmoid relu silu softmax "
    "softplus",
    "nn.functional.convolution": "conv1d conv2d conv_transpose2d",
    "nn.functional.pooling": "adaptive_avg_pool1d adaptive_avg_pool2d avg_pool1d avg_pool2d "
    "max_pool1d max_pool2d",
    "nn.functional.resizing": "interpolate",
    "nn.functional.normalization": "batch_norm group_norm layer_norm rms_norm",
    "nn.functional.similarity": "cosine_similarity normalize",
    "nn.functional.attention": "multi_head_attention scaled_dot_product_attention",
    "nn.functional.recurrent": "gru_cell lstm_cell rnn_cell",
    "nn.functional.regression": "huber_loss l1_loss mse_loss smooth_l1_loss",
    "nn.functional.probabilities": "binary_cross_entropy binary_cross_entropy_with_logits kl_div",
    "nn.functional.classification": "cross_entropy nll_loss",
}
__getattr__, __dir__ = _hand_out("nn.functional", _HOMES)
