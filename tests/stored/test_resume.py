from pathlib import Path

import pytest

import micrograd_pure as mp

from ..support import assert_close
from .runs import RUNS, start, three_steps


def assert_same_state(model, path):
    found, stored = model.state_dict(), mp.load(path)
    assert sorted(found) == sorted(stored)
    for name in stored:
        assert_close(found[name], stored[name])


@pytest.mark.parametrize("name", RUNS)
@pytest.mark.parametrize("release", ["0.1.0"])
def test_a_released_run_opens_whole_and_resumes(release, name):
    folder, run = Path(__file__).parent / release, start(name)
    for part, thing in run.items():
        thing.load_state_dict(mp.load(folder / f"{name}.{part}.safetensors"))
    assert_same_state(run["model"], folder / f"{name}.model.safetensors")
    assert repr(run["model"].mask.tolist()) == "[True, False, True]"
    three_steps(**run)
    assert_same_state(run["model"], folder / f"{name}.later.safetensors")
