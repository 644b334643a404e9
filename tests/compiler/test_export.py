import ast
import math
import random

import pytest

import micrograd_pure as mp
from micrograd_pure import nn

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
