"""Programs that must run, and inputs on which other engines went wrong."""

import copy
import gc
import math
import pickle
import random
import threading

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn
from micrograd_pure.nn import functional as F

from ..support import assert_all_close, assert_close, compiled, warmed_up

inf, nan = math.inf, math.nan


@pytest.mark.parametrize("shape", [(), (2, 2)])
@pytest.mark.parametrize("spelled_out", [False, True])
def test_one_neuron(shape, spelled_out):
    x1, x2, w1, w2, b = (Value(mp.full(shape, x)) for x in (2, 0, -3, 1, 6.8813735870195432))
    n = x1 * w1 + x2 * w2 + b
    e = (2 * n).exp()
    o = (e - 1) / (e + 1) if spelled_out else n.tanh()
    o.backward()
    found = [o.data] + [v.grad for v in (x1, w1, x2, w2, b, n, o)]
    assert_all_close(found, [mp.full(shape, x) for x in (0.5**0.5, -1.5, 1, 0.5, 0, 0.5, 0.5, 1)])
    slope = 2 / (4 + 2 * math.sqrt(2)) ** 2  # 2 / (e + 1) ** 2, at e = 3 + 2 * sqrt(2)
    assert_close(e.grad, mp.full(shape, slope * spelled_out))


@pytest.mark.parametrize("wrap", [lambda f: f, mp.jit], ids=["eager", "jit"])
def test_scalar_mlp(wrap):
    xs = [[2.0, 3.0, -1.0], [3.0, -1.0, 0.5], [0.5, 1.0, 1.0], [1.0, 1.0, -1.0]]
    ys = [1.0, -1.0, -1.0, 1.0]
    random.seed(0)
    n, losses = nn.MLP(3, [4, 4, 1]), []
    loss_of = wrap(lambda xs, ys: sum((n(x) - y) ** 2 for x, y in zip(xs, ys)))
    for _ in range(20):
        loss = loss_of(xs, ys)
        for p in n.parameters():
            p.grad = 0.0
        loss.backward()
        for p in n.parameters():
            p.data += -0.5 * p.grad
        losses.append(loss.data)
    assert_close(losses[:2], [7.729794845790028, 3.408259048728121])
    assert losses[19] == pytest.approx(9.881612e-05, rel=1e-6)


@pytest.mark.parametrize(
    ("f", "inputs", "value", "grads"),
    [
        (lambda a: (a + a) + (a + a), [1], 4, [4]),
        (lambda a, b: a**b, [2, 3], 8, [12, 5.545177444479562]),
        (lambda a, b: a**b, [-2, -3], -0.125, [-0.1875, nan]),
        (lambda x: x**0, [0], 1, [0]),
        (lambda x: x**0.5, [-2], nan, [nan]),
        (lambda x: x**2, [1e200], inf, [2e200]),
        (lambda x: 1 / x, [0], inf, [-inf]),
        (mp.exp, [1000], inf, [inf]),
        (mp.log, [0], -inf, [inf]),
        (mp.tanh, [[1000, -1000]], [1, -1], [[0, 0]]),
        (mp.sigmoid, [[1000, -1000]], [1, 0], [[0, 0]]),
        (mp.relu, [nan], nan, [1]),
        (mp.max, [[1, nan]], nan, [[0, 1]]),
        (mp.max, [[nan, 1]], nan, [[1, 0]]),
        (
            mp.mul,
            [[[1], [2]], [[10, 20, 30]]],
            [[10, 20, 30], [20, 40, 60]],
            [[[60], [60]], [[3, 3, 3]]],
        ),
        (mp.matmul, [[[1, 2], [3, 4]], [5, 6]], [17, 39], [[[5, 6], [5, 6]], [4, 6]]),
        (lambda x: x[[0, 0, 2]], [[1, 2, 3]], [1, 1, 3], [[2, 0, 1]]),
        (mp.max, [[1, 1, 0]], 1, [[0.5, 0.5, 0]]),
        (lambda x: 1 + x.max(1)[0], [[[1, 2], [4, 4]]], [3, 5], [[[0, 1], [1, 0]]]),
        (mp.max, [[[1, 5], [-4, 3]], 0], [[1, 5], [0, 3]], [[[1, 1], [0, 1]], 1]),
        (lambda x: mp.maximum(x, x), [3], 3, [1]),
        (lambda x: -3 * x.clamp(0, 1), [0.5], -1.5, [-3]),
        (lambda x: F.cross_entropy(x, [0]), [[[0, -inf, 0]]], math.log(2), [[[-0.5, 0, 0.5]]]),
        (mp.norm, [[0, 0]], 0, [[0, 0]]),
        (mp.std, [[1, 1, 1]], 0, [[0, 0, 0]]),
        (lambda a, b: [[a, 1], [2, b]] @ Value([10, 100]), [3, 4], [130, 420], [10, 100]),
    ],
)
@pytest.mark.parametrize("wrap", [lambda f: f, warmed_up], ids=["eager", "jit"])
def test_known_values_and_gradients(f, inputs, value, grads, wrap):
    values = [Value(x) for x in inputs]
    out = wrap(f)(*values)
    out.backward()
    assert_all_close([out] + [v.grad for v in values], [value, *grads])


def test_a_deep_graph():
    x = y = Value(0.0)
    for _ in range(200_000):
        y = y + 1
    y.backward()
    assert x.grad == 1
    with pytest.raises(ValueError, match="limit of 2000 boxes"):
        mp.draw_dot(y)
    assert pickle.loads(pickle.dumps(y)).data == copy.deepcopy(y).data == 200_000


def test_leaves_accumulate_and_inner_nodes_do_not():
    a, b, d = Value(3.0), Value(2.0), Value(1.0)
    c = a + b
    e = c * d
    e.backward()
    e.backward()
    assert (a.grad, d.grad, c.grad) == (2, 10, 1)
    a.grad = 0.0
    e.backward()
    assert a.grad == 1


@pytest.mark.parametrize("wrap", [lambda f: f, compiled], ids=["eager", "jit"])
@pytest.mark.parametrize("shape", [(), (2,)])
def test_the_gradient_belongs_to_the_forward_data(shape, wrap):
    x = Value(mp.full(shape, 3))
    y = wrap(lambda: x * x)()
    x.data = 5.0
    y.backward()
    assert_close(x.grad, mp.full(shape, 6))


def test_bad_assignments_change_nothing():
    x = Value([1, 2])
    for name in ("data", "grad"):
        with pytest.raises(mp.ShapeError, match=rf"{name} of shape \(3,\)"):
            setattr(x, name, [1, 2, 3])
    with pytest.raises(mp.ShapeError, match="gradient of shape"):
        (x * 2).backward([1, 2, 3])
    with pytest.raises(TypeError, match=r"\.data"):
        x -= 0.1 * x.grad
    with pytest.raises(RuntimeError, match="not recorded"):
        (x.detach() * 2).backward()
    assert (x.tolist(), x.grad.tolist()) == ([1, 2], [0, 0])


def test_python_protocols():
    a, b = Value(1.0), Value(1.0)
    assert a != b and len({a, b, a}) == 2 and b in [a, b]
    assert (a == 1, a != 2, a == "1", (a == [1, 2]).tolist()) == (True, True, False, [True, False])
    assert (mp.array([1, 2]) != a).tolist() == [False, True]
    with pytest.raises(TypeError):
        math.exp(a)
    assert (a < 2, a.eq(b), f"{a:.2f}", repr(a)) == (True, True, "1.00", "Value(data=1.0)")
    assert ((a * 2)._prev, (a * 2)._op, a._op) == ((a,), "*", "")
    assert [row.item() for row in Value([[1], [2]])] == [1, 2]


def test_no_grad_nests_and_is_per_thread():
    x, seen = Value(1.0), []
    with mp.no_grad():
        with mp.no_grad():
            thread = threading.Thread(target=lambda: seen.append((x * 2).requires_grad))
            thread.start()
            thread.join()
        seen.append((x * 2).requires_grad)
    assert seen + [(x * 2).requires_grad, mp.no_grad()(x.exp)().requires_grad] == [
        True,
        False,
        True,
        False,
    ]


def test_a_step_leaves_no_cycles():
    scalar, tensor = nn.MLP(2, [3, 1]), nn.Sequential(nn.Linear(2, 3), nn.LayerNorm(3))

    def step():
        (scalar([1, 2]) + F.cross_entropy(tensor([[1, 2]]), [0])).backward()
        mp.hessian(lambda x: x.prod())([1, 2])

    step()
    gc.collect()
    gc.disable()
    try:
        step()
        assert gc.collect() == 0
    finally:
        gc.enable()
