"""The programs in docs/examples, run as a user runs them, with nothing installed."""

import random
import re
import runpy
import sys

import pytest

from docs.tools.blocks import blocks_of

from ..benchmarks import workloads
from ..support import ROOT, assert_close, optional, python, pytorch, run

EXAMPLES = ROOT / "docs" / "examples"


def last_accuracy(printed):
    return float(re.findall(r"accuracy ([\d.]+)%", printed)[-1])


def test_digits(tmp_path):
    assert last_accuracy(python(EXAMPLES / "digits.py", cwd=tmp_path)) >= 96


def test_cnn():
    assert last_accuracy(python(EXAMPLES / "cnn.py")) >= 97


def test_oscillator():
    assert float(python(EXAMPLES / "oscillator.py").split()[-1]) < 1e-3


def test_the_gaussian_process_finds_the_fit_that_pytorch_finds(monkeypatch):
    torch, program = pytorch(), EXAMPLES / "gaussian_process.py"
    monkeypatch.setattr(sys, "path", list(sys.path))
    ours = runpy.run_path(str(program))
    x, y, grid = [torch.tensor(ours[name].tolist()).flatten() for name in ("x", "y", "grid")]
    logs = torch.tensor([1.0, 0.5, -1.0], requires_grad=True)  # not where the example starts

    def kernel(a, b):
        return torch.exp(2 * logs[1] - (a[:, None] - b) ** 2 / (2 * torch.exp(2 * logs[0])))

    def covariance():
        return kernel(x, x) + torch.exp(2 * logs[2]) * torch.eye(len(x))

    def closure():
        logs.grad = None
        loss = -torch.distributions.MultivariateNormal(0 * y, covariance()).log_prob(y)
        loss.backward()
        return loss

    options = {"max_iter": 100, "tolerance_change": 1e-14, "line_search_fn": "strong_wolfe"}
    torch.optim.LBFGS([logs], **options).step(closure)
    assert_close(ours["logs"].tolist(), logs.tolist(), 1e-4)
    assert_close(ours["loss"].item(), closure().item(), 1e-8)
    weights = kernel(grid, x) @ covariance().inverse()
    variance = (kernel(grid, grid) - weights @ kernel(x, grid)).diagonal()
    assert_close(ours["mean"].tolist(), (weights @ y).tolist(), 1e-4)
    assert_close(ours["deviation"].tolist(), variance.sqrt().tolist(), 1e-4)

    fit = [f"{number:.3f}" for number in [closure().item(), *logs.exp().tolist()]]
    assert fit in [line.split() for line in python(program).splitlines()]


def test_gpt_learns_its_default_words():
    printed = python(EXAMPLES / "gpt.py", "--steps", "400")
    assert float(re.findall(r"loss ([\d.]+)", printed)[-1]) < 2.2
    assert "ium" in printed.partition("samples:")[2]


def test_gpt_reads_files_as_users_save_them(tmp_path):
    def trained(data, status=0):
        (tmp_path / "words").write_bytes(data)
        return python(EXAMPLES / "gpt.py", tmp_path / "words", "--steps", "3", status=status)

    clean = trained("zo\xe9\nann\nbob\n".encode())
    assert trained("\ufeffzoe\u0301\r\n\r\n ann \r\nbob".encode()) == clean
    for encoding in ("latin-1", "utf-16", "utf-16-le"):
        assert "UTF-8" in trained("zo\xe9\nann".encode(encoding), status=1)
    assert "no words" in trained(b"\n", status=1)


def test_weights_go_round_trip_through_pytorch(tmp_path):
    optional("torch"), optional("safetensors")
    first, second = tmp_path / "first", tmp_path / "second"
    before = run(sys.executable, EXAMPLES / "torch_side.py", "train", first)
    tuned = python(EXAMPLES / "fine_tune.py", first, second)
    after = run(sys.executable, EXAMPLES / "torch_side.py", "check", second)
    assert last_accuracy(before) == last_accuracy(tuned.splitlines()[0]) < 90
    assert last_accuracy(after) == last_accuracy(tuned) > 94


@pytest.mark.parametrize("engine", ["eager", "jit"])
def test_the_gpt_matches_gradients_derived_by_hand(engine):
    def last_loss(engine):
        random.seed(0)
        return workloads.gpt("20", engine)["loss"]

    assert_close(last_loss(engine), last_loss("hand"), 1e-9)


def test_the_csv_guide_reads_tables_as_users_save_them(tmp_path):
    page, scope = (ROOT / "docs/how-to/classify-a-table.md").read_text(encoding="utf-8"), {}
    exec("".join(block.source() for block in blocks_of(page)[:2]), scope)
    scope.update(FEATURES=["a", "b"], LABEL="kind")

    def read(text):
        (tmp_path / "table.csv").write_bytes(text.encode())
        table, labels, gaps = scope["read_table"](tmp_path / "table.csv")
        return table.tolist(), labels, gaps

    saved = '\ufeff\r\nb , kind,a\r\n2,"x, y", 1\r\n,,\r\n,z,3\r\n'
    assert read(saved) == ([[1, 2]], ["x, y"], 1)
    for text, cause in [
        ("a;b;kind\n1;2;x", "header .'a;b;kind'."),
        ('a,b,kind\n"1,5",2,x', "line 2: '1,5'"),
        ("a,b,kind\n1,5,2,x", "line 2 needs 3 cells"),
        ("a,b,kind\n\nnan,2,x", "line 3: 'nan'"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read(text)
