import copy
import multiprocessing
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn


class Holder(nn.Module):
    def __init__(self):
        self.z = Value(1.0)
        self.parts = {"b": [Value([1, 2])], "a": nn.Linear(1, 1, bias=False)}
        self.tied = self.parts["a"].weight
        self.result = self.z * 2
        with mp.no_grad():
            self.unrecorded = self.z * 3
        self.register_buffer("count", 0)
        self.parts["a"].parent = self


def test_what_counts_as_a_parameter():
    model = Holder()
    assert [name for name, _ in model.named_parameters()] == ["z", "parts.a.weight", "parts.b.0"]
    assert list(model.state_dict()) == ["z", "parts.a.weight", "parts.b.0", "tied", "count"]
    assert not model.eval().parts["a"].training
    assert repr(model) == (
        "Holder(\n  (parts.a): Linear(in_features=1, out_features=1\n"
        "    (parent): Holder(...)\n  )\n)"
    )


def test_a_buffer_stays_one_when_assigned():
    model = Holder()
    model.count = model.count + model.z
    assert model.state_dict()["count"] == 1 and len(model.parameters()) == 3


def test_load_state_dict_names_every_fault_and_changes_nothing():
    model = Holder()
    state = {**model.state_dict(), "z": 5, "parts.b.0": [1], "extra": 1, "tied": "x"}
    del state["count"]
    with pytest.raises(
        ValueError,
        match=r"'parts.b.0' has shape.*'tied'.*'count' is missing.*'extra' is unexpected",
    ):
        model.load_state_dict(state)
    assert model.z.data == 1
    assert model.load_state_dict({"z": 5, "extra": 1}, strict=False)[1] == ["extra"]
    assert model.z.data == 5


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_copies_keep_ties_and_parameters(clone):
    twin = clone(Holder())
    assert twin.tied is twin.parts["a"].weight and len(twin.parameters()) == 3
    for activation in (mp.relu, Value.relu, Value.sin, "sigmoid"):
        model = nn.MLP(1, [2, 1], activation)
        assert clone(model)([1]).data == clone(mp.jit(model))([1]).data == model([1]).data


def trained(model):
    optimizer, fast = mp.optim.Adam(model.parameters()), mp.jit(model)
    for step in range(60):
        optimizer.zero_grad()
        (fast if step % 2 else model)([[1, 2], [3, 4]]).sum().backward()
        optimizer.step()
        with mp.no_grad():
            last = model([1, 1])
    return last.tolist()


def test_threads_and_processes_train_as_one_would():
    models = [nn.Sequential(nn.Linear(2, 3), nn.Tanh(), nn.Linear(3, 1)) for _ in range(6)]
    expected = list(map(trained, copy.deepcopy(models)))
    with multiprocessing.get_context("spawn").Pool(2) as pool:
        assert pool.map(trained, models) == expected
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(6) as threads:
            assert list(threads.map(trained, models)) == expected
    finally:
        sys.setswitchinterval(interval)


def test_parameters_follow_every_kind_of_change():
    model = Holder()
    changes = [
        lambda: model.parts["b"].append(Value(1.0)),
        lambda: model.parts["b"].__setitem__(0, mp.ones(2)),
        lambda: model.parts.update(c=nn.Neuron(1)),
        lambda: setattr(model.parts["a"], "bias", Value([0])),
        lambda: setattr(model.unrecorded, "requires_grad", True),
        lambda: delattr(model, "z"),
    ]
    for change, count in zip(changes, [4, 3, 5, 6, 7, 6]):
        model.parameters().clear()
        change()
        assert model.parameters() == [p for _, p in model.named_parameters()]
        assert len(model.parameters()) == count
