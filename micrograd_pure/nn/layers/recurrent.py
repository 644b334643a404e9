"""Recurrent layers: a cell from `functional`, run along a sequence, in a stack of layers."""

from ..._portable.hints import Any, Sequence, Tensor, TensorLike
from ...engine.value import Value
from ...kernels.shapes import ShapeError
from ...making.filled import zeros
from ...ops.joining import cat, stack
from ...ops.operands import as_operand, shape_of
from ...ops.shaping import transpose
from .. import functional as F
from ..functional.arguments import fraction, of_shape, one_of
from ..module import Module
from .linear import uniform_weights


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
        """Run along a sequence, when the layer is called as `layer(input)` or `layer(input, hx)`.

        There are 2 directions if the layer is bidirectional, and otherwise 1.

        Args:
            input: A tensor of shape (length, [batch,] input_size). With `batch_first`, the batch
                comes before the length, here and in the output.
            hx: The state to start from, of shape (directions * num_layers, [batch,] hidden_size),
                or None for zeros. An LSTM takes a pair of these, `(h, c)`.

        Returns:
            The last layer's output at each time, of shape
                (length, [batch,] directions * hidden_size); and each layer's final state, in the
                form of `hx`, so that a later call can go on from it.

        >>> import micrograd_pure as mp
        >>> from micrograd_pure import nn
        >>> gru = nn.GRU(input_size=3, hidden_size=5)
        >>> output, state = gru(mp.ones(7, 3))
        >>> more, state = gru(mp.ones(2, 3), state)
        >>> output.shape, more.shape, state.shape
        ((7, 5), (2, 5), (1, 5))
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
    """Elman's recurrent network, which carries a hidden state `h` along a sequence.

    A call gives `(output, h)`: the hidden state at every time, and the last. For each input `x`:

        h = tanh(weight_ih @ x + bias_ih + weight_hh @ h + bias_hh)

    It maps an input of shape (length, [batch,] input_size) to an output of shape
    (length, [batch,] directions * hidden_size). A state has shape
    (directions * num_layers, [batch,] hidden_size).

    All parameters are drawn evenly from within `1 / sqrt(hidden_size)` of 0. Those of later layers
    end in `_l1`, `_l2` and so on, and those of the backward direction add `_reverse`. A later
    layer's `input_size` is `directions * hidden_size`.

    Args:
        input_size: The number of features in the input at each time.
        hidden_size: The number of features in the hidden state.
        num_layers: The number of layers. Each reads the outputs of the one before.
        nonlinearity: "tanh", or "relu" in its place.
        bias: Whether the linear maps have biases.
        batch_first: Whether the input and the output have the batch before the length. The states
            never do.
        dropout: The probability of dropout between layers, in training.
        bidirectional: Whether each layer also reads the sequence backwards, with weights of its
            own. There are then 2 directions, and otherwise 1.

    Attributes:
        weight_ih_l0: The weights on the input, of shape (hidden_size, input_size).
        weight_hh_l0: The weights on the state, of shape (hidden_size, hidden_size).
        bias_ih_l0: A bias of shape (hidden_size,), or None.
        bias_hh_l0: Another, likewise.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> x = mp.ones(7, 2, 3)  # 7 times, 2 sequences, 3 features
    >>> output, h = nn.RNN(input_size=3, hidden_size=5, num_layers=4)(x)
    >>> output.shape, h.shape
    ((7, 2, 5), (4, 2, 5))
    """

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
    """A gated recurrent unit, whose gates decide how much of the hidden state `h` to replace.

    A call gives `(output, h)`: the hidden state at every time, and the last. For each input `x`:

        r_x, z_x, n_x = the thirds of weight_ih @ x + bias_ih
        r_h, z_h, n_h = the thirds of weight_hh @ h + bias_hh
        r = sigmoid(r_x + r_h)    # the reset gate
        z = sigmoid(z_x + z_h)    # the update gate
        h = (1 - z) * tanh(n_x + r * n_h) + z * h

    It maps an input of shape (length, [batch,] input_size) to an output of shape
    (length, [batch,] directions * hidden_size). A state has shape
    (directions * num_layers, [batch,] hidden_size).

    All parameters are drawn evenly from within `1 / sqrt(hidden_size)` of 0. Those of later layers
    end in `_l1`, `_l2` and so on, and those of the backward direction add `_reverse`. A later
    layer's `input_size` is `directions * hidden_size`.

    Args:
        input_size: The number of features in the input at each time.
        hidden_size: The number of features in the hidden state.
        num_layers: The number of layers. Each reads the outputs of the one before.
        bias: Whether the linear maps have biases.
        batch_first: Whether the input and the output have the batch before the length. The states
            never do.
        dropout: The probability of dropout between layers, in training.
        bidirectional: Whether each layer also reads the sequence backwards, with weights of its
            own. There are then 2 directions, and otherwise 1.

    Attributes:
        weight_ih_l0: The weights on the input, of shape (3 * hidden_size, input_size).
        weight_hh_l0: The weights on the state, of shape (3 * hidden_size, hidden_size).
        bias_ih_l0: A bias of shape (3 * hidden_size,), or None.
        bias_hh_l0: Another, likewise.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> x = mp.ones(7, 2, 3)  # 7 times, 2 sequences, 3 features
    >>> output, h = nn.GRU(input_size=3, hidden_size=5, bidirectional=True)(x)
    >>> output.shape, h.shape
    ((7, 2, 10), (2, 2, 5))
    """

    _gates = 3

    def _step(
        self, from_input: Tensor, from_hidden: Tensor, state: "Sequence[Tensor]"
    ) -> "Sequence[Tensor]":
        return [F.gru_cell(from_input, from_hidden, state[0])]


class LSTM(_Recurrent):
    """A long short-term memory, which keeps a gated cell state `c` beside the hidden state `h`.

    A call gives `(output, (h, c))`: the hidden state at every time, and the last of both states.
    For each input `x`, with the input, forget, cell and output gates in that order:

        i, f, g, o = the quarters of weight_ih @ x + bias_ih + weight_hh @ h + bias_hh
        c = sigmoid(f) * c + sigmoid(i) * tanh(g)
        h = sigmoid(o) * tanh(c)

    It maps an input of shape (length, [batch,] input_size) to an output of shape
    (length, [batch,] directions * hidden_size). A state has shape
    (directions * num_layers, [batch,] hidden_size).

    All parameters are drawn evenly from within `1 / sqrt(hidden_size)` of 0. Those of later layers
    end in `_l1`, `_l2` and so on, and those of the backward direction add `_reverse`. A later
    layer's `input_size` is `directions * hidden_size`.

    Args:
        input_size: The number of features in the input at each time.
        hidden_size: The number of features in the hidden state.
        num_layers: The number of layers. Each reads the outputs of the one before.
        bias: Whether the linear maps have biases.
        batch_first: Whether the input and the output have the batch before the length. The states
            never do.
        dropout: The probability of dropout between layers, in training.
        bidirectional: Whether each layer also reads the sequence backwards, with weights of its
            own. There are then 2 directions, and otherwise 1.

    Attributes:
        weight_ih_l0: The weights on the input, of shape (4 * hidden_size, input_size).
        weight_hh_l0: The weights on the state, of shape (4 * hidden_size, hidden_size).
        bias_ih_l0: A bias of shape (4 * hidden_size,), or None.
        bias_hh_l0: Another, likewise.

    >>> import micrograd_pure as mp
    >>> from micrograd_pure import nn
    >>> x = mp.ones(7, 2, 3)  # 7 times, 2 sequences, 3 features
    >>> output, (h, c) = nn.LSTM(input_size=3, hidden_size=5)(x)
    >>> output.shape, h.shape, c.shape
    ((7, 2, 5), (1, 2, 5), (1, 2, 5))
    """

    _gates, _states = 4, 2

    def _step(
        self, from_input: Tensor, from_hidden: Tensor, state: "Sequence[Tensor]"
    ) -> "Sequence[Tensor]":
        return F.lstm_cell(from_input, from_hidden, state[1])
