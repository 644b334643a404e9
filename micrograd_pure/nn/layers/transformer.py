"""The transformer's encoder."""

from ..._portable.hints import Any, Function, TensorLike
from ...engine.value import Value
from ...ops.operands import as_operand
from .. import functional as F
from ..functional.arguments import one_of
from ..module import Module
from .attention import MultiheadAttention
from .basic import Dropout, Linear
from .containers import ModuleList
from .normalization import LayerNorm


class TransformerEncoderLayer(Module):
    """Self-attention and then a small network, each with a residual connection and a norm."""

    _settings = "norm_first"

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: "str | Function" = "relu",
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
    ) -> None:
        self.self_attn = MultiheadAttention(d_model, nhead, dropout, bias, batch_first=batch_first)
        self.linear1, self.dropout = Linear(d_model, dim_feedforward, bias), Dropout(dropout)
        self.linear2, self.norm_first = Linear(dim_feedforward, d_model, bias), norm_first
        self.norm1, self.norm2 = [LayerNorm(d_model, layer_norm_eps, bias=bias) for _ in range(2)]
        self.dropout1, self.dropout2 = Dropout(dropout), Dropout(dropout)
        if isinstance(activation, str):
            activation = getattr(F, one_of("activation", activation, ("relu", "gelu")))
        self.activation: Any = activation

    def forward(
        self,
        src: TensorLike,
        src_mask: "TensorLike | None" = None,
        src_key_padding_mask: "TensorLike | None" = None,
        is_causal: bool = False,
    ) -> Value:
        """Encode a sequence."""

        def attend(x: TensorLike) -> Value:
            masks = (src_key_padding_mask, False, src_mask)
            return self.dropout1(self.self_attn(x, x, x, *masks, is_causal=is_causal)[0])

        def feed(x: TensorLike) -> Value:
            return self.dropout2(self.linear2(self.dropout(self.activation(self.linear1(x)))))

        x: Any = as_operand(src)
        for block, norm in ((attend, self.norm1), (feed, self.norm2)):
            x = x + block(norm(x)) if self.norm_first else norm(x + block(x))
        return x  # type: ignore[no-any-return]


class TransformerEncoder(Module):
    """A stack of copies of one encoder layer."""

    def __init__(
        self,
        encoder_layer: Module,
        num_layers: int,
        norm: "Module | None" = None,
        enable_nested_tensor: bool = True,
    ) -> None:
        from copy import deepcopy

        self.layers = ModuleList([deepcopy(encoder_layer) for _ in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def forward(
        self,
        src: TensorLike,
        mask: "TensorLike | None" = None,
        src_key_padding_mask: "TensorLike | None" = None,
        is_causal: "bool | None" = None,
    ) -> Value:
        """Encode a sequence with each layer in turn."""
        for layer in self.layers:
            src = layer(src, mask, src_key_padding_mask, bool(is_causal))
        return src if self.norm is None else self.norm(src)  # type: ignore[return-value]
