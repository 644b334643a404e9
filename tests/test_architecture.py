"""The package is as the architecture page says it is."""

import ast
import pydoc
import re
import sys
import traceback
from pathlib import Path

import pytest

import micrograd_pure as mp
from micrograd_pure.engine.node import Node

from .stubs import PACKAGE, stubs
from .support import ROOT, optional

PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
PARTS = re.findall(r"(?m)^\| `(\w+)` \|", PAGE)
TREES = {
    path.relative_to(PACKAGE): ast.parse(path.read_text(encoding="utf-8"))
    for path in sorted(PACKAGE.rglob("*.py"))
}


def calls_made_by(action):
    """The file, the name and the first line of each function of the package that runs."""
    codes = set()
    sys.setprofile(lambda frame, event, _: event == "call" and codes.add(frame.f_code))
    try:
        action()
    finally:
        sys.setprofile(None)
    own = [code for code in codes if PACKAGE in Path(code.co_filename).parents]
    return {(Path(c.co_filename).relative_to(PACKAGE), c.co_name, c.co_firstlineno) for c in own}


def assert_all_ran(section, calls):
    text = re.search(rf"(?s)## {re.escape(section)}\n(.*?)\n## ", PAGE)[1]
    for file, name in re.findall(r"<!-- source (\S+) (\S+) -->", text):
        [node] = [
            x for x in ast.walk(TREES[Path(file)]) if getattr(x, "name", "") == name.split(".")[-1]
        ]
        lines = range(min(x.lineno for x in [node, *node.decorator_list]), node.end_lineno)
        assert any(path == Path(file) and line in lines for path, _, line in calls), name
    defined = {
        x.name for tree in TREES.values() for x in ast.walk(tree) if isinstance(x, ast.FunctionDef)
    }
    assert set(re.findall(r"`(\w+)`", text)) & defined <= {name for _, name, _ in calls}


def test_a_product_and_its_gradient_run_through_four_files_and_all_that_the_page_names():
    a, b = mp.Value(2.0), mp.Value(3.0)
    calls = calls_made_by(lambda: (a * b).backward())
    assert len({path for path, _, _ in calls}) <= 4
    assert_all_ran("From `a * b` to its gradient", calls)


def test_tensors_run_through_all_that_the_page_names():
    a = mp.Value([2.0])
    assert_all_ran("The same path for tensors", calls_made_by(lambda: (a * a).backward()))


def parts_used_by(path, tree):
    """Each part that is imported, at the top or later, or that a string names for loading."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            home = [*path.parts[: -node.level], *(node.module or "").split(".")]
            yield from [home[0]] if home[0] else [alias.name for alias in node.names]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "load_part":
            yield (
                node.args[0].value.partition(".")[0]
                if isinstance(node.args[0], ast.Constant)
                else ""
            )
        elif isinstance(node, ast.Dict) and path.name == "__init__.py":  # a table of homes
            yield from [key.value.partition(".")[0] for key in node.keys]


def test_each_part_imports_only_from_those_before_it():
    inner = {path: tree for path, tree in TREES.items() if not path.parts[0].startswith("__")}
    assert {Path(path.parts[0]).stem for path in inner} == set(PARTS)
    for path, tree in inner.items():
        allowed = PARTS[: PARTS.index(Path(path.parts[0]).stem) + 1]
        assert set(parts_used_by(path, tree)) <= {"", *allowed}, path


def test_only_the_engine_touches_a_nodes_slots():
    slots = {name for name in Node.__slots__ if name.startswith("_")}
    for path, tree in TREES.items():
        used = {getattr(x, "attr", None) or getattr(x, "value", None) for x in ast.walk(tree)}
        assert path.parts[0] == "engine" or not used & slots, path


def test_no_function_is_longer_than_a_screen():
    for path, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.body[1:]:
                first = node.body[bool(ast.get_docstring(node))]
                assert node.end_lineno - first.lineno < 36, (path, node.name)


def test_the_stubs_are_up_to_date():
    for path, text in stubs().items():
        assert path.read_text(encoding="utf-8") == text, "run python -m tests.stubs"


@pytest.mark.parametrize("thing", [mp.erfc, mp.Value.erfc, mp.ones(1).erfc, mp.Value.tanh])
def test_help_describes_the_operation(thing):
    text = pydoc.render_doc(thing, renderer=pydoc.plaintext)
    assert re.search(r"1 - erf|hyperbolic tangent", text) and "Declare" not in text


def test_an_error_has_its_public_name():
    with pytest.raises(mp.ShapeError) as caught:
        mp.ones(2) + mp.ones(3)
    assert traceback.format_exception_only(caught.value)[0].startswith("micrograd_pure.ShapeError:")


RIGHT = """
import math
import micrograd_pure as mp
from micrograd_pure import Array, Value, nn, optim
from micrograd_pure.nn import functional as F

class Net(nn.Module):
    def __init__(self) -> None:
        self.first, self.rest = nn.Linear(2, 3), nn.Sequential(nn.ReLU())
        self.register_buffer("scale", [1, 2, 3])

    def forward(self, x: mp.Tensor) -> Value:
        y: Value = self.rest(self.first(x).tanh() * self.scale)
        return y

@mp.no_grad()
def accuracy(model: Net, x: Array, y: list[int]) -> float:
    return float((model(x).argmax(1) == y).mean())

a, x, model = Value([1.0, 2.0]), mp.randn(4, 2), Net().eval()
total: Value = a.exp().sum() + mp.exp(a).mean(dim=0, keepdim=True) / 2 - 1
plain: Array = mp.exp([1, 2]) * x[0] + mp.where(x > 0, x, 0).amax(0)
mixed: list[Value] = [x @ a, 2 * a, mp.stack([a, a]), mp.maximum(x, a), a.max(0).values, a.T]
loss = F.cross_entropy(model(x), [0, 1, 2, 0]) + mp.jit(model)(x).sum()
loss.backward()
for p in model.parameters():
    p.data += -0.1 * p.grad
    p.grad = None
optimizer = optim.Adam(model.parameters(), lr=0.1)
losses: list[float] = [loss.data, loss.item(), math.sqrt(loss.data), round(loss.data, 2)]
with mp.no_grad():
    mp.save(model.state_dict(), "file")
model.load_state_dict(mp.load("file"))
"""

WRONG = [
    "(a * a).backwrad()",
    "a.exp().summ()",
    "mp.exp(a).sum(axis=0)",
    "mp.expp(a)",
    "mp.exp(a, a)",
    "mp.exp(None)",
    "a + 'one'",
    "math.exp(a)",
    "text: str = a.exp().sum()",
    "array: Array = mp.exp(a)",
    "model(x).backwrad()",
    "model.first(x, x)",
    "nn.Linear(2, 3, bais=False)",
    "F.cross_entropy(a, 0, reduce=True)",
    "optim.SGD(model.parameters(), lr='fast')",
]


def test_mypy_accepts_ordinary_use_and_finds_each_mistake(tmp_path, monkeypatch):
    monkeypatch.setenv("MYPYPATH", str(ROOT))
    (tmp_path / "right.py").write_text(RIGHT)
    (tmp_path / "wrong.py").write_text(RIGHT + "\n".join(WRONG))
    files = [str(tmp_path / name) for name in ("right.py", "wrong.py")]
    report = optional("mypy.api").run(["--strict", f"--cache-dir={tmp_path}", *files])[0]
    faults = re.findall(r"(\w+\.pyi?):(\d+): error", report)
    start = RIGHT.count("\n") + 1
    assert set(faults) == {("wrong.py", str(start + i)) for i in range(len(WRONG))}, report
