"""The runtime matrix. `.ci/runtimes` installs the interpreters."""

import ast
import shutil

import pytest

import micrograd_pure as mp
from micrograd_pure import nn

from .copies import cross_compile, vendor
from .support import ROOT, assert_close, from_npm, program, run, runtime

SCRIPTS = ROOT / "tests" / "runtimes"
FORMS = ["folder", "bundle", "small bundle"]
DESKTOP = [
    "3.8/bin/python",
    "3.11/bin/python",
    "3.13/bin/python",
    "3.15/bin/python",
    "pypy/bin/pypy3",
]
MICROPYTHON = "mpy/bin/micropython"


def command_of(name):
    if name == "pyodide":
        return [program("node"), SCRIPTS / "pyodide.cjs", from_npm("pyodide")]
    if name in DESKTOP:
        return [runtime(name), "-S", "-W", "error"]
    return [runtime(MICROPYTHON), "-X", "heapsize=24M"]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", [*DESKTOP, "micropython", "mpy-cross", "pyodide"])
def test_all_of_it_works(name, form, tmp_path):
    command = command_of(name)
    vendor(form, tmp_path)
    if name == "mpy-cross":
        cross_compile(tmp_path)
    shutil.copy(SCRIPTS / "whole.py", tmp_path)
    assert run(*command, "whole.py", cwd=tmp_path).endswith("all of it works\n")


@pytest.mark.parametrize("form", FORMS)
def test_micropython_trains_in_a_small_heap(form, tmp_path):
    micropython = runtime(MICROPYTHON)
    script = (SCRIPTS / "small.py").read_text()
    vendor(form, tmp_path)
    room_to_spare = ["-X", "heapsize=1M" if form == "folder" else "heapsize=2M"]
    assert float(run(micropython, *room_to_spare, "-c", script, "tensors", cwd=tmp_path)) < 0.5
    cross_compile(tmp_path)
    heap = {"folder": "256K", "small bundle": "1280K", "bundle": "1536K"}[form]
    assert float(run(micropython, "-X", f"heapsize={heap}", "-c", script, cwd=tmp_path)) < 0.5


@pytest.mark.parametrize("name", [DESKTOP[0], DESKTOP[3], MICROPYTHON])
def test_an_exported_model_runs_alone(name, tmp_path):
    model = nn.Sequential(
        nn.Conv1d(1, 2, 2), nn.LayerNorm(3), nn.Softplus(), nn.Flatten(0), nn.Linear(6, 2)
    )
    x = [[0.5, -1.0, 2.0, 0.0]]

    def f(x):
        return model(x).softmax().norm()

    (tmp_path / "model.py").write_text(mp.export(f, mp.zeros(1, 4), grad=True))
    printed = run(runtime(name), "-c", f"import model; print(model.forward({x}))", cwd=tmp_path)
    value, [grad] = ast.literal_eval(printed)
    assert_close(value, f(x))
    assert_close(grad, mp.grad(f)(x))


@pytest.mark.parametrize("name", DESKTOP)
@pytest.mark.parametrize("form", FORMS[:2])
def test_export_and_bundle_run_on_each_desktop_python(name, form, tmp_path):
    code = (
        "import micrograd_pure as mp; module = {}; "
        "exec(mp.export(lambda x: (x @ x).sigmoid().norm(), mp.eye(2), grad=True), module); "
        "print(module['forward']([[0, 0], [0, 0]])[0])"
    )
    if form == "folder":
        vendor(form, tmp_path)
    else:
        run(
            runtime(name),
            "-m",
            "micrograd_pure",
            "bundle",
            "--small",
            tmp_path / "micrograd_pure.py",
        )
    assert run(runtime(name), "-c", code, cwd=tmp_path) == "1.0\n"


def test_all_of_it_works_in_the_ways_of_a_small_heap(tmp_path):
    settings = vendor("folder", tmp_path) / "micrograd_pure" / "_portable" / "runtime.py"
    text = settings.read_text().replace("< 500_000", "< 50_000_000")
    settings.write_text(text + "tidy = tuple  # which would be slow in so large a heap\n")
    shutil.copy(SCRIPTS / "whole.py", tmp_path)
    code = "import whole, micrograd_pure.ops.primitive as p; print(p.SMALL_HEAP)"
    printed = run(runtime(MICROPYTHON), "-X", "heapsize=24M", "-c", code, cwd=tmp_path)
    assert printed.endswith("all of it works\nTrue\n")
