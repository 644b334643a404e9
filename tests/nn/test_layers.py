"""Every sample of the layer table: against PyTorch, compiled, and exported."""

import copy
import math
import random

import pytest

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F

from ..layer_table import LAYERS, tensors_in
from ..op_table import random_tensor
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


def history(layer, call, sample, make_tensor, optim):
    """Outputs, gradients and state over three training steps and one in eval mode."""
    seen, params = [], dict(layer.named_parameters())
    optimizer = optim.SGD(params.values(), lr=0.1) if params else None
    for step in range(4):
        layer.train(step < 3)
        layer.zero_grad()
        inputs, rng = [make_tensor(x) for x in sample.inputs(step)], random.Random(step)
        outputs = tensors_in(call(*inputs))
        sum((y * make_tensor(random_tensor(rng, tuple(y.shape)))).sum() for y in outputs).backward()
        seen += outputs + [x.grad for x in inputs] + [params[name].grad for name in sorted(params)]
        if optimizer:
            optimizer.step()
        seen += [as_numpy(data) for _, data in sorted(layer.state_dict().items())]
    return seen


def our_history(layer, sample, wrap=lambda f: f):
    return history(layer, wrap(lambda *xs: sample.call(layer, *xs)), sample, mp.Value, mp.optim)


@by_name(LAYERS)
@pytest.mark.filterwarnings("ignore:Using padding='same'")
def test_agrees_with_pytorch(sample):
    torch = pytorch()
    ours, theirs = sample.make(nn), sample.make(torch.nn)
    ours.load_state_dict(theirs.state_dict())
    assert list(ours.state_dict()) == list(theirs.state_dict())
    expected = history(
        theirs,
        lambda *xs: sample.call(theirs, *xs),
        sample,
        lambda x: torch.tensor(as_numpy(x), requires_grad=True),
        torch.optim,
    )
    assert_all_close(our_history(ours, sample), expected, 1e-9)


@by_name(LAYERS)
def test_jit_matches_eager(sample):
    layer = sample.make(nn)
    twin = copy.deepcopy(layer)
    assert_all_close(our_history(twin, sample, compiled), our_history(layer, sample))


@by_name(LAYERS)
def test_compact_weights_train_the_very_same(sample):
    layer = sample.make(nn)
    twin = nn.utils.skip_init(sample.make, nn)
    twin.load_state_dict({name: compact(x) for name, x in layer.state_dict().items()})
    assert_all_close(our_history(twin, sample), our_history(layer, sample), 0)


@by_name(LAYERS)
def test_export_matches_eager(sample):
    layer = sample.make(nn).eval()

    def f(*inputs):
        return tuple(tensors_in(sample.call(layer, *inputs)))

    value, grads = exported(f, *sample.inputs(0), grad=True)(*sample.inputs(1))
    inputs = [mp.Value(x) for x in sample.inputs(1)]
    sum(y.sum() for y in f(*inputs)).backward()
    assert_all_close([*value, *grads], [*f(*inputs), *[x.grad for x in inputs]])


@pytest.mark.parametrize(
    "make",
    [
        lambda nn: nn.Linear(50, 400),
        lambda nn: nn.Conv2d(8, 400, 3, groups=2),
        lambda nn: nn.Embedding(100, 50),
        lambda nn: nn.LSTM(20, 100),
        lambda nn: nn.MultiheadAttention(60, 2),
    ],
)
def test_initial_weights_spread_as_pytorchs_do(make):
    theirs = make(pytorch().nn).state_dict()
    for name, data in make(nn).state_dict().items():
        assert data.std() == pytest.approx(theirs[name].std().item(), rel=0.1)


def test_dropout_keeps_the_mean_and_selects():
    x = mp.Value(mp.ones(10_000))
    y = nn.Dropout(0.25)(x)
    y.backward()
    assert set(y.tolist()) == {0, 4 / 3} and abs(y.data.mean() - 1) < 0.02
    assert_close(x.grad, y)
    assert F.dropout([math.inf], 1.0).tolist() == [0]


def test_max_pool_gives_a_tie_to_the_first():
    assert mp.grad(lambda x: F.max_pool2d(x, 2).sum())(mp.ones(1, 2, 2)).tolist() == [
        [[1, 0], [0, 0]]
    ]


def test_binary_losses_at_the_ends():
    assert F.binary_cross_entropy([0, 1, 1], [1, 0, 1], reduction="none").tolist() == [100, 100, 0]
    assert F.binary_cross_entropy_with_logits([-1000, 1000], [1, 1], reduction="none").tolist() == [
        1000,
        0,
    ]


def test_scalar_networks():
    assert nn.MLP(2, [3, 1, 1])([1, -2]).shape == ()
    model = nn.MLP(2, [3], activation="relu", output_activation=None)
    F.cross_entropy(model([1, 2]), 1).backward()
    assert all(p.grad != 0 for p in model.parameters())
    assert_close(mp.stack(model([5, 6])), mp.stack(model(mp.array([5, 6]))))
    assert mp.gradcheck(nn.MLP(2, [2, 1]), [0.3, -0.4], order=2)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: nn.Neuron(2)([1, 2, 3]), mp.ShapeError, "2 weights got 3"),
        (lambda: nn.MLP(2, [3, 1])([[1, 2], [3, 4]]), mp.ShapeError, "for x in batch"),
        (lambda: nn.MLP(2, [3, 1])(mp.Value(mp.eye(2))), mp.ShapeError, "for x in batch"),
        (lambda: nn.Neuron(2)([1, "2"]), TypeError, "not a real number"),
        (lambda: nn.Linear(2, 1)([1, 2, 3]), mp.ShapeError, r"\(3,\) does not fit"),
        (lambda: F.mse_loss([[1], [2]], [1, 2]), mp.ShapeError, "mse_loss"),
        (lambda: F.cross_entropy([[1, 2]], [2]), IndexError, "class 2"),
        (lambda: F.cross_entropy([[1, 2]], [-1]), IndexError, "class -1"),
        (lambda: F.cross_entropy([[1, 2]], [0.5]), IndexError, "class 0.5"),
        (lambda: F.cross_entropy([[1, 2]], [0, 1]), mp.ShapeError, "classes of shape"),
        (lambda: F.binary_cross_entropy([1.5], [1]), ValueError, "probability"),
        (lambda: F.l1_loss([1], [1], reduction="avg"), ValueError, "reduction"),
        (lambda: nn.Embedding(3, 2)([-1]), IndexError, "class -1"),
        (lambda: nn.Conv2d(2, 1, 3)(mp.zeros(1, 3, 3)), mp.ShapeError, "conv2d"),
        (lambda: nn.Conv1d(1, 1, 3)(mp.zeros(1, 2)), mp.ShapeError, "window"),
        (lambda: nn.BatchNorm1d(2)([[1, 2]]), mp.ShapeError, "2 entries"),
        (lambda: nn.LSTM(2, 2)(mp.zeros(3, 1)), mp.ShapeError, "cannot take"),
        (lambda: nn.MaxPool2d(2, return_indices=True), TypeError, "return_indices"),
        (lambda: nn.LSTM(2, 2, proj_size=1), TypeError, "proj_size"),
        (lambda: nn.Softmax()(mp.zeros(2, 2, 2)), TypeError, "needs a dim"),
        (lambda: nn.ReLU().train("eval"), ValueError, "True or False"),
        (
            lambda: F.scaled_dot_product_attention(*[mp.eye(2)] * 3, (mp.eye(2) > 0) * 1),
            TypeError,
            "mask == 1",
        ),
        (lambda: nn.Sequential([nn.ReLU()]), TypeError, "one by one"),
    ],
)
def test_refusals(call, error, message):
    with pytest.raises(error, match=message):
        call()
