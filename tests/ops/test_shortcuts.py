"""The kernels' shortcuts only start at some size. There too they must give what NumPy gives."""

import math
import pickle

import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F

from ..support import as_numpy, assert_all_close, assert_close, compact, compiled, pytorch

FORMS = {
    "lists": lambda x: x,
    "compact": compact,
    "transposed": lambda x: mp.array(as_numpy(x).T).T,
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("zeros", [0.0, 0.8, 1.0])
@pytest.mark.parametrize("odd", [1.0, math.inf, math.nan])
@pytest.mark.parametrize("sizes", [(1, 40, 30), (20, 1, 30), (5, 20, 20), (4, 200, 160)])
@pytest.mark.filterwarnings("ignore:invalid value")
def test_products(form, zeros, odd, sizes):
    m, k, n = sizes
    a, b = mp.randn(m, k) * (mp.rand(m, k) >= zeros), mp.randn(k, n).put((0, 1), odd)
    expected = (as_numpy(a)[:, :, None] * as_numpy(b)).sum(1)
    assert_close(FORMS[form](a) @ FORMS[form](b), expected)
    assert_close(F.linear(a, FORMS[form](mp.array(as_numpy(b).T))), expected)
    assert_close(pickle.loads(pickle.dumps((a @ b).T)), expected.T)


@pytest.mark.parametrize("wrap", [lambda f: f, compiled], ids=["eager", "compiled"])
@pytest.mark.parametrize("ids", [[5], [299, 0, 299, 7]])
def test_steps_that_build_no_whole_gradient_agree_with_pytorch(wrap, ids):
    def run(m, model, wrap):
        sgd = m.optim.SGD(model.parameters(), lr=0.1)

        def step(ids):
            sgd.zero_grad()
            table = model[0].weight
            ((model(ids) @ table[ids - 300].T) ** 2).sum().backward()
            sgd.step()

        for _ in range(2):
            wrap(step)(m.tensor(ids))
        return [as_numpy(x) for p in model.parameters() for x in (p, p.grad)]

    def make(nn):
        return nn.Sequential(nn.Embedding(300, 64), nn.Linear(64, 64), nn.ReLU())

    torch, ours = pytorch(), make(nn)
    theirs = make(torch.nn)
    ours.load_state_dict(theirs.state_dict())
    assert_all_close(run(mp, ours, wrap), run(torch, theirs, lambda f: f), 1e-9)


def test_a_step_keeps_the_nan_of_zero_times_inf():
    w = mp.Value(mp.ones(64, 64))
    F.linear(mp.ones(64).put(0, math.inf), w).backward(mp.zeros(64))
    optim.SGD([w]).step()
    assert w.isnan().sum(0).tolist() == [64] + [0] * 63


def test_a_weight_that_is_used_very_often_gets_all_its_gradient():
    def f(w, h):
        for _ in range(200):
            h = (F.linear(h, w) + h).tanh()
        return h.sum()

    inputs = 0.3 * mp.randn(3, 3), mp.randn(2, 3)
    assert_all_close(compiled(mp.grad(f, (0, 1)))(*inputs), mp.grad(f, (0, 1))(*inputs), 1e-9)


def test_sums_of_long_rows():
    x = mp.randn(3, 2, 20)
    for dims in [(0, 2), (1, 2), (0, 1, 2)]:
        assert_close(x.sum(dims), np.sum(as_numpy(x), dims))
