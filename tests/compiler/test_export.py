import ast
import math
import random
import re
import types

import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F

from ..layer_table import OPTIMIZERS
from ..support import assert_close, exported, python


def test_the_module_stands_alone_with_only_what_it_uses(tmp_path):
    model = nn.Sequential(nn.Linear(2, 3), nn.Tanh(), nn.Linear(3, 2))
    source = mp.export(model, [0, 0])
    (tmp_path / "model.py").write_text(source)
    printed = python("-c", "from model import *; print(forward([1, 2]))", cwd=tmp_path)
    assert_close(ast.literal_eval(printed), model([1, 2]))
    assert "matmul_t_rows" in source and "softmax" not in source and "solve" not in source


@pytest.mark.parametrize("wrong", [[1], [[1, 2], [3]], [[1, 2], [3, "4"]], 5, [[1, 2], [3, [4]]]])
def test_the_input_is_checked(wrong):
    with pytest.raises(ValueError, match=r"arg0.* must have shape"):
        exported(mp.sum, mp.zeros(2, 2))(wrong)


def test_weights_are_a_snapshot_that_callers_cannot_change():
    w = mp.Value([1, math.inf])
    forward = exported(lambda: w)
    w.data = 0.0
    forward()[0] = 5
    assert forward() == [1, math.inf]


def test_results_keep_their_structure_and_kinds():
    forward = exported(
        lambda x, pair: {"best": mp.argmax(x), "flags": (mp.array(x) > pair[1], None)},
        [0, 0],
        (0, 0),
    )
    assert repr(forward([1, 3], (0, 2))) == "{'best': 1, 'flags': ([False, True], None)}"


def test_ieee_and_draws():
    assert exported(lambda x: 1 / x + mp.exp(x), 1)(0) == math.inf
    forward = exported(lambda: mp.randn(2))
    random.seed(1)
    expected = mp.randn(2)
    random.seed(1)
    assert forward() == expected.tolist()


def test_a_scalar_network_past_the_limit_on_locals():
    model = nn.MLP(30, [30, 1])
    x = mp.Value(mp.rand(30) / 10)
    value, [grad] = exported(model, [0] * 30, grad=True)(x.tolist())
    model(x).backward()
    assert_close([value, *grad], [model(x).data, *x.grad])


def test_fixed_arguments_are_refused():
    with pytest.raises(TypeError, match="arg1 is not a number"):
        mp.export(lambda x, mode: x, 1.0, "fast")


def test_training_mode_and_effects_are_refused_and_nothing_changes():
    log, numbers, total = [], iter([1, 2]), mp.Value(0.0)
    norm, state = nn.BatchNorm1d(2), random.getstate()
    for f, cause in [
        (nn.Dropout(), r"dropout.*eval\(\)"),
        (norm, r"buffer.*eval\(\)"),
        (lambda x: setattr(total, "data", mp.sum(x)), "update of a buffer or a parameter"),
        (lambda x: log.append(x), "changes a list"),
        (lambda x: x.append(1), "changes a list"),
        (lambda x: mp.add(x, random.random()), "state of random"),
        (lambda x: mp.add(x, next(numbers)), "fixed at one answer"),
        (lambda x: mp.save({}, "never"), "calls save"),
    ]:
        with pytest.raises(RuntimeError, match=cause):
            mp.export(f, [[1, 2], [3, 5]])
    assert (log, next(numbers), total.data, random.getstate()) == ([], 1, 0, state)
    assert norm.num_batches_tracked.data == 0


def test_an_example_stands_for_any_numbers():
    row = [0, 0]
    forward = exported(lambda rows, k: mp.max(mp.array(rows) * k + rows[0][0], 1), [row, row], 1)
    assert forward([[0.5, 2], [4, 3]], 0.5) == ([1.5, 2.5], [1, 0])


def module_of(*arguments, **options):
    module = {}
    exec(mp.export(*arguments, **options), module)
    return types.SimpleNamespace(**module)


def test_weights_are_packed_once_and_the_code_generates_none():
    w = mp.Value(mp.randn(30, 40))
    captured = mp.randn(40)
    source = mp.export(lambda x: (w @ x) @ w + (x @ w.T @ w) * captured, mp.zeros(40), dtype="F32")
    constants = [x.value for x in ast.walk(ast.parse(source)) if isinstance(x, ast.Constant)]
    assert sorted(len(x) for x in constants if type(x) is bytes) == [160, 4800, 4800]  # w and w.T
    assert not re.search(r"\b(eval|exec|compile)\b", source)


def test_f32_rounds_the_weights_and_nothing_else():
    layer, x = nn.Linear(3, 2), mp.randn(3)
    forward = exported(layer, x, dtype="F32")
    layer.load_state_dict({k: np.float32(w) for k, w in layer.state_dict().items()})
    assert_close(forward(x.tolist()), layer(x))
    with pytest.raises(ValueError, match="too large for F32"):
        mp.export(lambda x: x * mp.array([1e300]), 1.0, dtype="F32")


def test_a_quantized_model_ships_only_its_long_integers():
    layer, x = nn.quantize(nn.Linear(64, 64, False)), mp.randn(64)
    source, forward = mp.export(layer, x), exported(layer, x)
    assert "packed_dots" in source and source.count("\n    b") < 64 * 8 / 24 + 2  # the steps alone
    assert_close(forward(x.tolist()), layer(x), 0)
    assert_close(np.array(forward((x * 1e99).tolist())) / 1e99, layer(x), 1e-3)
    assert np.isnan(forward(x.put(0, math.nan).tolist())).all()


def learner(name="Adam", settings=None, first="zero_grad"):
    model = nn.Sequential(nn.Linear(3, 5), nn.Tanh(), nn.Linear(5, 4, False), nn.BatchNorm1d(4))
    model[0].bias.requires_grad = False
    optimizer = getattr(mp.optim, name)(model.eval().parameters(), **settings or {})

    def step(x, y):
        loss = F.cross_entropy(model.train()(x), y)
        if first == "zero_grad":
            optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        if first == "backward":
            optimizer.zero_grad()
        model.eval()
        return loss

    return model, step


def batches(count):
    return [(mp.randn(4, 3).tolist(), mp.randint(4, (4,)).tolist()) for _ in range(count)]


@pytest.mark.parametrize("first", ["zero_grad", "backward"])
@pytest.mark.parametrize(("name", "settings"), OPTIMIZERS[:8])
def test_an_export_goes_on_training_as_the_library_does(name, settings, first):
    (model, step), data = learner(name, settings, first), batches(5)
    step(*data[0])
    before = repr(model.state_dict())
    module, restarted = [module_of(model, data[0][0], train=(step, *data[0])) for _ in range(2)]
    assert repr(model.state_dict()) == before
    for batch in data[:3]:
        assert_close(module.train(*batch), step(*batch), 1e-9)
    restarted.load_state(module.state())
    assert_close(restarted.train(*data[3]), step(*data[3]), 1e-9)
    assert_close(restarted.forward(data[4][0]), model(data[4][0]), 1e-9)


def test_a_scalar_network_trains_by_hand_in_an_export():
    model = nn.MLP(2, [2, 1])

    def step(x, y):
        model.zero_grad()
        ((model(x) - y) ** 2).backward()
        for p in model.parameters():
            p.data -= 0.1 * p.grad

    module = module_of(model, [0, 0], train=(step, [0, 0], 0))
    for train in (module.train, step) * 2:
        train([1, 2], 0.5)
    assert_close(module.forward([3, 1]), model([3, 1]))


def test_a_failed_step_and_a_wrong_state_change_nothing():
    (model, step), [(x, y)] = learner(), batches(1)
    module = module_of(model, x, train=(step, x, y), dtype="F32")
    other_model, other_step = learner()
    other_model[0].bias.data = model[0].bias.data  # which is frozen
    state, other = module.state(), module_of(other_model, x, train=(other_step, x, y), dtype="F32")
    with pytest.raises(IndexError, match="class 9"):
        module.train(x, [0, 0, 0, 9])
    for wrong in (state[:-1], other.state()):
        with pytest.raises(ValueError, match="not a state of this model"):
            module.load_state(wrong)
    assert module.state() == state


def test_a_step_that_could_not_be_repeated_is_refused():
    (model, step), [(x, y)] = learner(first="neither"), batches(1)
    for train, error, message in [
        ((step, x, y), RuntimeError, r"call zero_grad\(\)"),
        ((model, x), RuntimeError, "must update weights"),
        (step, TypeError, "a tuple"),
    ]:
        with pytest.raises(error, match=message):
            mp.export(model, x, train=train)
