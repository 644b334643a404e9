"""Recurrent layers: a cell from `functional`, run along a sequence, in a stack of layers."""

from ..._portable.hints import Any, Sequence, Tensor, TensorLike
from ...engine.value import Value
from ...kernels.shapes import ShapeError
from ...ops.joining import cat, stack
from ...ops.operands import as_operand, shape_of
from ...ops.shaping import transpose
from ...tensors.making import zeros
from .. import functional as F
from ..functional.arguments import fraction, of_shape, one_of
from ..module import Module
from .basic import uniform_weights


class _Recurrent(Module):
    _settings = "input_size hidden_size num_layers batch_first dropout bidirectional"
    _gates = 1
    _states = 1  # the hidden state, and for an LSTM the cell state

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
    ) -> None:
        if hidden_size < 1 or num_layers < 1:
            raise ValueError("hidden_size and num_layers must be at least 1")
        self.input_size, self.hidden_size, self.num_layers = input_size, hidden_size, num_layers
        self.batch_first, self.bidirectional = batch_first, bidirectional
        self.dropout = fraction("dropout", dropout)
        rows = self._gates * hidden_size
        for layer in range(num_layers):
            width = len(self._suffixes(layer)) * hidden_size if layer else input_size
            for suffix in self._suffixes(layer):
                setattr(self, "weight_ih" + suffix, uniform_weights((rows, width), hidden_size))
                setattr(
                    self, "weight_hh" + suffix, uniform_weights((rows, hidden_size), hidden_size)
                )
                for name in ("bias_ih", "bias_hh"):
                    setattr(
                        self, name + suffix, uniform_weights((rows,), hidden_size) if bias else None
                    )

    def _suffixes(self, layer: int) -> "list[str]":
        return [f"_l{layer}", f"_l{layer}_reverse"] if self.bidirectional else [f"_l{layer}"]

    def _step(
        self, from_input: Tensor, from_hidden: Tensor, state: "Sequence[Tensor]"
    ) -> "Sequence[Tensor]":
        raise NotImplementedError

    def forward(self, input: TensorLike, hx: Any = None) -> "tuple[Value, Any]":
        """The last layer's output at each time, and each layer's final state.

        `input` has shape (length, [batch,] input_size), and `hx` is the state to start from.
        """
        x = as_operand(input)
        shape = shape_of(x)
        turned = self.batch_first and len(shape) == 3
        if len(shape) not in (2, 3) or shape[-1] != self.input_size or not shape[int(turned)]:
            raise ShapeError(f"{self} cannot take an input of shape {shape}")
        x = transpose(x, 0, 1) if turned else x
        starts = self._starting_states(hx, x.shape[1:-1])
        finals: "list[Sequence[Tensor]]" = []
        for layer in range(self.num_layers):
            x = F.dropout(x, self.dropout, self.training) if layer else x
            outputs = []
            for suffix in self._suffixes(layer):
                output, state = self._run(x, [start[len(finals)] for start in starts], suffix)
                outputs.append(output)
                finals.append(state)
            x = cat(outputs, -1) if self.bidirectional else outputs[0]
        states = tuple([stack(parts) for parts in zip(*finals)])
        return transpose(x, 0, 1) if turned else x, states if self._states > 1 else states[0]  # type: ignore[return-value]

    def _starting_states(self, hx: Any, batch: "tuple[int, ...]") -> "list[Tensor]":
        shape = (self.num_layers * len(self._suffixes(0)),) + batch + (self.hidden_size,)
        if hx is None:
            return [zeros(shape)] * self._states
        if self._states > 1 and not (isinstance(hx, (tuple, list)) and len(hx) == 2):
            raise TypeError("an LSTM starts from a pair: (hidden state, cell state)")
        return [
            of_shape("the starting state", s, shape) for s in (hx if self._states > 1 else [hx])
        ]

    def _run(
        self, x: Tensor, state: "Sequence[Tensor]", suffix: str
    ) -> "tuple[Tensor, Sequence[Tensor]]":
        """One layer, in one direction."""
        names = ("weight_ih", "bias_ih", "weight_hh", "bias_hh")
        weight_ih, bias_ih, weight_hh, bias_hh = [getattr(self, name + suffix) for name in names]
        direction = -1 if suffix.endswith("reverse") else 1
        outputs = []
        for from_input in list(F.linear(x, weight_ih, bias_ih))[::direction]:
            state = self._step(from_input, F.linear(state[0], weight_hh, bias_hh), state)
            outputs.append(state[0])
        return stack(outputs[::direction]), state


class RNN(_Recurrent):
    """Elman's network: `h = tanh(W_ih x + b_ih + W_hh h + b_hh)`. A call gives `(output, h)`."""

    _settings = _Recurrent._settings + " nonlinearity"

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        nonlinearity: str = "tanh",
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
    ) -> None:
        self.nonlinearity = one_of("nonlinearity", nonlinearity, ("tanh", "relu"))
        super().__init__(
            input_size, hidden_size, num_layers, bias, batch_first, dropout, bidirectional
        )

    def _step(
        self, from_input: Tensor, from_hidden: Tensor, state: "Sequence[Tensor]"
    ) -> "Sequence[Tensor]":
        return [F.rnn_cell(from_input, from_hidden, self.nonlinearity)]


class GRU(_Recurrent):
    """A gated recurrent unit. A call gives `(output, h)`."""

    _gates = 3

    def _step(
        self, from_input: Tensor, from_hidden: Tensor, state: "Sequence[Tensor]"
    ) -> "Sequence[Tensor]":
        return [F.gru_cell(from_input, from_hidden, state[0])]


class LSTM(_Recurrent):
    """Long short-term memory. A call gives `(output, (h, c))`.

    >>> import micrograd_pure as mp
    >>> output, (h, c) = mp.nn.LSTM(input_size=3, hidden_size=5)(mp.randn(7, 2, 3))
    >>> output.shape, h.shape
    ((7, 2, 5), (1, 2, 5))
    """

    _gates, _states = 4, 2

    def _step(
        self, from_input: Tensor, from_hidden: Tensor, state: "Sequence[Tensor]"
    ) -> "Sequence[Tensor]":
        return F.lstm_cell(from_input, from_hidden, state[1])
