import copy
import math
import random

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn
from micrograd_pure.compiler.calling import MAX_SIGNATURES

from ..support import assert_all_close, assert_close


def counted(f):
    """`f` compiled, and a list that grows each time that it is traced."""
    traces = []
    return mp.jit(lambda *args, **kwargs: traces.append(1) or f(*args, **kwargs)), traces


def test_traces_once_per_signature_in_a_bounded_cache():
    fast, traces = counted(mp.sum)
    assert [fast([1, 2]), fast([3.5, 4]), fast([1, 2, 3]), len(traces)] == [3, 7.5, 6, 2]
    for n in range(1, MAX_SIGNATURES + 10):
        fast(mp.ones(n))
    assert len(fast._programs) <= MAX_SIGNATURES


def test_arguments_keep_their_python_types():
    def f(items, pair, options, flip=False):
        total = mp.sum(items + [10]) * pair[0][pair[1]] + options["rows"][1][0]
        return {"total": -total if flip else total, "rest": (len(items), None, items[0] > 1)}

    fast = mp.jit(f)
    for k, flip in [(0, False), (1, False), (1, True)]:
        args = [1, 2 + k], (mp.array([3, 4]), k), {"rows": [[1, 2], [k]]}
        assert fast(*args, flip=flip) == f(*args, flip=flip)


def test_index_lists_are_read_and_checked_at_each_call():
    table = Value([10, 20, 30])
    fast = mp.jit(lambda rows: table[rows])
    assert [fast([0, 1]).tolist(), fast([2, 2]).tolist()] == [[10, 20], [30, 30]]
    with pytest.raises(IndexError, match="out of range"):
        fast([0, 3])


def test_draws_are_fresh_and_are_the_eager_ones():
    drop = nn.Dropout(0.5)

    def f(x):
        return drop(x) + mp.rand(4) * mp.randn(4)

    def three_calls(call):
        random.seed(1)
        return [call(mp.ones(4)) for _ in range(3)]

    assert_all_close(three_calls(mp.jit(f)), three_calls(f))


def test_modes_settings_and_replaced_parameters_are_honoured():
    model, x = nn.Sequential(nn.Linear(2, 2, bias=False), nn.Dropout(1.0)), [1, 2]
    fast, traces = counted(model)
    for training in (True, False, True, False, True, False):
        model.train(training)
        assert_close(fast(x), model(x))
    assert len(traces) <= 3
    changes = [
        lambda: setattr(model[0], "weight", Value(mp.eye(2))),
        lambda: setattr(model[0], "bias", Value([5, 6])),
        lambda: setattr(model[0].weight, "data", 3.0),
        lambda: model.append(nn.Softplus()),
        lambda: setattr(model[2], "beta", 0.1),
        lambda: model.__setitem__(0, nn.Linear(2, 2)),
    ]
    for change in changes:
        change()
        assert_close(fast(x), model(x))


def test_parameters_in_plain_objects_and_lists_are_followed():
    class Plain:
        def loss(self):
            return self.weights[0] * 2

    plain = Plain()
    plain.weights = [Value(1.0)]
    fast = mp.jit(plain.loss)
    assert fast().data == 2
    plain.weights[0] = Value(5.0)
    assert fast().data == 10
    plain.weights[0].requires_grad = False
    assert not fast().requires_grad
    plain.weights[0].requires_grad = True
    fast().backward()
    assert plain.weights[0].grad == 2


def test_a_plain_attribute_is_fixed_at_the_first_call():
    class Scaled(nn.Module):
        scale = 2

        @mp.jit
        def forward(self, x):
            return x * self.scale

    model = Scaled()
    assert model(1) == 2
    Scaled.scale = 3
    assert model(1) == 2


def test_rebinding_a_captured_name_raises():
    rate = 1.0

    def helper(x):
        return rate * x

    fast = mp.jit(lambda x: helper(x))
    assert fast(2) == 2
    rate = 2.0
    with pytest.raises(RuntimeError, match="'rate' was rebound.*argument"):
        fast(2)


@pytest.mark.parametrize(
    ("f", "advice"),
    [
        (lambda x: x if x[0] > 0 else -x, "mp.where"),
        (lambda x: max(x[0], x[1]), "mp.where"),
        (lambda x: x[x > 0], "masked_fill"),
        (lambda x: x[0].item(), "as a number"),
        (lambda x: x.tolist(), "as a number"),
        (lambda x: math.exp(x[0].data), "as a number"),
        (lambda x: float(x[0].data), "as a number"),
        (lambda x: [1, 2][x.argmax()], "as a number"),
        (lambda x: x.reshape(x.argmax(), -1), "as a number"),
        (lambda x: x.sum().backward(), "outside"),
        (lambda x: x.grad, "outside"),
        (lambda x: object(), "may return"),
    ],
)
def test_refusals_say_what_to_write(f, advice):
    with pytest.raises((TypeError, RuntimeError), match=advice):
        mp.jit(f)(Value([1, 2]))
    assert (Value(2.0) * 3).data == 6


def test_nothing_traced_or_created_escapes():
    kept = []
    mp.jit(lambda x: kept.append(x * 2))(Value(1.0))
    with pytest.raises(RuntimeError, match="past the end of its trace"):
        kept[0] + 1
    made = []
    with pytest.raises(RuntimeError, match="parameter was created"):
        mp.jit(lambda x: made.append(Value(1.0)) or made[0] * x)(1.0)


def test_several_calls_before_one_backward():
    w = Value(3.0)
    fast = mp.jit(lambda x: w * x * x)
    fast(fast(Value(2.0))).backward()
    assert w.grad == 3 * 3**2 * 2**4


def test_unused_results_reach_nothing():
    a, b = Value(2.0), Value([0.0, 1.0])
    first, second = mp.jit(lambda: (a * a, (a * b).log()))()
    first.backward()
    mp.optim.SGD([b], lr=1.0, weight_decay=1.0).step()
    assert (a.grad, b.tolist()) == (4, [0, 1])
    (first + second[1]).backward()
    assert_close(b.grad[1], 1)


def test_with_transforms_and_no_grad():
    w = Value(2.0)
    fast = mp.jit(lambda x: (w * x) ** 3)
    assert mp.grad(mp.grad(fast))(1.0).data == 48
    mp.jit(mp.grad(fast))(1.0).backward()
    assert w.grad == 36
    with mp.no_grad():
        assert not fast(1.0).requires_grad
    assert fast(1.0).requires_grad


def test_a_failed_call_leaves_batch_norm_alone():
    norm = nn.BatchNorm1d(2)
    fast = mp.jit(lambda x, y: nn.functional.cross_entropy(norm(x), y))
    fast([[1, 2], [3, 5]], [0, 1])
    before = repr(norm.state_dict())
    with pytest.raises(IndexError):
        fast([[1, 2], [3, 5]], [0, 7])
    assert repr(norm.state_dict()) == before == repr(copy.deepcopy(norm).state_dict())


def test_repeated_work_is_shared_dead_work_dropped_and_chains_fused():
    source = mp.jit(lambda x: (x.sin(), (x.exp() * x.exp() + 1).tanh())[1]).source(mp.ones(3))
    assert (source.count("exp("), source.count("sin("), source.count(" for ")) == (1, 0, 2)


def test_a_graph_of_200_000_ops():
    def f(x):
        y = x
        for _ in range(66_667):
            y = (y * 0.5).sin() + x
        return y

    x, twin = Value(0.3), Value(0.3)
    y, expected = mp.jit(f)(x), f(twin)
    (y + expected).backward()
    assert_all_close([y, x.grad], [expected, twin.grad])


def test_state_is_carried_by_a_buffer_and_refused_elsewhere():
    class Total(nn.Module):
        def forward(self, x):
            self.total = self.total + x
            return self.total

    buffered, plain, box, total = Total(), Total(), [Value(0.0)], Value(0.0)
    buffered.register_buffer("total", 0)
    fast = mp.jit(buffered)
    assert [fast(1).data, fast(2).data, buffered.total.data] == [1, 3, 3]
    plain.total = 0.0

    def rebinding(x):
        nonlocal total
        total = total + x

    for f in (plain, rebinding, lambda x: box.append(box.pop() + x)):
        with pytest.raises(RuntimeError, match="stored outside.*buffer"):
            mp.jit(f)(1.0)


def test_an_equal_list_in_place_of_the_old_one_is_watched_too():
    neuron = nn.Neuron(1)
    fast = mp.jit(neuron)
    for change in (
        list,
        lambda: setattr(neuron, "w", neuron.w[:]),
        lambda: neuron.w.__setitem__(0, Value(5.0)),
    ):
        change()
        assert_close(fast([1]), neuron([1]))


def test_a_model_that_holds_its_own_compiled_form_is_not_traced_again():
    model = nn.Linear(1, 1)
    model.fast, traces = counted(model)
    for _ in range(3):
        model.fast([1])
        model.fast([[1]])
    assert len(traces) == 2
