"""Backpropagation by hand, on plain lists: no graph and no Values.

A network is a list of layers, a layer is a list of nodes, and a node is a list of weights. There
are no biases: an input that is always 1 does their job. The error is E = ½ Σ (desired - output)².
A node's *beta* is -∂E/∂(its weighted sum), so each weight should move by rate × beta × its input.

>>> import random
>>> from micrograd_pure import backprop
>>> random.seed(0)
>>> xor = [([0, 0, 1], [0]), ([0, 1, 1], [1]), ([1, 0, 1], [1]), ([1, 1, 1], [0])]
>>> weights = backprop.train(backprop.init_weights(3, 4, 1), xor, epochs=2000)
>>> [round(backprop.forward_pass(weights, x)[-1][0]) for x, _ in xor]
[0, 1, 1, 0]
"""

import math
import random

from ._portable.hints import Any, Function, Sequence
from .kernels.ieee import logistic
from .kernels.shapes import ShapeError, read_shape

TYPE_CHECKING = False
if TYPE_CHECKING:
    Vector = Sequence[float]
    Weights = Sequence[Sequence[Vector]]

# fmt: off
__all__ = [
    "activate", "backward_pass", "forward_pass", "init_weights", "sigmoid", "sigmoid_derivative",
    "tanh", "tanh_derivative", "train", "update_weights",
]
# fmt: on


def sigmoid(x: float) -> float:
    """1 / (1 + exp(-x))."""
    return logistic(x)


def sigmoid_derivative(output: float) -> float:
    """The slope of the sigmoid, from its output."""
    return output * (1.0 - output)


def tanh(x: float) -> float:
    """The hyperbolic tangent."""
    return math.tanh(x)


def tanh_derivative(output: float) -> float:
    """The slope of tanh, from its output."""
    return 1.0 - output * output


def _function_and_slope(activation: str) -> "tuple[Function, Function]":
    if activation not in ("sigmoid", "tanh"):
        raise ValueError(f"activation must be 'sigmoid' or 'tanh', not {activation!r}")
    return (sigmoid, sigmoid_derivative) if activation == "sigmoid" else (tanh, tanh_derivative)


def _pairs(what: str, a: "Sequence[object]", b: "Sequence[object]") -> Any:
    if len(a) != len(b):
        raise ShapeError(f"{what} must be equally many, not {len(a)} and {len(b)}")
    return zip(a, b)


def init_weights(
    n_inputs: int,
    n_hiddens: "int | Sequence[int]",
    n_outputs: int,
    rand: "float | Function" = 0.5,
) -> "Weights":
    """A network with one hidden layer, or a list of them.

    Each weight is drawn evenly from `-rand` to `rand`. If `rand` is a function, it is `rand()`.
    """

    def draw() -> float:
        return float(rand()) if callable(rand) else random.uniform(-rand, rand)

    hidden = [n_hiddens] if isinstance(n_hiddens, int) else list(n_hiddens)
    sizes = [read_shape("init_weights", [n])[0] for n in [n_inputs] + hidden + [n_outputs]]
    return [[[draw() for _ in range(n)] for _ in range(m)] for n, m in zip(sizes, sizes[1:])]


def activate(weights: "Vector", inputs: "Vector") -> float:
    """One node's weighted sum."""
    return float(sum([w * x for w, x in _pairs("a node's weights and inputs", weights, inputs)]))


def forward_pass(weights: "Weights", x: "Vector", activation: str = "sigmoid") -> "list[Vector]":
    """The outputs of each layer, first to last."""
    squash, _ = _function_and_slope(activation)
    outputs: "list[Vector]" = []
    for layer in weights:
        x = [squash(activate(node, x)) for node in layer]
        outputs.append(x)
    return outputs


def backward_pass(
    weights: "Weights", outputs: "Sequence[Vector]", desired: "Vector", activation: str = "sigmoid"
) -> "list[Vector]":
    """The betas of each layer, first to last. They are found last to first."""
    _, slope = _function_and_slope(activation)
    blame = [d - y for d, y in _pairs("desired and actual outputs", desired, outputs[-1])]
    betas: "list[Vector]" = []
    for layer, output in reversed(list(_pairs("layers and their outputs", weights, outputs))):
        beta = [b * slope(y) for b, y in _pairs("nodes and their outputs", blame, output)]
        betas.insert(0, beta)
        # A node below is blamed through each weight that leaves it: one column of this layer.
        blame = [activate(column, beta) for column in zip(*layer)]
    return betas


def update_weights(
    weights: "Weights",
    betas: "Sequence[Vector]",
    learn_rate: float,
    x: "Vector",
    outputs: "Sequence[Vector]",
) -> "Weights":
    """New weights, each moved by `learn_rate` × its node's beta × its input."""
    layer_inputs = [x] + list(outputs[:-1])
    steps = _pairs("layers' betas and inputs", betas, layer_inputs)
    return [
        [
            [w + learn_rate * beta * a for w, a in _pairs("weights and inputs", node, inputs)]
            for node, beta in _pairs("nodes and betas", layer, layer_betas)
        ]
        for layer, (layer_betas, inputs) in _pairs("layers and betas", weights, list(steps))
    ]


def train(
    weights: "Weights",
    examples: "Sequence[tuple[Vector, Vector]]",
    epochs: int,
    learn_rate: float = 1.0,
    activation: str = "sigmoid",
) -> "Weights":
    """The weights after `epochs` passes over the `(x, desired)` examples, one update for each."""
    for _ in range(epochs):
        for x, desired in examples:
            outputs = forward_pass(weights, x, activation)
            betas = backward_pass(weights, outputs, desired, activation)
            weights = update_weights(weights, betas, learn_rate, x, outputs)
    return weights
