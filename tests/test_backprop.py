import random

import pytest

import micrograd_pure as mp
from micrograd_pure import backprop

from .support import assert_all_close, assert_close


def test_the_worked_example():
    hidden = [[0.4955273, 0.35401722], [-0.03074457, -0.32982116], [0.29108339, -0.46446613]]
    output = [[0.10413163, 0.44872311, 0.23057438], [-0.17983462, -0.30787025, 0.2373545]]
    outputs = backprop.forward_pass([hidden, output], [1, 0])
    betas = backprop.backward_pass([hidden, output], outputs, [0, 1])
    new = backprop.update_weights([hidden, output], betas, 1, [1, 0], outputs)
    assert_all_close(outputs, [[0.62140766, 0.49231446, 0.57226134], [0.6029016, 0.46817041]], 1e-8)
    assert_all_close(
        betas, [[-0.00913844, -0.02637804, -0.00045316], [-0.14434143, 0.13241859]], 1e-8
    )
    assert_all_close(
        [new[0][0], new[1][0]],
        [[0.48638886, 0.35401722], [0.01443676, 0.37766174, 0.14797336]],
        1e-8,
    )
    assert hidden[0][0] == 0.4955273


@pytest.mark.parametrize("activation", ["sigmoid", "tanh"])
@pytest.mark.parametrize("hiddens", [[], 3, [4, 1, 3]])
def test_betas_and_updates_are_the_engines_gradients(activation, hiddens):
    weights, x, desired = backprop.init_weights(2, hiddens, 2, random.random), [0.5, -1], [0, 1]
    outputs = backprop.forward_pass(weights, x, activation)
    betas = backprop.backward_pass(weights, outputs, desired, activation)
    matrices, sums, y = [mp.Value(layer) for layer in weights], [], x
    for matrix in matrices:
        sums.append(matrix @ y)
        y = getattr(mp, activation)(sums[-1])
    (0.5 * ((y - desired) ** 2).sum()).backward()
    assert_all_close(betas, [-s.grad for s in sums])
    new = backprop.update_weights(weights, betas, 0.3, x, outputs)
    assert_all_close(new, [m.data - 0.3 * m.grad for m in matrices])


def test_tanh_learns_xor():
    xor = [([a, b, 1], [0.8 if a != b else -0.8]) for a in (0, 1) for b in (0, 1)]
    weights = backprop.train(
        backprop.init_weights(3, 6, 1, lambda: random.uniform(-1, 1)), xor, 500, 0.2, "tanh"
    )
    assert_close(
        [backprop.forward_pass(weights, x, "tanh")[-1] for x, _ in xor], [y for _, y in xor], 0.01
    )


def test_nothing_is_dropped_silently():
    weights = backprop.init_weights(2, 2, 1)
    with pytest.raises(mp.ShapeError, match="2 and 3"):
        backprop.forward_pass(weights, [1, 2, 3])
    with pytest.raises(mp.ShapeError, match="desired"):
        backprop.backward_pass(weights, backprop.forward_pass(weights, [1, 2]), [0, 1])


def test_weights_are_drawn_within_a_bound_or_by_a_function():
    drawn = [w for layer in backprop.init_weights(20, 30, 2, 0.1) for node in layer for w in node]
    assert -0.1 <= min(drawn) < -0.09 and 0.09 < max(drawn) <= 0.1
    assert backprop.init_weights(1, 1, 1, lambda: 7) == [[[7]], [[7]]]
