"""No attempt to change a parameter is lost in silence."""

import contextlib
import operator

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn

each_mode = pytest.mark.parametrize("mode", [contextlib.nullcontext, mp.no_grad])


def in_a_module():
    return nn.Linear(1, 1).bias


def frozen():
    p = in_a_module()
    p.data, p.requires_grad = 0.0, False
    return p


def with_a_gradient():
    p = Value([0.0])
    p.backward()
    return p


def in_an_optimizer():
    return mp.optim.SGD([Value([0.0])]).params[0]


@each_mode
@pytest.mark.parametrize("name", ["iadd", "isub", "imul", "itruediv", "ipow", "imatmul"])
@pytest.mark.parametrize("make", [in_a_module, frozen, with_a_gradient, in_an_optimizer])
def test_augmented_assignment_to_a_parameter_raises(make, name, mode):
    p = make()
    for right in ([2], mp.ones(1), Value([2]), 0.1 * (p.grad + 0.01 * p), p.detach()):
        with mode(), pytest.raises(TypeError, match=r"p\.data \S+= .* or p = p "):
            getattr(operator, name)(p, right)


@each_mode
@pytest.mark.parametrize("order", [1, -1])
def test_a_total_takes_numbers_and_values_in_any_order(order, mode):
    loss = Value(0.0)
    with mode():
        for s in [Value(2.0), Value(0.5)][::order]:
            loss += max(0, 1 - s)
    assert loss.data == 0.5


def test_a_forward_pass_may_start_a_sum_from_its_bias():
    class Unit(nn.Module):
        def __init__(self):
            self.w, self.b = Value(2.0), Value(1.0)

        def __call__(self, x):
            act = self.b
            act += self.w * x
            return act

    unit = Unit()
    for _ in range(2):
        unit(3).backward()
    with mp.no_grad(), pytest.raises(TypeError, match="p = p \\+"):
        unit(3)
    assert (unit.b.data, unit.b.grad, unit.w.grad) == (1, 2, 6)


@each_mode
@pytest.mark.parametrize("line", [
    "w[0].grad", "w.T[1].grad", "w[0].data -= 1", "w.flatten().data = 0", "w[0, 1].grad = 0",
    "for row in w: row -= 1", "w.detach().data -= 1", "d = w.detach(); d -= 1",
])  # fmt: skip
def test_a_part_of_a_parameter_is_not_mistaken_for_it(line, mode):
    w = Value([[1, 2], [3, 4]])
    (w * w).sum().backward()
    with mode(), pytest.raises((RuntimeError, TypeError), match=r"\.(data|grad)"):
        exec(line, {"w": w})


def test_a_part_that_was_used_has_its_own_gradient():
    w = Value([1, 2])
    first = w[0]
    assert first.grad == 0
    (first * 3).backward()
    assert first.grad == 3
