"""Backpropagation by hand, on plain lists: no graph and no Values.

A network is a list of layers, a layer is a list of nodes, and a node is a list of weights. There
are no biases: an input that is always 1 does their job. The error is
`E = sum((desired - output) ** 2) / 2`. A node's *beta* is minus the derivative of `E` with respect
to its weighted sum, so each weight should move by `rate * beta * its input`.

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
    """The logistic function of the number `x`: `1 / (1 + exp(-x))`, between 0 and 1.

    >>> from micrograd_pure import backprop
    >>> backprop.sigmoid(0.0), round(backprop.sigmoid(2.0), 4)
    (0.5, 0.8808)
    """
    return logistic(x)


def sigmoid_derivative(output: float) -> float:
    """The slope of the sigmoid, from its `output` and not its input: `output * (1 - output)`.

    >>> from micrograd_pure import backprop
    >>> backprop.sigmoid_derivative(backprop.sigmoid(0.0))
    0.25
    """
    return output * (1.0 - output)


def tanh(x: float) -> float:
    """The hyperbolic tangent of the number `x`, between -1 and 1.

    >>> from micrograd_pure import backprop
    >>> round(backprop.tanh(1.0), 4)
    0.7616
    """
    return math.tanh(x)


def tanh_derivative(output: float) -> float:
    """The slope of tanh, from its `output` and not its input: `1 - output ** 2`.

    >>> from micrograd_pure import backprop
    >>> backprop.tanh_derivative(0.5)
    0.75
    """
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
    """Make a network with random weights.

    Args:
        n_inputs: The number of inputs, counting any that is always 1.
        n_hiddens: The number of nodes in the one hidden layer, or a list with a number for each
            hidden layer.
        n_outputs: The number of nodes in the last layer.
        rand: Each weight is drawn evenly from `-rand` to `rand`. If this is a function, each weight
            is `rand()`.

    Returns:
        Nested lists, in which `weights[layer][node][i]` weighs that node's input `i`.

    >>> from micrograd_pure import backprop
    >>> backprop.init_weights(3, 2, 1, rand=lambda: 0.5)
    [[[0.5, 0.5, 0.5], [0.5, 0.5, 0.5]], [[0.5, 0.5]]]
    """

    def draw() -> float:
        return float(rand()) if callable(rand) else random.uniform(-rand, rand)

    hidden = [n_hiddens] if isinstance(n_hiddens, int) else list(n_hiddens)
    sizes = [read_shape("init_weights", [n])[0] for n in [n_inputs] + hidden + [n_outputs]]
    return [[[draw() for _ in range(n)] for _ in range(m)] for n, m in zip(sizes, sizes[1:])]


def activate(weights: "Vector", inputs: "Vector") -> float:
    """One node's weighted sum: `weights[0] * inputs[0] + weights[1] * inputs[1] + ...`.

    Args:
        weights: The node's weights.
        inputs: A number for each weight.

    >>> from micrograd_pure import backprop
    >>> backprop.activate([2, -1], [3, 4])
    2.0
    """
    return float(sum([w * x for w, x in _pairs("a node's weights and inputs", weights, inputs)]))


def forward_pass(weights: "Weights", x: "Vector", activation: str = "sigmoid") -> "list[Vector]":
    """Run the network on one input. Each node gives the activation of its weighted sum.

    Args:
        weights: The network, as `init_weights` makes it.
        x: A number for each input.
        activation: "sigmoid" or "tanh", for every node.

    Returns:
        A list of outputs for each layer, first to last. The last list is the network's answer.

    >>> from micrograd_pure import backprop
    >>> weights = [[[1, -1], [2, -2]], [[4, -4]]]  # 2 hidden nodes, 1 output
    >>> backprop.forward_pass(weights, [1, 1])
    [[0.5, 0.5], [0.5]]
    """
    squash, _ = _function_and_slope(activation)
    outputs: "list[Vector]" = []
    for layer in weights:
        x = [squash(activate(node, x)) for node in layer]
        outputs.append(x)
    return outputs


def backward_pass(
    weights: "Weights", outputs: "Sequence[Vector]", desired: "Vector", activation: str = "sigmoid"
) -> "list[Vector]":
    """Find each node's beta, which is minus the error's derivative by the node's weighted sum.

    The error is `sum((desired - output) ** 2) / 2`. The betas are found last layer first, with
    `slope` the derivative of the activation:

        beta = slope * (desired - output)                # in the last layer
        beta = slope * sum(weight * beta_of_next_node)   # over the weights that leave the node

    Args:
        weights: The network.
        outputs: What `forward_pass` gave.
        desired: The right answer, with a number for each node of the last layer.
        activation: "sigmoid" or "tanh", as in the forward pass.

    Returns:
        A list of betas for each layer, first to last, in the shape of `outputs`.

    >>> from micrograd_pure import backprop
    >>> weights = [[[1, -1], [2, -2]], [[4, -4]]]
    >>> outputs = backprop.forward_pass(weights, [1, 1])
    >>> backprop.backward_pass(weights, outputs, desired=[1])
    [[0.125, -0.125], [0.125]]
    """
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
    """Take one step of gradient descent: each weight moves by `learn_rate * beta * its input`.

    Args:
        weights: The network, which is left as it is.
        betas: What `backward_pass` gave.
        learn_rate: The size of the step.
        x: The input of the forward pass, which the first layer read.
        outputs: What `forward_pass` gave, which the later layers read.

    Returns:
        The new weights, in the shape of `weights`.

    >>> from micrograd_pure import backprop
    >>> weights, x = [[[0.0, 0.0]]], [1, 2]  # a single node
    >>> outputs = backprop.forward_pass(weights, x)
    >>> betas = backprop.backward_pass(weights, outputs, desired=[1])
    >>> betas, backprop.update_weights(weights, betas, 1.0, x, outputs)
    ([[0.125]], [[[0.125, 0.25]]])
    """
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
    """Train a network, with a forward pass, a backward pass and an update for each example.

    Args:
        weights: The network to start from, which is left as it is.
        examples: Pairs `(x, desired)`, which are taken in their order.
        epochs: The number of passes over the examples.
        learn_rate: The size of each step.
        activation: "sigmoid" or "tanh", for every node.

    Returns:
        The trained weights, in the shape of `weights`.

    >>> from micrograd_pure import backprop
    >>> negation = [([0, 1], [1]), ([1, 1], [0])]  # the second input is always 1
    >>> weights = backprop.train([[[0.0, 0.0]]], negation, epochs=200)
    >>> [round(backprop.forward_pass(weights, x)[-1][0], 2) for x, _ in negation]
    [0.9, 0.08]
    """
    for _ in range(epochs):
        for x, desired in examples:
            outputs = forward_pass(weights, x, activation)
            betas = backward_pass(weights, outputs, desired, activation)
            weights = update_weights(weights, betas, learn_rate, x, outputs)
    return weights
