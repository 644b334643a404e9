import argparse
import copy
import enum
import functools
import logging
import math
import random
import sys
from dataclasses import dataclass

import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn
from micrograd_pure.compiler.dispatch import MAX_SIGNATURES

from ..support import assert_all_close, assert_close, compiled


def announced(f):
    """`f` compiled. It prints a dot whenever `f` itself runs, traced or not."""
    return mp.jit(lambda *args, **kwargs: print(end=".") or f(*args, **kwargs))


def runs_compiled(capsys, call):
    """Whether, after a few calls to settle, `call` runs none of the function's own code."""
    for _ in range(12):
        call()
    capsys.readouterr()
    call()
    return capsys.readouterr().out == ""


def test_traces_once_per_signature_in_a_bounded_cache(capsys):
    fast = announced(mp.sum)
    assert [fast([1.0, 2.0]), fast([3.5, 4.0]), fast([1, 2, 3])] == [3, 7.5, 6]
    assert capsys.readouterr().out == "...."  # a trace and a plain run, for each signature
    for n in range(1, MAX_SIGNATURES + 10):
        fast(mp.ones(n))
    assert len(fast._call.__self__.histories) <= MAX_SIGNATURES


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


def test_modes_settings_and_replaced_parameters_are_honoured(capsys):
    model, x = nn.Sequential(nn.Linear(2, 2, bias=False), nn.Dropout(1.0)), [1, 2]
    fast = announced(model)
    for training in (True, False) * 4:
        model.train(training)
        capsys.readouterr()
        assert_close(fast(x), model(x))
    assert runs_compiled(capsys, lambda: (model.train(), fast(x), model.eval(), fast(x)))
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


def test_a_method_follows_a_class_attribute():
    class Scaled(nn.Module):
        scale = 2

        @mp.jit
        def forward(self, x):
            return x * self.scale

    model = Scaled()
    assert model(1) == 2
    Scaled.scale = 3
    assert model(1) == 3


def test_a_rebound_name_is_followed():
    rate = 1.0

    def helper(x):
        return rate * x

    fast = mp.jit(lambda x: helper(x))
    assert fast(2) == 2
    rate = 2.0
    assert fast(2) == 4


@pytest.mark.parametrize(
    ("f", "advice"),
    [
        (lambda x: x if x[0] > 0 else -x, "mp.where"),
        (lambda x: max(x[0], x[1]), "mp.where"),
        (lambda x: x[x > 0], "masked_fill"),
        (lambda x: x[0].tolist(), "as a number"),
        (lambda x: x.tolist(), "as a number"),
        (lambda x: math.exp(x[0].data), "as a number"),
        (lambda x: float(x[0].data), "as a number"),
        (lambda x: [1, 2][x.argmax()], "as a number"),
        (lambda x: x.reshape(x.argmax(), -1), "as a number"),
        (lambda x: object(), "may return"),
    ],
)
def test_refusals_say_what_to_write(f, advice):
    with pytest.raises((TypeError, RuntimeError), match=advice):
        mp.jit(f)(Value([1, 2]))
    assert (Value(2.0) * 3).data == 6


def test_nothing_traced_escapes():
    kept = []
    fast = mp.jit(lambda x: kept.append(x * 2))
    for x in (1.0, 2.0, 3.0):
        fast(Value(x))
    assert [y.data for y in kept] == [2, 4, 6]
    with pytest.raises(RuntimeError, match="uncompiled, because it changes a list"):
        fast.source(Value(1.0))
    assert len(kept) == 3


def test_a_result_that_was_also_used_inside_does_not_claim_a_gradient():
    def f(x):
        h = x * 2
        return h, h * h, x

    x = Value(3.0)
    h, loss, same = compiled(f)(x)
    (loss + h).backward()
    assert (x.grad, loss.grad, same is x) == (26, 1, True)
    with pytest.raises(RuntimeError, match="separately"):
        _ = h.grad


def test_several_calls_before_one_backward():
    w = Value(3.0)
    fast = mp.jit(lambda x: w * x * x)
    fast(fast(Value(2.0))).backward()
    assert w.grad == 3 * 3**2 * 2**4


def test_unused_results_reach_nothing():
    a, b = Value(2.0), Value([0.0, 1.0])
    first, second = compiled(lambda: (a * a, (a * b).log()))()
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
    y, expected = compiled(f)(x), f(twin)
    (y + expected).backward()
    assert_all_close([y, x.grad], [expected, twin.grad])


def test_state_in_a_values_data_is_compiled(capsys):
    total = Value(0.0, requires_grad=False)
    fast = announced(lambda x: setattr(total, "data", total.data + x))
    assert runs_compiled(capsys, lambda: fast(2.0)) and total.data == 26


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


def test_a_model_that_holds_its_own_compiled_form_is_not_traced_again(capsys):
    model = nn.Linear(1, 1)
    model.fast = announced(model)
    assert runs_compiled(capsys, lambda: (model.fast([1]), model.fast([[1]]), model.parameters()))


@dataclass
class Config:
    beta: float = 0.5
    shade: enum.Enum = enum.Enum("Shade", "DARK LIGHT").DARK


class Usual(nn.Module):
    def __init__(self):
        super().__init__()
        self.config, self.options = Config(), argparse.Namespace(scale=2.0)
        self.layers, self.table = [nn.Linear(2, 2), nn.Dropout(0.1)], np.eye(2)
        self.losses, self.steps, self.log = [], 0, sys.stderr

    @property
    def gain(self):
        return self.config.beta * self.options.scale * np.sqrt(math.pi) * self.config.shade.value

    def forward(self, x):
        logging.getLogger("usual").debug("forward")
        x = functools.reduce(lambda x, layer: layer(x), self.layers, x)
        return x @ self.table * self.gain if isinstance(x, Value) else x


def test_usual_code_is_compiled_whatever_else_changes_around_it(capsys):
    model = Usual()
    fast = announced(model)

    def step():
        model.losses.append(fast([1.0, 2.0]).sum().data)
        model.steps += 1
        model.config.beta = float("0.5")
        model.zero_grad()

    assert runs_compiled(capsys, step)


def test_a_number_that_changes_at_every_call_stops_causing_traces(capsys):
    config = {"beta": 0.0}
    fast = announced(lambda x: x * config["beta"])
    for step in range(300):
        config["beta"] = float(step)
        assert fast(2.0) == 2 * step
    assert len(capsys.readouterr().out) == 301
    for _ in range(1000):  # and once it stays, the function is compiled again
        fast(2.0)
    assert runs_compiled(capsys, lambda: fast(2.0))


def test_a_compiled_submodule_is_still_part_of_its_model():
    model = nn.Sequential(nn.Linear(2, 2), nn.Dropout(1.0))
    before, parameters = repr(model.state_dict()), model.parameters()
    model[0], model[1] = mp.jit(model[0]), mp.jit(model[1].forward)
    assert (repr(model.state_dict()), model.parameters()) == (before, parameters)
    model[0].bias = Value([5, 6])
    assert model([0, 0]).tolist() == [0, 0] and model.eval()([0, 0]).tolist() == [5, 6]
