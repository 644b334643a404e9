"""The example of learning on a device: docs/examples/sensor.py and sensor_device.py."""

import re
import shutil

import pytest

from .copies import cross_compile
from .support import ROOT, python, run, runtime

EXAMPLES = ROOT / "docs" / "examples"
HEAP = "56K"  # in 48K, about half of all runs end in a MemoryError


def accuracies(printed):
    return {stage: int(n) for stage, n in re.findall(r"(.+): accuracy (\d+)%", printed)}


def on_cpython(folder):
    return accuracies(python("sensor_device.py", cwd=folder))


def on_board(folder):
    command = [runtime("board/bin/micropython"), "-X", f"heapsize={HEAP}"]
    return accuracies(run(*command, "-c", "import sensor_device", cwd=folder))


@pytest.fixture
def device(tmp_path):
    python(EXAMPLES / "sensor.py", tmp_path / "sensor_model.py")
    shutil.copy(EXAMPLES / "sensor_device.py", tmp_path)
    return tmp_path


def test_with_no_path_it_trains_and_writes_nothing(tmp_path):
    assert accuracies(python(EXAMPLES / "sensor.py", cwd=tmp_path))["mounted level"] >= 95
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("start", [on_board, on_cpython])
def test_it_adapts_and_remembers(device, start):
    if start is on_board:
        cross_compile(device, "board")
    first, second = start(device), start(device)
    assert first["as exported"] < 75 and first["adapted"] >= 90
    assert list(second) == ["restored"]


def test_a_cut_at_any_point_of_a_save_leaves_a_state(device):
    saved, fresh = device / "sensor.state", device / "sensor.new"
    fresh.write_bytes(b"cut")  # during the first save
    assert list(on_cpython(device)) == ["as exported", "adapted"]
    state = saved.read_bytes()

    fresh.write_bytes(state[:100])  # during a later one
    assert list(on_cpython(device)) == ["restored"]

    fresh.write_bytes(state)
    saved.unlink()  # between the deletion and the rename
    assert list(on_cpython(device)) == ["restored"]
    assert saved.read_bytes() == state and not fresh.exists()
