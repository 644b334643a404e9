"""Windows and resizing over many sizes, where an edge is easily off by one; and initial weights."""

import itertools

import pytest

import micrograd_pure as mp
from micrograd_pure import nn
from micrograd_pure.nn import functional as F

from ..support import as_numpy, assert_close, pytorch


def assert_both_agree_or_refuse(call, *shapes):
    torch = pytorch()
    inputs = [mp.randn(shape) for shape in shapes]
    try:
        expected = call(torch.nn.functional, *[torch.tensor(as_numpy(x)) for x in inputs])
    except RuntimeError:
        with pytest.raises(ValueError):
            call(F, *inputs)
    else:
        assert_close(call(F, *inputs), expected)


@pytest.mark.parametrize("n", range(1, 8))
def test_pooling(n):
    for size, stride, pad, ceil in itertools.product((1, 2, 4), (1, 2, 3), (0, 1), (False, True)):
        for call in [
            lambda F, x, a=(size, stride, pad, 1, ceil): F.max_pool2d(x, *a),
            lambda F, x, a=(size, stride, pad, ceil, True): F.avg_pool2d(x, *a),
            lambda F, x, a=(size, stride, pad, ceil, False): F.avg_pool2d(x, *a),
        ]:
            assert_both_agree_or_refuse(call, (1, n, 4))
    for size in range(1, 10):
        assert_both_agree_or_refuse(lambda F, x, k=size: F.adaptive_avg_pool1d(x, k), (1, n))


@pytest.mark.parametrize("n", [1, 2, 3, 7, 10, 14, 26])
@pytest.mark.parametrize("mode", [("nearest", None), ("linear", False), ("linear", True)])
def test_interpolation(n, mode):
    asked = [(size, None) for size in range(1, 50)]
    asked += [(None, factor) for factor in (0.3, 0.5, 1.0, 1.1, 1.5, 2.0, 2.3, 3.0)]
    for how in asked:
        assert_both_agree_or_refuse(lambda F, x, how=how: F.interpolate(x, *how, *mode), (1, 1, n))


def test_transposed_convolution():
    for stride, pad, extra, gap in itertools.product((1, 2, 3), (0, 1, 3), (0, 1, 2), (1, 2)):
        assert_both_agree_or_refuse(
            lambda F, x, w, a=(stride, pad, extra, 1, gap): F.conv_transpose2d(x, w, None, *a),
            (1, 2, 5, 6),
            (2, 1, 3, 3),
        )


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("uniform_", (-3, 1)),
        ("normal_", (2, 0.5)),
        ("trunc_normal_", (0, 2, -1, 3)),
        ("xavier_uniform_", (2.0,)),
        ("xavier_normal_", ()),
        ("kaiming_uniform_", (5**0.5,)),
        ("kaiming_normal_", (0, "fan_out", "tanh")),
    ],
)
def test_an_initialiser_spreads_as_pytorchs_does(name, settings):
    torch, shape = pytorch(), (20, 100, 5)
    theirs = getattr(torch.nn.init, name)(torch.empty(shape), *settings)
    ours = getattr(nn.init, name)(nn.Parameter(mp.empty(shape)), *settings)
    places = [500, 2500, 5000, 7500, 9500]
    found, expected = [as_numpy(x.flatten().sort().values[places]) for x in (ours, theirs)]
    assert abs(found - expected).max() < 0.12 * theirs.std().item()


def test_dropout2d_drops_whole_channels():
    channels = nn.Dropout2d(0.25)(mp.ones(40, 100, 1, 2)).flatten(0, 2).tolist()
    assert {tuple(row) for row in channels} == {(0, 0), (4 / 3, 4 / 3)}
    assert abs(mp.mean(channels) - 1) < 0.04
