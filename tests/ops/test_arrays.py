"""Arrays against NumPy, and gradients against finite differences, over random shapes."""

import copy
import itertools
import math
import operator
import pickle
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

import micrograd_pure as mp

from ..op_table import random_tensor
from ..support import assert_close, pytorch

SHAPES = npst.array_shapes(min_dims=1, max_dims=4, min_side=0, max_side=3)
SIDES = dict(min_side=0, max_side=3, max_dims=3)


def agree(f, *shapes, reference=None):
    rng = random.Random(str(shapes))
    inputs = [random_tensor(rng, shape, (0.5, 2)) for shape in shapes]
    assert_close(f(*inputs), (reference or f)(*map(np.array, inputs)))
    assert mp.gradcheck(f, *inputs)


@given(
    npst.mutually_broadcastable_shapes(num_shapes=2, **SIDES),
    st.sampled_from(["add", "sub", "mul", "truediv", "pow"]),
)
def test_broadcasting(shapes, name):
    agree(getattr(operator, name), *shapes.input_shapes)


@given(
    npst.mutually_broadcastable_shapes(
        signature=np.matmul.signature, min_side=0, max_side=3, max_dims=2
    )
)
def test_matmul(shapes):
    agree(operator.matmul, *shapes.input_shapes)


@given(SHAPES, st.data(), st.booleans(), st.sampled_from(["sum", "prod"]))
def test_reductions(shape, data, keep, name):
    dims = data.draw(npst.valid_tuple_axes(len(shape)))
    agree(
        lambda x: getattr(x, name)(dims, keep),
        shape,
        reference=lambda x: getattr(x, name)(dims, keepdims=keep),
    )


@given(SHAPES, st.data())
def test_permute_and_reshape(shape, data):
    order = data.draw(st.permutations(range(len(shape))))
    agree(
        lambda x: x.permute(order).reshape(shape),
        shape,
        reference=lambda x: x.transpose(order).reshape(shape),
    )


@given(SHAPES, st.data())
def test_basic_indexing(shape, data):
    key = data.draw(npst.basic_indices(shape, allow_newaxis=True))
    agree(lambda x: x[key], shape)


@pytest.mark.parametrize("seed", range(150))
def test_mixed_indexing_and_put(seed):
    rng, shape = random.Random(seed), (2, 3, 2, 3)
    items = [0, -1, slice(None), slice(None, None, -1), [1, 0], [[0], [1]], [-1], None]
    key = [rng.choice(items) for _ in range(rng.randint(1, 3))]
    key = tuple(key + rng.choice([[], [..., [True, False, True]], [..., [2, 2]], [True]]))

    def assigned(x, y):
        x = x.copy()
        x[key] = y
        return x

    try:
        agree(lambda x: x[key], shape)
    except IndexError as error:
        assert "NumPy and PyTorch" in str(error) and any(type(item) is int for item in key)
        return
    agree(lambda x, y: x.put(key, y), shape, (), reference=assigned)


def test_an_index_is_refused_where_numpy_and_pytorch_disagree():
    theirs = pytorch().arange(81.0).reshape(3, 3, 3, 3)
    for key in itertools.product([0, slice(None), [1, 0, 2], None], repeat=4):
        if np.array_equal(theirs[key], theirs.numpy()[key]):
            assert_close(mp.array(theirs)[key], theirs[key])
        else:
            with pytest.raises(IndexError, match="a step of its own"):
                mp.array(theirs)[key]


def test_a_mask_selects_and_numbers_index():
    x = mp.array([10, 20, 30])
    assert x[[True, False, True]].tolist() == [10, 30]
    assert x[[1, 0, 1]].tolist() == [20, 10, 20]
    assert x[np.array([True, False, True])].tolist() == [10, 30]
    assert x[2.0] == 30
    assert (x > 10).reshape(1, 3)[0].tolist() == [False, True, True]
    assert (x == [10, 0, 30]).sum() == 2


def test_arrays_cannot_be_changed():
    source = [[1.0, 2.0]]
    a = b = mp.array(source)
    source[0][0] = a.tolist()[0][1] = 9.0
    b += 1
    assert a.tolist() == [[1, 2]]
    with pytest.raises(TypeError, match="put"):
        a[0] = 1
    with pytest.raises(ValueError, match="single number"):
        bool(a)


def test_creation():
    assert_close(mp.eye(2, 3), np.eye(2, 3))
    assert_close(mp.arange(5, 0, -1.5), np.arange(5, 0, -1.5))
    assert_close(mp.linspace(-1, 0.3, 7), np.linspace(-1, 0.3, 7))
    assert_close(mp.full((2, 0, 3), 1), np.ones((2, 0, 3)))
    assert_close(mp.one_hot([[1], [0]]), [[[0, 1]], [[1, 0]]])
    draws = mp.randn(20_000)
    assert abs(draws.mean()) < 0.03 and abs(draws.std() - 1) < 0.03
    random.seed(1)
    expected = [random.random(), random.random()]
    random.seed(1)
    assert mp.rand(2).tolist() == expected


def test_numpy_on_the_left_keeps_the_graph():
    x = mp.Value([1, 2])
    (np.array([3, 4]) * x + np.float64(2) * x + np.eye(2) @ x).backward()
    assert x.grad.tolist() == [6, 7]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_keep_shape_and_kind(clone):
    assert clone(mp.zeros(0, 3)).shape == (0, 3)
    assert mp.array([1, 2])[clone(mp.array([True, False]))].tolist() == [1]


def test_the_deepest_tensor_works():
    x = mp.Value(mp.ones((1,) * 30 + (2, 2)))
    (x * x.transpose()).tanh().sum().backward()
    assert_close(x.grad.flatten(), [2 / math.cosh(1) ** 2] * 4)


def circular():
    items = []
    items += [items, items]
    return items


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        ([[1, 2], [3]], mp.ShapeError, r"data\[1\] has length 1"),
        ([[1, 2], 3], mp.ShapeError, r"data\[1\] is a number"),
        ("1", TypeError, "data is not a real number but a str"),
        ([1, None], TypeError, r"data\[1\] is not a real number"),
        ([1j], TypeError, "complex"),
        (circular(), mp.ShapeError, "contains itself"),
        (eval("[" * 33 + "]" * 33), mp.ShapeError, "limit of 32"),
        ([[[0] * 1000] * 1000] * 1000, mp.ShapeError, "past the limit"),
        ([mp.Value(1.0), 2], TypeError, "stack.*detach"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("make", [mp.Value, mp.array])
def test_bad_data_is_refused_by_place(make, data, error, message):
    with pytest.raises(error, match=message):
        make(data)


def test_einsum_builds_no_outer_product_that_another_order_avoids():
    a, b, c = (mp.Value(mp.randn(6, 6)) for _ in range(3))
    result = mp.einsum("ij,kl,jk->il", a, b, c)
    assert_close(result, a @ c @ b)
    assert max(node.numel() for node in mp.trace(result)[0]) == 36


def test_one_hot_refuses_before_it_allocates():
    with pytest.raises(mp.ShapeError, match=r"one_hot: shape \(3, 90000001\) is past the limit"):
        mp.one_hot([9e7, 1, 2])
