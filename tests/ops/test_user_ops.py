import math
import pickle
from math import erfc

import pytest

import micrograd_pure as mp

from ..support import assert_close, compiled, exported

SCALE = 3.0


def _scaled_tail(x: float) -> float:
    return SCALE * erfc(x)


tail = mp.Op("tail", _scaled_tail, lambda g, out, x: -g * SCALE * 2 / math.pi**0.5 * mp.exp(-x * x))
mix = mp.Op(
    "mix",
    lambda x, y: math.sin(x) * y,
    lambda g, out, x, y: g * mp.cos(x) * y,
    lambda g, out, x, y: g * mp.sin(x),
)
power_sum = mp.TensorOp(
    "power_sum",
    lambda rows, shape, options: sum(x ** options["p"] for x in rows),
    lambda g, out, x, options: g * options["p"] * x ** (options["p"] - 1),
    shape=lambda shape, options: (),
)


@pytest.mark.parametrize("f", [tail, lambda x: mix(x, x[0]), lambda x: power_sum(x, {"p": 3})])
def test_a_declared_op_works_in_every_mode(f):
    assert mp.gradcheck(f, [0.3, -0.8], order=3)
    x, expected = mp.Value([0.5, 0.1]), mp.grad(lambda x: mp.sum(f(x)))([0.5, 0.1])
    compiled(f)(x).backward()
    assert_close(x.grad, expected)
    value, [grad] = exported(f, [0, 0], grad=True)([0.5, 0.1])
    assert_close(value, f(x))
    assert_close(grad, expected)


def test_rules_get_ieee_arithmetic_on_scalars():
    root = mp.Op("root", abs, lambda g, out, x: g * x**-0.5)
    assert mp.grad(root)(0.0) == math.inf
    assert math.isnan(mp.grad(root)(-1.0))


def test_a_failing_rule_leaves_gradients_alone():
    broken = mp.Op("broken", abs, lambda g, out, x: [][0])
    a, b = mp.Value(1.0), mp.Value(2.0)
    with pytest.raises(IndexError):
        (broken(a) + b).backward()
    assert (a.grad, b.grad) == (0, 0)


def test_a_kernel_is_held_to_its_shape():
    wrong = mp.TensorOp("wrong", lambda rows, shape: rows[1:], None, shape=lambda shape: shape)
    with pytest.raises(mp.ShapeError, match=r"wrong returned shape \(1,\), not \(2,\)"):
        wrong([1, 2])


def test_export_refuses_what_would_not_stand_alone():
    needs_pickle = mp.Op("odd", lambda x: len(pickle.dumps(x)), None)
    with pytest.raises(TypeError, match="the module pickle"):
        mp.export(needs_pickle, 1.0)


def test_names_never_become_code():
    evil = '"""\nraise SystemExit\n#'
    op = mp.Op(evil, math.sin, lambda g, out, x: g * mp.cos(x))
    w = mp.Value(2.0, label=evil)
    assert "SystemExit" not in mp.export(lambda x: op(w * x), 1.0) + mp.jit(op).source(w)
