"""Programs written for PyTorch run here with only their imports changed, and train alike."""

import random
import re
import sys
import types

import pytest

import micrograd_pure as mp

from .op_table import random_tensor
from .support import ROOT, as_numpy, assert_all_close, pytorch

PROGRAMS = ["language_model", "vision_transformer", "resnet", "vae", "dqn"]


def module_of(source, monkeypatch):
    module = types.ModuleType("ported")
    monkeypatch.setitem(sys.modules, "ported", module)
    exec(source, vars(module))
    return module


def history(library, program, model, monkeypatch):
    """All that the program reports, and the gradients and weights at each report."""
    rng, seen = random.Random(0), []

    def data(*shape):
        return library.tensor(random_tensor(rng, shape).tolist())

    monkeypatch.setattr(library, "randn_like", lambda x: data(*x.shape))  # the same draws for both
    for report in program.train(model, data):
        seen += [report] + [as_numpy(p.grad) for _, p in sorted(model.named_parameters())]
        seen += [as_numpy(x) for _, x in sorted(model.state_dict().items())]
    return seen


@pytest.mark.parametrize("name", PROGRAMS)
def test_one_source_gives_the_same_run_on_both(name, monkeypatch):
    torch = pytorch()
    source = (ROOT / "tests" / "ports" / f"{name}.py").read_text()
    ported = re.sub(r"(?m)^import torch$", "import micrograd_pure as torch", source)
    ported = re.sub(r"(?m)^(import|from) torch\b", r"\1 micrograd_pure", ported)
    theirs, ours = module_of(source, monkeypatch), module_of(ported, monkeypatch)
    their_model, our_model = theirs.make(), ours.make()
    assert isinstance(our_model, mp.nn.Module)
    our_model.load_state_dict(their_model.state_dict())
    expected = history(torch, theirs, their_model, monkeypatch)
    assert_all_close(history(mp, ours, our_model, monkeypatch), expected, 1e-9)
