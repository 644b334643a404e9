"""`quantize`: its error bound on hostile rows, and all that a quantized model must still do."""

import copy
import math
import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.kernels.quantized import Quantized
from micrograd_pure.nn import functional as F

from ..support import as_numpy, assert_close, compact, exported

BOUNDS = {"half": 2**-15, "single": 2**-30}
each_precision = pytest.mark.parametrize("precision", BOUNDS)

ROWS = [
    lambda rng, n: [rng.gauss(0, 1) for _ in range(n)],
    lambda rng, n: [1e6] + [rng.gauss(0, 1) for _ in range(n - 1)],
    lambda rng, n: [0.0] * n,
    lambda rng, n: [1.0] * n,  # with itself, these come nearest to filling a lane
    lambda rng, n: [-1.0] * n,
    lambda rng, n: [-1.0] + [0.0] * (n - 1),
]


@each_precision
@settings(max_examples=40)
@given(
    st.sampled_from([1, 2, 3, 17, 384, 10_000]),
    st.sampled_from([1e-200, 1e-14, 1.0, 1e9, 1e200]),
    st.sampled_from([1e-90, 1e-3, 1.0, 1e90]),
    st.booleans(),
    st.integers(0, 99),
)
def test_the_bound_holds(precision, n, scale, other, swap, seed):
    rng = random.Random(seed)
    rows, inputs = [
        [[s * x for x in make(rng, n)] for make in ROWS]
        for s in (scale, other)[:: -1 if swap else 1]
    ]
    for x, dots in zip(inputs, Quantized(rows, precision, 4).dots(inputs)):
        for w, dot in zip(rows, dots):
            exact = math.fsum(a * b for a, b in zip(x, w))
            size = math.hypot(*x) * math.hypot(*w)
            assert abs(dot - exact) <= BOUNDS[precision] * math.sqrt(n) * size


@pytest.mark.parametrize(("precision", "dtype"), [("half", np.float16), ("single", np.float32)])
def test_it_is_about_as_exact_as_its_name(precision, dtype):
    layer, x = nn.Linear(384, 64, False), mp.randn(4, 384)
    exact = as_numpy(layer(x))
    theirs = as_numpy(x).astype(dtype) @ as_numpy(layer.weight).astype(dtype).T
    ours = as_numpy(nn.quantize(layer, precision)(x))
    assert 0 < np.linalg.norm(ours - exact) < np.linalg.norm(theirs - exact)


@each_precision
def test_inf_and_nan_come_out_as_in_floats(precision):
    layer, odd = nn.Linear(16, 32), [math.inf, -math.inf, math.nan, 1e308, 0.0]
    layer.weight.data = layer.weight.data.put((slice(0, 5), 3), odd).put(6, 0.0)
    x = mp.randn(7, 16).put((slice(0, 5), 3), odd).put(6, 0.0)
    exact = layer(x)
    assert_close(nn.quantize(layer, precision)(x), exact, 1e-3)


class Model(nn.Module):
    def __init__(self):
        self.table, self.attention = nn.Embedding(40, 32), nn.MultiheadAttention(32, 2)
        self.small, self.head = nn.Linear(32, 4), nn.Linear(32, 40)
        self.head.weight = self.table.weight

    def forward(self, tokens):
        x = self.table(tokens)
        return self.head(self.attention(x, x[1:], x[1:] * 2)[0])


def test_it_packs_the_large_linear_maps_and_keeps_their_data():
    model, tokens = Model(), [1, 5, 7]
    exact, state = model(tokens), repr(model.state_dict())
    assert nn.quantize(model) is model and repr(model.state_dict()) == state
    assert [name for name, p in model.named_parameters() if not p.requires_grad] == [
        "table.weight",
        "attention.in_proj_weight",
        "attention.out_proj.weight",
    ]
    assert model.head.weight is model.table.weight
    assert 1e-6 < (model(tokens) - exact).abs().max() < 1e-2
    assert 0 < (nn.quantize(model, "single")(tokens) - exact).abs().max() < 1e-6


def test_attention_multiplies_by_all_three_packed_maps(monkeypatch):
    heights, dots = [], Quantized.dots
    monkeypatch.setattr(
        Quantized, "dots", lambda self, x: heights.append(len(self)) or dots(self, x)
    )
    nn.quantize(Model())([1, 2])
    assert heights == [32, 32, 32, 32, 40]


def test_it_saves_loads_copies_and_exports(tmp_path):
    model, other, plain, tokens = nn.quantize(Model()), nn.quantize(Model()), Model(), [1, 5, 7]
    mp.save(model.state_dict(), tmp_path / "model")
    other.load_state_dict(mp.load(tmp_path / "model"))
    for twin in (other, copy.deepcopy(model), pickle.loads(pickle.dumps(model))):
        assert_close(twin(tokens), model(tokens), 0)
    plain.load_state_dict(model.state_dict())
    x = mp.randn(32)
    assert_close(plain.head(x), as_numpy(plain.head.weight) @ as_numpy(x) + plain.head.bias.data)
    assert_close(nn.quantize(plain)(tokens), model(tokens), 0)
    assert_close(exported(model, tokens)(tokens), model(tokens))


def test_jit_follows_quantizing_and_loading():
    model = Model().requires_grad_(False)
    fast = mp.jit(model)
    model.head.bias.requires_grad = True
    for change in (Model.eval, nn.quantize, lambda m: m.load_state_dict(Model().state_dict())):
        change(model)
        for _ in range(40):
            assert_close(fast([1, 2]), model([1, 2]))
        assert fast([1, 2])._op == "jit"


def test_gradients_reach_the_inputs_and_what_is_not_packed():
    layer, x = nn.Linear(16, 32), mp.Value(mp.randn(2, 16))
    layer.weight.data = compact(layer.weight.data)
    before, g = layer.weight.tolist(), mp.randn(2, 32)
    sgd = optim.SGD(nn.quantize(layer).parameters(), lr=1.0)
    layer(x).backward(g)
    sgd.step()
    assert_close(x.grad, as_numpy(g) @ before)
    assert_close(layer.bias.grad, g.sum(0))
    assert layer.weight.tolist() == before
    assert_close(F.linear(x, mp.Value(layer.weight.data)), as_numpy(x) @ np.array(before).T)


def test_asking_to_train_a_packed_weight_raises():
    model = nn.quantize(nn.Sequential(nn.LayerNorm(16), nn.Linear(16, 32))).requires_grad_(False)
    weight = model[1].weight
    for ask in (
        weight.requires_grad_,
        model.requires_grad_,
        lambda: setattr(weight, "requires_grad", True),
        lambda: optim.Adam([weight]),
    ):
        with pytest.raises(RuntimeError, match="quantized weight cannot be trained"):
            ask()
    assert not any(p.requires_grad for p in model.parameters())
    with pytest.raises(ValueError, match="precision"):
        nn.quantize(model, "int8")
