"""MicroPython with a board's 32-bit words and floats, from `.mpy` files, in a board's heap."""

import ast
import json
import random
import shutil
import struct
import types

import pytest

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.nn import functional as F
from micrograd_pure.vendoring.bundler import write_bundle

from .copies import cross_compile, vendor
from .support import ROOT, assert_close, optional, python, run, runtime

SCRIPTS = ROOT / "tests" / "runtimes" / "board"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    runtime("board")
    return cross_compile(vendor("folder", tmp_path_factory.mktemp("board")), "board")


def on_board(heap, folder, *arguments):
    command = [runtime("board/bin/micropython"), "-X", f"heapsize={heap}K"]
    return run(*command, *arguments, cwd=folder, MICROPYPATH=".")


def shipped(source, folder):
    (folder / "model.py").write_text(source)
    return cross_compile(folder, "board")


def classifier():
    return nn.Sequential(nn.Linear(12, 16), nn.ReLU(), nn.Linear(16, 4))


def test_the_selftest_passes_again_and_again(library):
    code = "import micrograd_pure as mp; mp.selftest(); mp.selftest(); print(mp.sin(0))"
    first, second, after = on_board(190, library, "-c", code).splitlines()
    assert first == second and after == "0.0"
    assert first.split(",")[0] == python("-m", "micrograd_pure", "selftest").split(",")[0]


def test_the_selftest_catches_a_rule_that_is_two_percent_off(library):
    code = """
import micrograd_pure as mp
mp.atan.rules = (lambda g, out, x: 1.02 * g / (1 + x * x),)
try:
    mp.selftest()
except AssertionError as error:
    print(error)
"""
    assert on_board(190, library, "-c", code).split("\n")[1].startswith("the rule of atan:")


@pytest.mark.parametrize("heap", [400, 2000])
def test_the_edges_of_32_bit_floats(library, heap):
    assert on_board(heap, library, SCRIPTS / "edges.py") == "right\n"


def test_a_loaded_network_is_tuned_and_saved(library):
    model, x = classifier(), mp.rand(200, 12)
    mp.save(model.state_dict(), library / "before.safetensors")
    on_board(190, library, SCRIPTS / "tune.py")
    model.load_state_dict(mp.load(library / "after.safetensors"))
    assert (model(x).argmax(1) == (4 * x[:, 0]).floor()).float().mean() > 0.7


def test_a_cut_in_power_never_loses_both_files(library):
    seen = ast.literal_eval(on_board(4000, library, SCRIPTS / "power.py"))
    assert seen == [(1, 1), (1, 3), (2, 2), (2, 3)]


def test_the_scalar_network_trains_from_a_pruned_bundle(tmp_path):
    write_bundle(tmp_path / "micrograd_pure.py", True, ["Value", "nn.MLP"])
    assert float(on_board(128, cross_compile(tmp_path, "board"), SCRIPTS / "scalar.py")) < 0.01


@pytest.mark.parametrize(("quantized", "heap"), [(False, 64), (True, 190)])
def test_an_export_of_9700_weights_predicts(quantized, heap, tmp_path):
    model = nn.Sequential(nn.Linear(100, 80), nn.ReLU(), nn.Linear(80, 20))
    model, x = nn.quantize(model) if quantized else model, mp.arange(100) / 128
    code = "import model\nfor _ in range(1000): y = model.forward([i / 128 for i in range(100)])"
    folder = shipped(mp.export(model, x, dtype="F32"), tmp_path)
    found = ast.literal_eval(on_board(heap, folder, "-c", code + "\nprint(y)"))
    assert_close(found, model(x), 1e-4 if quantized else 1e-6)


def test_an_export_trains_as_the_desktop_does(tmp_path):
    model = classifier()
    adam = optim.Adam(model.parameters())

    def step(x, y):
        loss = F.cross_entropy(model(x), y)
        adam.zero_grad()
        loss.backward()
        adam.step()

    folder = shipped(mp.export(model, [0] * 12, dtype="F32", train=(step, [0] * 12, 0)), tmp_path)
    data = [([random.randrange(64) / 64 for _ in range(12)], i % 4) for i in range(1000)]
    (folder / "data").write_bytes(b"".join(struct.pack("<13f", *x, y) for x, y in data))
    code = """
import model, struct
with open("data", "rb") as file:
    for i in range(1000):
        row = struct.unpack("<13f", file.read(52))
        model.train(row[:12], row[12])
        if i in (19, 999):
            print(model.forward([0.5] * 12))
model.load_state(model.state())
"""
    found, expected = on_board(48, folder, "-c", code).splitlines(), []
    for i, sample in enumerate(data):
        step(*sample)
        expected += [model([0.5] * 12)] if i in (19, 999) else []
    assert_close(ast.literal_eval(found[0]), expected[0], 1e-6)
    assert_close(ast.literal_eval(found[1]), expected[1], 1e-5)


def test_mip_installs_all_that_a_board_needs(tmp_path):
    def write(path, data, **progress):
        (tmp_path / path).write_bytes(data)

    board = types.SimpleNamespace(
        fs_writefile=write,
        fs_exists=lambda path: (tmp_path / path).exists(),
        fs_mkdir=lambda path: (tmp_path / path).mkdir(),
    )
    listing = ROOT / "micrograd_pure" / "package.json"
    optional("mpremote.mip")._install_package(board, str(listing), "", "lib", None, False)
    assert json.loads(listing.read_text())["version"] == mp.__version__
    shutil.copy(SCRIPTS.parent / "whole.py", tmp_path / "lib")
    micropython = [runtime("mpy/bin/micropython"), "-X", "heapsize=24M"]
    assert run(*micropython, "whole.py", cwd=tmp_path / "lib").endswith("all of it works\n")


def test_no_code_asks_for_a_runtimes_name():
    for path in (ROOT / "micrograd_pure").rglob("*.py"):
        assert "sys.implementation" not in path.read_text(encoding="utf-8"), path
