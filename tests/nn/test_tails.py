"""Activations and losses far from 0, where a careless formula keeps none of its digits."""

import math

import mpmath as big
import pytest

import micrograd_pure as mp
from micrograd_pure.nn import functional as F

from ..support import compiled


def sigmoid(x):
    return 1 / (1 + big.exp(-x))


def softplus(x):
    return big.log1p(big.exp(x))


def gelu_estimate(x):
    return x * sigmoid(big.sqrt(8 / big.pi) * (x + big.mpf("0.044715") * x**3))


def binary(y):
    return (
        lambda x: F.binary_cross_entropy_with_logits(x, y),
        lambda x: y * softplus(-x) + (1 - y) * softplus(x),
    )


CURVES = {
    "tanh": (mp.tanh, big.tanh),
    "sigmoid": (mp.sigmoid, sigmoid),
    "erfc": (mp.erfc, big.erfc),
    "silu": (F.silu, lambda x: x * sigmoid(x)),
    "gelu": (F.gelu, lambda x: x * big.ncdf(x)),
    "gelu, estimated": (lambda x: F.gelu(x, "tanh"), gelu_estimate),
    "softplus": (lambda x: F.softplus(x, 2.0, math.inf), lambda x: softplus(2 * x) / 2),
    "logsigmoid": (F.logsigmoid, lambda x: -softplus(-x)),
    "softmax, own": (lambda x: mp.softmax([x, 0])[0], sigmoid),
    "softmax, other": (lambda x: mp.softmax([x, 0])[1], lambda x: sigmoid(-x)),
    "cross_entropy, own": (lambda x: F.cross_entropy([x, 0], 0), lambda x: softplus(-x)),
    "cross_entropy, other": (lambda x: F.cross_entropy([x, 0], 1), softplus),
    "binary, yes": binary(1.0),
    "binary, no": binary(0.0),
    "binary, unsure": binary(0.25),
}


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize("wrap", [lambda f: f, compiled], ids=["eager", "jit"])
def test_value_slope_and_curvature_keep_their_digits(name, wrap):
    ours, exact = CURVES[name]
    derivatives = [wrap(f) for f in (ours, mp.grad(ours), mp.grad(mp.grad(ours)))]
    with big.workdps(400):
        for x in [sign * size for size in (0.3, 4.0, 9.0, 19.0, 37.0, 120.0) for sign in (1, -1)]:
            found = [f(x) for f in derivatives]
            expected = [float(d) for d in big.diffs(exact, big.mpf(x), 2)]
            assert found == pytest.approx(expected, rel=1e-11, abs=1e-300), x


@pytest.mark.parametrize("smoothing", [0.0, 0.1])
@pytest.mark.parametrize("junk", [-math.inf, math.inf, math.nan])
def test_an_ignored_sample_gets_no_gradient_whatever_its_scores(junk, smoothing):
    grad = mp.grad(F.cross_entropy)([[0, 0], [junk, junk]], [0, -100], label_smoothing=smoothing)
    assert grad.tolist() == [pytest.approx([smoothing / 2 - 0.5, 0.5 - smoothing / 2]), [0, 0]]
