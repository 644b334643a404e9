"""Every sample of the op table, in every mode, always under a random upstream gradient."""

import random

import pytest

import micrograd_pure as mp
from micrograd_pure.engine.graph import operation_of
from micrograd_pure.ops.operands import shape_of
from micrograd_pure.ops.primitive import all_ops

from ..layer_table import FUNCTIONS
from ..op_table import REFUSALS, SAMPLES, N, random_tensor
from ..support import (
    as_numpy,
    assert_all_close,
    assert_close,
    by_name,
    compact,
    compiled,
    exported,
    pytorch,
)

ALL = SAMPLES + FUNCTIONS
EMPTY = [s for s in SAMPLES if s.may_be_empty and any(N in shape for shape in s.shapes)]


def like(x):
    return random_tensor(random, tuple(shape_of(x)))


def value_and_grads(f, inputs, upstream=None):
    values = [mp.Value(x) for x in inputs]
    out = f(*values)
    upstream = like(out) if upstream is None else upstream
    out.backward(upstream)
    return [out] + [value.grad for value in values], upstream


def against_pytorch(sample, inputs, orders):
    torch = pytorch()
    found, upstream = value_and_grads(sample, inputs)
    theirs = [torch.tensor(as_numpy(x), requires_grad=True) for x in inputs]
    out = (sample.reference or sample.ours)(torch, *theirs)
    g = torch.tensor(as_numpy(upstream))
    grads = torch.autograd.grad(out, theirs, g, create_graph=True, materialize_grads=True)
    assert_all_close(found, [out, *grads], 1e-10)
    tangents = [like(x) for x in inputs]
    slope = sum((d * torch.tensor(as_numpy(t))).sum() for d, t in zip(grads, tangents))
    assert_close(mp.sum(mp.jvp(sample, inputs, tangents)[1] * upstream), slope, 1e-10)
    if orders == 2:
        slope = slope + 0 * sum(x.sum() for x in theirs)
        second = torch.autograd.grad(slope, theirs, materialize_grads=True)
        first = mp.grad(lambda *xs: mp.sum(sample(*xs) * upstream), range(len(inputs)))
        assert_all_close(mp.jvp(first, inputs, tangents)[1], second, 1e-9)


@by_name(ALL)
def test_agrees_with_pytorch(sample):
    against_pytorch(sample, sample.inputs(0), 2)


@by_name(EMPTY)
def test_empty_dimensions_agree_with_pytorch(sample):
    against_pytorch(sample, sample.inputs(0, n=0), 1)


@by_name(ALL)
def test_both_modes_match_finite_differences_to_second_order(sample):
    assert mp.gradcheck(sample, *sample.inputs(1, n=2), order=2)


@by_name(ALL)
def test_plain_data_gives_the_same_result(sample):
    inputs = sample.inputs(2)
    values = [mp.Value(x) for x in inputs]
    result = sample(*inputs)
    assert isinstance(result, (float, mp.Array))
    assert_close(result, sample(*values), 0)


@by_name(ALL)
def test_gradients_keep_their_digits_once_the_rules_are_fused(sample):
    inputs = sample.inputs(7, n=5)
    expected, upstream = value_and_grads(sample, inputs)
    for _ in range(4):
        assert_all_close(value_and_grads(sample, inputs, upstream)[0], expected, 0)


@by_name(ALL)
@pytest.mark.parametrize("n", [1, 3])
def test_compact_rows_give_the_very_same_results(sample, n):
    inputs = sample.inputs(2, n)
    for f in (sample, compiled(sample)):
        expected, upstream = value_and_grads(f, inputs)
        found = value_and_grads(f, list(map(compact, inputs)), compact(upstream))[0]
        assert_all_close(found, expected, 0)


@by_name(ALL)
@pytest.mark.parametrize("n", [1, 3])
def test_jit_matches_eager_on_fresh_inputs(sample, n):
    fast = compiled(sample)
    for seed in (3, 4):
        expected, upstream = value_and_grads(sample, sample.inputs(seed, n))
        assert_all_close(value_and_grads(fast, sample.inputs(seed, n), upstream)[0], expected)


@by_name(EMPTY)
def test_jit_matches_eager_on_empty_inputs(sample):
    expected, upstream = value_and_grads(sample, sample.inputs(0, 0))
    assert_all_close(value_and_grads(compiled(sample), sample.inputs(0, 0), upstream)[0], expected)


@by_name(ALL)
def test_export_matches_eager_on_fresh_inputs(sample):
    forward, inputs = exported(sample, *sample.inputs(5), grad=True), sample.inputs(6)
    value, grads = forward(*[as_numpy(x).tolist() for x in inputs])
    assert_all_close([value, *grads], value_and_grads(sample, inputs, 1.0)[0])


def test_the_table_reaches_every_rule():
    used = {"weighted_sum", "identity", "scatter", "lane_dot", "sech2", "cofactor"}  # not public
    for sample in ALL:
        nodes, _ = mp.trace(sample(*map(mp.Value, sample.inputs(0))))
        used |= {operation_of(node).name for node in nodes if operation_of(node)}
    assert used == {name for name, op in all_ops().items() if op.differentiable}


@pytest.mark.parametrize(("call", "error", "message"), REFUSALS)
@pytest.mark.parametrize("wrap", [lambda f: f, mp.jit], ids=["eager", "jit"])
def test_refusals_name_the_cause_and_change_nothing(call, error, message, wrap):
    x = mp.Value([[1, 2, 3], [4, 5, 6]])
    x.grad = 7.0
    with pytest.raises(error, match=message):
        wrap(call)(x)
    assert (x.tolist(), x.grad.tolist()) == ([[1, 2, 3], [4, 5, 6]], [[7, 7, 7]] * 2)


STEPS = [
    lambda m, a, b: a * b.tanh(),
    lambda m, a, b: (a @ b.T).sin(),
    lambda m, a, b: a / (1 + b * b),
    lambda m, a, b: a.softmax(0) - b.mean(1, keepdim=True),
    lambda m, a, b: m.where(a > b + 0.01, a.sigmoid(), b),
    lambda m, a, b: m.cat([a[1:], b[:1]]).cumsum(1),
    lambda m, a, b: a[[2, 0, 0]] + b.logsumexp(0),
    lambda m, a, b: (a * a + 1) ** b.sum().cos(),
]


@pytest.mark.parametrize("seed", range(40))
def test_random_compositions_agree_with_pytorch(seed):
    rng = random.Random(seed)
    plan = [(rng.choice(STEPS), rng.randrange(n), n - 1) for n in range(2, 9)]

    def composed(m, *made):
        for step, a, b in plan:
            made += (step(m, made[a], made[b]),)
        return made[-1]

    sample = type(SAMPLES[0])(f"composition {seed}", composed, [(3, 3), (3, 3)], (-1, 1))
    against_pytorch(sample, sample.inputs(0), 2)


def test_every_op_is_marked_as_built_in():
    assert [name for name, op in all_ops().items() if not op.builtin] == []
