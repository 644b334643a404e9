"""A parameter is trained and saved, or something raises."""

import collections
import copy
import itertools
import types

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn
from micrograd_pure.nn import functional as F

from ..support import assert_close

ASKING = [nn.Module.parameters, nn.Module.state_dict, nn.Module.named_parameters, copy.deepcopy]


class Bag(nn.Module):
    def __init__(self, item):
        self.item = item

    def forward(self, x):
        self.out = x * 2
        return self.out


class Slotted:
    __slots__ = ("weight",)

    def __init__(self):
        self.weight = Value(1.0)


@pytest.mark.parametrize("ask", ASKING)
@pytest.mark.parametrize(
    "make",
    [
        lambda: Value(mp.randn(2, 2)) * 0.01,
        lambda: [Value(1.0) / 2],
        lambda: {"w": Value([[1, 2]]).T},
        lambda: {Value(1.0)},
        lambda: collections.deque([nn.ReLU()]),
        lambda: [types.SimpleNamespace(inner=types.SimpleNamespace(layers=[nn.Linear(1, 1)]))],
        Slotted,
    ],
)
def test_what_would_not_be_trained_is_refused(make, ask):
    model = nn.Sequential(Bag(make()))
    model(Value(1.0))
    with pytest.raises(TypeError, match="item.*neither trained nor saved"):
        ask(model)


def test_results_and_references_may_be_kept():
    model = nn.Sequential(Bag(None), nn.Linear(1, 1), Bag(None))
    model[0].item = [mp.optim.Adam(model.parameters()), types.SimpleNamespace(peer=model[1])]
    for _ in range(2):
        model(Value([1.0]))
        assert list(model.state_dict()) == ["1.weight", "1.bias"]


def test_data_cannot_take_the_place_of_a_parameter():
    layer = nn.Linear(2, 2)
    weight = layer.weight
    with mp.no_grad():
        for data in (mp.eye(2), weight.detach(), weight / weight.norm(), [[1, 0], [0, 1]], 0.0):
            with pytest.raises(TypeError, match=r"assign to weight\.data"):
                layer.weight = data
    assert layer.parameters()[0] is weight
    layer.bias = None
    layer.bias = mp.zeros(2)
    assert layer.parameters() == [weight]


@pytest.mark.parametrize(
    "line", ["n.b = n.b - 0.1", "n.w[0] = n.w[0] * 2", "n.w = [-w for w in n.w]"]
)
def test_a_result_in_the_place_of_a_parameter_is_refused_when_parameters_are_asked_for(line):
    neuron = nn.Neuron(2)
    neuron([1, 2])
    exec(line, {"n": neuron})
    with pytest.raises(TypeError, match=r"\.data"):
        neuron.parameters()


def test_a_parameter_made_from_a_result_stays_one_when_frozen():
    w = (Value(1.0) * 2).detach()
    w.requires_grad = True
    model = Bag(w)
    w.requires_grad = False
    assert model.parameters() == [w]


def test_a_named_layer_of_a_sequential_runs():
    model = nn.Sequential(nn.Linear(1, 1))
    model.head, model.note = nn.Linear(1, 3), "not a layer"
    model.append(nn.Linear(3, 2))
    model[1] = nn.Linear(1, 3, bias=False)
    assert model([1]).shape == (2,)
    assert list(model.state_dict()) == ["0.weight", "0.bias", "head.weight", "2.weight", "2.bias"]


def test_modules_that_list_their_neighbours():
    cells = {spot: nn.Linear(1, 1) for spot in itertools.product(range(5), range(6))}
    for (i, j), cell in cells.items():
        cell.near = [cells[p, q] for p, q in cells if abs(i - p) + abs(j - q) == 1]
    grid = Bag(list(cells.values()))
    assert (
        len(grid.parameters()) == len(grid.state_dict()) == 60 and len(grid.eval().modules()) == 31
    )
    assert repr(grid).count("in_features") == 30
    grid.load_state_dict({**grid.state_dict(), "item.29.bias": [7]})
    assert cells[4, 5].bias.tolist() == [7]


def test_a_mask_in_a_buffer_hides_the_future(tmp_path):
    causal = mp.arange(3).unsqueeze(1) >= mp.arange(3)
    first, second, x = Bag(None), Bag(None), mp.randn(3, 2)
    first.register_buffer("mask", causal)
    second.register_buffer("mask", ~causal)
    mp.save(first.state_dict(), tmp_path / "state")
    second.load_state_dict(mp.load(tmp_path / "state"))
    for mask in (first.mask, second.mask[:3, :3], copy.deepcopy(first).mask):
        found = F.scaled_dot_product_attention(x, x, x, mask)
        assert_close(found, F.scaled_dot_product_attention(x, x, x, is_causal=True))


def test_a_buffer_is_rebound_and_keeps_a_graph_as_in_pytorch():
    model, w = Bag(None), Value(2.0)
    model.register_buffer("state", 1.0)
    start = model.state
    for _ in range(3):
        model.state *= w
    model.state.backward()
    assert (start.data, w.grad, model.state_dict(), model.parameters()) == (1, 12, {"state": 8}, [])


def test_micrograds_spellings():
    from micrograd_pure.engine import Value as same

    relu, linear = nn.Layer(1, 1, nonlin=True), nn.Neuron(1, nonlin=False)
    for neuron in (relu.neurons[0], linear):
        neuron.w[0].data, neuron.b.data = 1.0, 0.0
    assert (same, relu([-3]).data, relu([3]).data, linear([-3]).data) == (Value, 0, 3, -3)
