"""Masks stay masks and positions stay integers, wherever PyTorch's do."""

import copy
import json
import math

import pytest

import micrograd_pure as mp
from micrograd_pure import Value

from ..support import compiled, exported, pytorch

#: Each gets the library, two masks and two tensors of positions, all of shape (2, 2).
CALLS = [
    "a * b", "a + b", "a + b + a", "a * True", "a * 1", "a + 1", "a * 1.0", "a * i", "a / 2",
    "m.add(a, b)", "m.mul(a, b)", "m.maximum(a, b)", "m.minimum(a, i)", "m.where(a, b, a)",
    "m.where(a, b, False)", "m.where(a, i, j)", "m.where(a, i, -1)", "m.where(a, 1, 0)",
    "m.where(a, i, 0.5)", "a.amax(0)", "a.amin(1)", "a.max(1).values", "a.max()", "a.sum(0)",
    "a.sum()", "a.cumsum(1)", "a.prod(1)", "a.masked_fill(b, 0)", "a.masked_fill(b, True)",
    "m.cat([a, b])", "m.cat([a, i])", "m.stack([a, b], 1)", "m.stack([i, j])", "a.T",
    "a.flip((0,))",
    "a.gather(1, i)", "a[i]", "a.diagonal()", "a.split(1)[1]", "F.pad(a, (1, 0))",
    "F.pad(a, (0, 1), value=1)", "F.pad(i, (1, 1), value=-100)", "i + j", "i - 1", "2 * i", "-i",
    "i**2", "i / 2", "i + 0.0", "abs(i - j)", "i.relu()", "i.clamp(0, 1)", "i.clamp(0.5)", "i @ j",
    "i.sum(1)", "i.cumsum(0)", "i.amax(0)", "i.min(0).indices", "i.masked_fill(a, -100)", "i[a[0]]",
    "i + m.arange(2)", "m.arange(2.0) + i", "m.arange(0, 2, 1.0) + i", "i.exp()", "i == j",
    "m.einsum('ij,jk', i, j)", "~(i.sum() > 0)", "(i.sum() > 0) * (j.sum() > 0)", "i.argmax() + 1",
]  # fmt: skip


def operands(make):
    x, y = make([[1.0, 5.0], [4.0, 3.0]]), make([[[0.0, 1.0], [1.0, 0.0]], [[0.0, 1.0]] * 2])
    return x > 2, x < 4.5, y.argmax(2), y.argmin(0)


def spelled(result):
    return repr(result.tolist() if hasattr(result, "tolist") else result)


@pytest.mark.parametrize("call", CALLS)
def test_kinds_and_entries_are_pytorchs(call):
    torch, inputs = pytorch(), operands(mp.array)
    plain, theirs = (
        eval("lambda a, b, i, j: " + call, {"m": m, "F": m.nn.functional}) for m in (mp, torch)
    )
    expected = spelled(theirs(*operands(torch.tensor)))
    assert spelled(plain(*inputs)) == expected
    assert (
        spelled(plain(*[Value(x, requires_grad=False) for x in inputs[:3]], inputs[3])) == expected
    )
    if "[a[" not in call:  # the shape of that result depends on the data
        assert spelled(compiled(plain)(*inputs)) == expected
        assert spelled(exported(plain, *inputs)(*inputs)) == expected


def test_a_product_of_masks_selects():
    x = mp.array([10, 20, 30, 40])
    assert x[(x > 15) * (x < 35)].tolist() == [20, 30]
    assert x[(x < 15) + (x > 35)].tolist() == [10, 40]


def test_writing_into_a_mask_or_positions_keeps_the_kind_where_it_can():
    assert spelled(mp.array([True, False]).put(1, 1)) == "[True, True]"
    assert spelled(mp.arange(3).put([0, 1], [7, 8])) == "[7, 8, 2]"
    assert spelled(mp.arange(2).put(0, 0.5)) == "[0.5, 1.0]"
    assert spelled(mp.array([mp.arange(2), mp.arange(2)])) == "[[0, 1], [0, 1]]"


def test_what_is_trained_is_floats():
    mask = Value([True, True], requires_grad=False)
    mask.requires_grad = True
    for x in (mask, Value([True, True]), Value(mp.arange(1, 3) ** 0)):
        total = x + x
        total.backward()
        assert (spelled(total), spelled(x.grad)) == ("[2.0, 2.0]", "[2.0, 2.0]")


def test_integers_too_large_to_be_exact_are_read_as_floats():
    assert spelled(mp.arange(2, 4) ** 1000) == repr([2.0**1000, math.inf])


def test_a_result_of_no_shape_is_a_number_with_the_tensor_methods():
    x = mp.array([1, 3])
    total, where, flag = x.sum(), x.argmax(), x.sum() > 0
    assert isinstance(total, float) and ["a", "b"][where] == "b" and [0] * where == [0]
    assert spelled([y.item() for y in (total / 2, 1 + where, ~flag, flag * flag, flag + flag)]) == (
        "[2.0, 2, False, True, 2]"
    )
    assert (total.sqrt(), total.shape, total.unsqueeze(0).shape) == (2, (), (1,))
    assert (1 / (total - 4), math.isnan((-total) ** 0.5)) == (math.inf, True)
    assert f"{total} {where} {flag} {total:.2f}" == "4.0 1 True 4.00"
    assert json.dumps(total) == "4.0" and {4.0: "four"}[copy.deepcopy(total)] == "four"
    assert (5 * ~(Value(1.0) > 0), (total * Value(2.0)).data) == (0, 8)
