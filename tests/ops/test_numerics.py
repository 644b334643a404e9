"""Edges: wherever PyTorch's result is finite and right, so is ours."""

import itertools
import math

import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure.nn import functional as F

from ..op_table import BINARY, REDUCTIONS, UNARY
from ..support import as_numpy, assert_close, pytorch, warmed_up

inf, nan = math.inf, math.nan
EDGES = [
    0.0,
    -0.0,
    1e-200,
    -1e-200,
    1e200,
    -1e200,
    inf,
    -inf,
    nan,
    1.0,
    -1.0,
    2.0,
    -3.0,
    0.5,
    1000.0,
    -1000.0,
]


def ours(f, *inputs):
    values = [mp.Value(x) for x in inputs]
    out = f(*values)
    out.backward(-1.5)
    return [as_numpy(out)] + [as_numpy(value.grad) for value in values]


def theirs(f, *inputs):
    torch = pytorch()
    tensors = [torch.tensor(x, requires_grad=True) for x in inputs]
    out = f(*tensors)
    out.backward(torch.full_like(out, -1.5))
    return [as_numpy(out)] + [as_numpy(x.grad) for x in tensors]


def disagreements(f, reference, cases):
    """The cases where PyTorch has a value, or a finite gradient, that we do not."""
    found = []
    for case in cases:
        a, b = ours(f, *case), theirs(reference, *case)
        same = np.allclose(a[0], b[0], rtol=1e-12, atol=0, equal_nan=True)
        for x, y in zip(a[1:], b[1:]):
            finite = np.isfinite(y) & bool(np.isfinite(b[0]).all())
            same = same and np.allclose(x[finite], y[finite], rtol=1e-12, atol=1e-15)
        if not same:
            found.append(case)
    return found


@pytest.mark.parametrize("name", UNARY)
def test_unary_edges(name):
    cases = [(x,) for x in EDGES]
    if name == "digamma":  # PyTorch's slope has only 9 digits there: mpmath is the oracle for it
        cases = [(x,) for x in EDGES if x not in (0.5, 1, 2)]
    assert disagreements(getattr(mp, name), getattr(pytorch(), name), cases) == []


@pytest.mark.parametrize("name", BINARY)
def test_binary_edges(name):
    cases = list(itertools.product(EDGES, repeat=2))
    if name == "atan2":  # PyTorch's squares overflow or underflow there: see the test below
        cases = [c for c in cases if 1e-100 < math.hypot(*c) < 1e100 or c == (0, 0)]
    assert disagreements(getattr(mp, name), getattr(pytorch(), name), cases) == []


@pytest.mark.parametrize("name", ["gelu", "silu", "softplus", "leaky_relu", "logsigmoid"])
def test_activation_edges(name):
    reference = getattr(pytorch().nn.functional, name)
    assert (
        disagreements(getattr(F, name), reference, [(x,) for x in EDGES if math.isfinite(x)]) == []
    )


@pytest.mark.parametrize("name", [*REDUCTIONS, "norm", "softmax", "log_softmax", "cumsum"])
def test_reduction_edges(name):
    torch = pytorch()
    reference = getattr(torch, name)
    cases = [([x, y, y],) for x, y in itertools.product(EDGES, repeat=2)]
    if name in ("norm", "std", "var"):  # likewise
        cases = [c for c in cases if not {1e200, 1e-200} & set(map(abs, c[0]))]
    if name == "logsumexp":  # PyTorch's gradient loses digits there
        cases = [c for c in cases if 1e200 not in map(abs, c[0])]
    assert (
        disagreements(lambda x: getattr(mp, name)(x, dim=0), lambda x: reference(x, dim=0), cases)
        == []
    )


def test_clamp_edges():
    cases = [(x,) for x in EDGES]
    assert disagreements(lambda x: x.clamp(0, 1), lambda x: x.clamp(0, 1), cases) == []


@pytest.mark.parametrize("name", [*UNARY, *BINARY])
def test_scalar_tensor_and_compiled_paths_agree_on_edges(name):
    op = getattr(mp, name)
    cases = list(itertools.product(EDGES, repeat=1 + (name in BINARY)))
    columns, fast = list(zip(*cases)), warmed_up(op)
    expected = ours(op, *columns)
    np.testing.assert_allclose(ours(fast, *columns), expected, rtol=1e-15)
    for f in (op, fast):
        np.testing.assert_allclose(
            np.array([ours(f, *case) for case in cases]).T, expected, rtol=1e-15
        )


def test_squares_neither_overflow_nor_underflow():
    for scale in (1e200, 1e-200):
        value, grad = mp.value_and_grad(mp.norm)([3 * scale, 4 * scale])
        assert_close([value / scale, *grad], [5, 0.6, 0.8])
        assert_close(mp.norm([scale, scale], 3) / scale, 2 ** (1 / 3))
        assert_close(mp.std([scale, 3 * scale]) / scale, math.sqrt(2))
        assert_close(mp.grad(mp.atan2)(scale, scale) * scale, 0.5)
    assert_close(mp.grad(mp.logsumexp)([1e200, 1e200]), [0.5, 0.5])


def test_data_far_from_zero():
    x = [1e15 + 1, 1e15 + 2, 1e15 + 4]
    assert_close(mp.var(x), 7 / 3)
    assert_close(mp.grad(mp.var)(x), [-4 / 3, -1 / 3, 5 / 3])
    assert_close(F.layer_norm(x, 3), F.layer_norm([1, 2, 4], 3))
    assert_close(mp.log_softmax(x), mp.log_softmax([1, 2, 4]))


def test_long_sums_do_not_drift():
    assert mp.full([100_000], 0.1).sum() == 10_000.0


def test_products_with_zeros_have_right_second_derivatives():
    assert mp.hessian(mp.prod)([0, 0, 5]).tolist() == [[0, 5, 0], [5, 0, 0], [0, 0, 0]]


def test_detect_anomaly_names_the_op():
    x = mp.Value([1.0, -1.0], label="x")
    with mp.detect_anomaly(), pytest.raises(
        FloatingPointError, match=r"forward pass of log\(x\) made a nan"
    ):
        x.log()
    with mp.detect_anomaly():
        x.masked_fill(x < 0, -inf).softmax().sum().backward()  # an inf that was asked for
    assert x.grad.tolist() == [0, 0]
