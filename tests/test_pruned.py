"""`bundle --only`: what was asked for works, and what was left out says so."""

import pytest

from micrograd_pure.vendoring.bundler import write_bundle

from .support import ROOT, python, run, runtime

SCALARS = """
model = nn.MLP(2, [3, 1], "relu", None)
loss = (-model([1, 2]) / 2 - 1) ** 2 + mp.Value(0.0) ** 0.5
loss.backward()
model.load_state_dict(model.state_dict())
print(model, loss, [p.grad for p in model.parameters()])
"""
TENSORS = """
from micrograd_pure.nn import functional as F
model = nn.Sequential(nn.Conv1d(1, 2, 2), nn.BatchNorm1d(2), nn.Flatten(), nn.Linear(6, 3))
adam = mp.optim.Adam(model.parameters(), amsgrad=True)
for _ in range(3):
    loss = F.cross_entropy(model(mp.randn(2, 1, 4).sin()), [0, 2])
    adam.zero_grad()
    loss.backward()
    adam.step()
mp.save(adam.state_dict(), "state")
print(round(loss.item(), 9), mp.load("state")["state.0.exp_avg"][0] @ [1, 2], model)
"""
PROGRAMS = {
    "Value,nn.MLP": SCALARS,
    "nn.Sequential,nn.Conv1d,nn.BatchNorm1d,nn.Flatten,nn.Linear,F.cross_entropy,optim.Adam,"
    "randn,sin,save,load": TENSORS,
    "nn,optim,randn,sin,save,load": TENSORS,
    "Value,nn.MLP,jit": SCALARS + "f = mp.jit(model); print([f([3, 1])._op for _ in range(3)])",
}
START = "import random; random.seed(0); import micrograd_pure as mp; from micrograd_pure import nn"


@pytest.mark.parametrize("names", PROGRAMS, ids=lambda names: names[:24])
@pytest.mark.parametrize("small", [False, True])
def test_a_program_prints_what_it_does_with_the_whole_library(names, small, tmp_path):
    expected = python("-c", START + PROGRAMS[names], cwd=tmp_path, PYTHONPATH=ROOT)
    write_bundle(tmp_path / "micrograd_pure.py", small, names.split(","))
    assert python("-c", START + PROGRAMS[names], cwd=tmp_path) == expected


@pytest.mark.parametrize("maker", ["3.8", "3.15"])
def test_each_python_writes_one_that_micropython_runs(maker, tmp_path):
    names = list(PROGRAMS)[1]
    command = ["-m", "micrograd_pure", "bundle", "--only", names, tmp_path / "micrograd_pure.py"]
    run(runtime(f"{maker}/bin/python"), *command)
    micropython = [runtime("mpy/bin/micropython"), "-X", "heapsize=4M"]
    assert "BatchNorm1d(" in run(*micropython, "-c", START + TENSORS, cwd=tmp_path)


def test_a_name_that_was_left_out_says_so(tmp_path):
    path = tmp_path / "grad.py"
    python("-m", "micrograd_pure", "bundle", "--small", "--only", "Value, nn.MLP", path)
    assert "def softmax" not in path.read_text() and path.stat().st_size < 150_000
    for code, name in [
        ("grad.nn.Linear", "Linear"),
        ("grad.optim", "optim"),
        ("from grad import jit", "jit"),
        ("from grad.optim import Adam", "Adam"),
        ("grad.Value(1.0).sin()", "sin"),
        ("grad.Value([1.0]) @ [1.0]", "matmul"),
    ]:
        error = python("-c", "import grad; " + code, cwd=tmp_path, status=1).splitlines()[-1]
        assert f"{name}, it was left out of this bundle, which holds only Value, nn.MLP" in error


@pytest.mark.parametrize(("names", "cause"), [("nn.Mlp", "not a public"), ("export", "whole")])
def test_a_wrong_name_writes_nothing(names, cause, tmp_path):
    command = ["-m", "micrograd_pure", "bundle", "--only", names, tmp_path / "out.py"]
    assert cause in python(*command, status=1) and not list(tmp_path.iterdir())
