import ast
import compileall
import shutil
import sys
import venv

import pytest

import micrograd_pure as mp
from micrograd_pure.ops.primitive import all_ops

from .copies import vendor
from .mutations import scale_rule
from .support import ROOT, optional, program, python, run

each_form = pytest.mark.parametrize("form", ["folder", "bundle"])


@each_form
def test_under_another_name_inside_a_package_beside_a_second_copy(form, tmp_path):
    (tmp_path / "app").mkdir()
    vendor(form, tmp_path / "app", "grad")
    vendor(form, tmp_path, "second")
    code = """
import pickle, second
from app import grad
from app.grad.nn import functional
grad.selftest()
with second.no_grad():
    assert (grad.Value(1.0) * 2).requires_grad
model = grad.nn.Sequential(grad.nn.Linear(1, 2), grad.nn.MLP(2, [1], grad.Value.relu), grad.tanh)
assert "micrograd_pure" not in grad.export(model, [1]).partition("\\n")[2]
open("model", "wb").write(pickle.dumps((model, model([1]).data)))
"""
    assert "selftest passed" in python("-c", code, cwd=tmp_path)
    code = "import pickle; model, y = pickle.load(open('model', 'rb')); print(model([1]).data == y)"
    assert python("-c", code, cwd=tmp_path) == "True\n"


def test_from_a_zip(tmp_path):
    archive = shutil.make_archive(tmp_path / "library", "zip", vendor("folder", tmp_path / "inner"))
    code = "import micrograd_pure as mp; mp.selftest(); print(mp.export(mp.softmax, [1]))"
    assert "def lane_softmax" in python("-c", code, cwd=tmp_path, PYTHONPATH=archive)
    python("-m", "micrograd_pure", "bundle", "one.py", cwd=tmp_path, PYTHONPATH=archive)
    assert "selftest passed" in python("one.py", "selftest", cwd=tmp_path)


def test_from_bytecode_alone(tmp_path):
    compileall.compile_dir(vendor("folder", tmp_path), legacy=True, quiet=1)
    for path in list(tmp_path.rglob("*.py")):
        path.unlink()
    assert "selftest passed" in python("-m", "micrograd_pure", "selftest", cwd=tmp_path)
    code = "import micrograd_pure as mp; mp.export(mp.exp, 1)"
    for arguments in (["-m", "micrograd_pure", "bundle", "one.py"], ["-c", code]):
        assert "needs the source" in python(*arguments, cwd=tmp_path, status=1)


def test_with_asserts_and_docstrings_stripped():
    assert "0 docstring examples" in python("-OO", "-m", "micrograd_pure", "selftest")


@each_form
def test_importing_changes_no_state_and_touches_no_file(form, tmp_path):
    code = """
import builtins, gc, random, sys, warnings
def state():
    lists = [list(x) for x in (sys.path, sys.meta_path, warnings.filters, vars(builtins))]
    return lists, random.getstate(), gc.get_threshold(), sys.getrecursionlimit()
before, opened = state(), []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
from micrograd_pure import *
print(state() == before, [path for path in opened if not path.endswith((".py", ".pyc"))])
"""
    assert python("-c", code, cwd=vendor(form, tmp_path)) == "True []\n"


def test_the_package_imports_only_the_standard_library():
    for path in (ROOT / "micrograd_pure").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            names += [node.module] if isinstance(node, ast.ImportFrom) and not node.level else []
            assert {name.split(".")[0] for name in names} <= sys.stdlib_module_names - {"ctypes"}


def test_a_bundle_carries_its_version_and_licence_and_spares_other_files(tmp_path):
    path = tmp_path / "out.py"
    for options in ([], ["--small"]):
        python("-m", "micrograd_pure", "bundle", path, *options)
        text = path.read_text(encoding="utf-8")
        assert f"Version {mp.__version__}" in text and "Permission is hereby granted" in text
        assert (">>>" in text.replace('">>>"', "")) == (") -> Tensor" in text) == (not options)
    path.write_text("mine = 1")
    assert "not a bundle" in python("-m", "micrograd_pure", "bundle", path, status=1)
    assert path.read_text() == "mine = 1"
    assert (ROOT / "LICENSE").read_text() == (ROOT / "micrograd_pure" / "LICENSE").read_text()


@pytest.mark.parametrize("name", ["atan2", "matmul", "stack"])
def test_selftest_names_a_broken_rule(name, monkeypatch):
    scale_rule(monkeypatch, all_ops()[name], -1)
    with pytest.raises(AssertionError, match=f"the rule of {name}: gradcheck"):
        mp.selftest()


def test_the_main_job_learns_and_writes_only_when_asked(tmp_path):
    vendor("folder", tmp_path)
    printed = python("-m", "micrograd_pure", cwd=tmp_path)
    assert float(printed.rpartition("accuracy: ")[2].rstrip("%\n")) >= 95
    assert [path.name for path in tmp_path.iterdir()] == ["micrograd_pure"]
    python("-m", "micrograd_pure", "--steps", "1", "--save", "weights", cwd=tmp_path)
    assert mp.load(tmp_path / "weights")["0.weight"].shape == (16, 2)
    assert python("-m", "micrograd_pure", "--version") == f"micrograd_pure {mp.__version__}\n"
    assert "selftest" in python("-m", "micrograd_pure", "--help")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installs_alone(source, tmp_path):
    optional("build")
    project = vendor("folder", tmp_path / "project")
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, project)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--wheel", cwd=project)
        [target] = project.glob("dist/*.whl")
    else:
        git = [program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "."], ["commit", "-m", "Test"]):
            run(*git, *step, cwd=project)
        target = "git+" + project.as_uri()
    venv.create(tmp_path / "env", with_pip=True)

    def module(*arguments):
        return run(
            tmp_path / "env/bin/python",
            "-m",
            *arguments,
            cwd=tmp_path,
            PIP_DISABLE_PIP_VERSION_CHECK="1",
        )

    before = set(module("pip", "freeze", "--all").splitlines())
    module("pip", "install", target)
    [added] = set(module("pip", "freeze", "--all").splitlines()) - before
    assert added.replace("-", "_").startswith("micrograd_pure")
    assert "held-out accuracy" in module("micrograd_pure")
    assert "selftest passed" in module("micrograd_pure", "selftest")


def test_a_jupyter_kernel_shows_the_drawing_inline(tmp_path, monkeypatch):
    optional("ipykernel")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    manager, client = optional("jupyter_client.manager").start_new_kernel(cwd=ROOT)
    messages = []
    try:
        code = "import micrograd_pure as mp\no = mp.Value(1.0).tanh()\nmp.draw_dot(o)"
        client.execute_interactive(code, output_hook=messages.append, timeout=120)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    [shown] = [m["content"]["data"] for m in messages if m["msg_type"] == "execute_result"]
    assert ">tanh</text>" in shown["image/svg+xml"]
