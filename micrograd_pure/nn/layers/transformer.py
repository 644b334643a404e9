"""The transformer's encoder."""

from ..._portable.hints import Any, Function, TensorLike
from ...engine.value import Value
from ...ops.operands import as_operand
from .. import functional as F
from ..functional.arguments import one_of
from ..module import Module
from .attention import MultiheadAttention
from .containers import ModuleList
from .dropout import Dropout
from .linear import Linear
from .normalization import LayerNorm


class TransformerEncoderLayer(Module):
    """A transformer block: self-attention, and then a small network at each position.

    Each of the two has a residual connection and a layer norm. Leaving dropout aside, with
    `feed(x) = linear2(activation(linear1(x)))`:

        x = norm1(x + self_attn(x))    # or with norm_first, x + self_attn(norm1(x))
        x = norm2(x + feed(x))         # or with norm_first, x + feed(norm2(x))

    It takes (length, [batch,] d_model), and keeps the shape. It adds no positional encoding. Its
    parameters have PyTorch's names, and `forward` lists its masks.

    Args:
        d_model: The size of the last dimension of the input and of the result.
        nhead: The number of attention heads, which must divide `d_model`.
        dim_feedforward: The width of the network's hidden layer. The default is PyTorch's, and is
            slow in pure Python.
        dropout: The probability of dropout in training. It acts on the attention weights, on the
            hidden layer, and on each of the two results before it is added to `x`.
        activation: "relu", "gelu" or a function of one tensor, for the hidden layer.
        layer_norm_eps: The `eps` of the two layer norms.
        batch_first: Whether the input and the result have the batch before the length.
        norm_first: Whether each norm comes before its part, and not after the sum.
        bias: Whether the linear maps and the norms have biases.

    Attributes:
        self_attn: The `MultiheadAttention`.
        linear1: A `Linear(d_model, dim_feedforward)`.
        linear2: A `Linear(dim_feedforward, d_model)`.
        norm1: The `LayerNorm` of the attention.
        norm2: The `LayerNorm` of the network.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> layer = nn.TransformerEncoderLayer(8, nhead=2, dim_feedforward=16, batch_first=True)
    >>> layer(mp.randn(2, 5, 8)).shape
    (2, 5, 8)
    """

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
            is_relu = one_of("activation", activation, ("relu", "gelu")) == "relu"
            activation = F.relu if is_relu else F.gelu
        self.activation: Any = activation

    def forward(
        self,
        src: TensorLike,
        src_mask: "TensorLike | None" = None,
        src_key_padding_mask: "TensorLike | None" = None,
        is_causal: bool = False,
    ) -> Value:
        """Encode a sequence, when the layer is called.

        A mask of bools says what may *not* be seen, and a mask of floats is added to the scores.

        Args:
            src: A tensor of shape (length, [batch,] d_model); or with `batch_first`,
                ([batch,] length, d_model). The result has the same shape.
            src_mask: The positions that each position may not see, in shape (length, length); or
                for each head, (batch * nhead, length, length).
            src_key_padding_mask: The positions that none may see, in shape ([batch,] length).
            is_causal: Whether position `i` sees only those up to `i`. It needs no `src_mask`.

        >>> import micrograd_pure as mp
        >>> from micrograd_pure import nn
        >>> layer, x = nn.TransformerEncoderLayer(4, 2, 8).eval(), mp.randn(3, 4)
        >>> padded = layer(x, src_key_padding_mask=[False, False, True])
        >>> mp.allclose(padded[:2], layer(x[:2]))
        True
        """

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
    """A stack of copies of one encoder layer, each of which encodes the result of the one before.

    As in PyTorch, the copies all start with the weights of `encoder_layer`, and then learn
    separately.

    Args:
        encoder_layer: The layer to copy, such as a `TransformerEncoderLayer`. It is not itself part
            of the stack.
        num_layers: The number of copies.
        norm: A Module that is applied to the last result, such as a `LayerNorm`; or None for none.
        enable_nested_tensor: It is accepted as in PyTorch, and ignored.

    Attributes:
        layers: The copies, as a `ModuleList`.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> layer = nn.TransformerEncoderLayer(8, nhead=2, dim_feedforward=16)
    >>> encoder = nn.TransformerEncoder(layer, num_layers=3)
    >>> encoder(mp.randn(5, 8)).shape, len(encoder.layers)
    ((5, 8), 3)
    """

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
        """Encode a sequence with each layer in turn, when the stack is called.

        Args:
            src: A tensor in the shape that the layers take, which the result keeps.
            mask: The `src_mask` of every layer: the positions that each position may not see.
            src_key_padding_mask: The positions that none may see, in shape ([batch,] length).
            is_causal: Whether position `i` sees only those up to `i`. It needs no `mask`, and None
                means False.

        >>> import micrograd_pure as mp
        >>> from micrograd_pure import nn
        >>> encoder = nn.TransformerEncoder(nn.TransformerEncoderLayer(4, 2, 8), 2).eval()
        >>> x = mp.randn(3, 4)
        >>> mp.allclose(encoder(x, is_causal=True)[:2], encoder(x[:2], is_causal=True))
        True
        """
        for layer in self.layers:
            src = layer(src, mask, src_key_padding_mask, bool(is_causal))
        return src if self.norm is None else self.norm(src)  # type: ignore[return-value]
