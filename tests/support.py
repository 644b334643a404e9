"""Helpers for tests: comparing tensors, and finding the optional tools."""

import importlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure.compiler.arguments import Arguments
from micrograd_pure.compiler.program import Program
from micrograd_pure.compiler.snapshot import Snapshot
from micrograd_pure.compiler.trace import Trace
from micrograd_pure.kernels.compact import from_bytes
from micrograd_pure.ops.operands import wrap

ROOT = Path(__file__).parents[1]


def as_numpy(x):
    if isinstance(x, mp.Value):
        x = x.data
    return np.array(x.detach().numpy() if hasattr(x, "numpy") else x, dtype=float)


def assert_close(found, expected, tolerance=1e-12):
    found, expected = as_numpy(found), as_numpy(expected)
    assert found.shape == expected.shape
    np.testing.assert_allclose(found, expected, rtol=tolerance, atol=tolerance)


def assert_all_close(found, expected, tolerance=1e-12):
    assert len(found) == len(expected)
    for ours, theirs in zip(found, expected):
        assert_close(ours, theirs, tolerance)


def unavailable(what):
    """Skip the test; in CI, which installs everything, fail it."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")


def optional(module):
    if not importlib.util.find_spec(module.partition(".")[0]):
        unavailable(module)
    return importlib.import_module(module)


def pytorch():
    torch = optional("torch")
    torch.set_default_dtype(torch.float64)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    return torch


def program(name):
    return shutil.which(name) or unavailable(name)


def runtime(name):
    """An interpreter that `.ci/runtimes` installed."""
    path = Path(os.environ.get("RUNTIMES", ROOT / ".runtimes")) / name
    return path if path.exists() else unavailable(name)


def pretrained(name):
    """The folder of a model that `.ci/models` downloaded."""
    path = Path(os.environ.get("MODELS", ROOT / ".models")) / name
    return path if path.exists() else unavailable(name)


def from_npm(name):
    """A package that `npm install --prefix docs` installed."""
    path = ROOT / "docs" / "node_modules" / name
    return path if path.exists() else unavailable(name)


def run(*command, cwd=ROOT, status=0, **environment):
    """The output of a command, which must end with `status`."""
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1", **environment}
    result = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env=env,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert result.returncode == status, result.stdout + result.stderr
    return result.stdout + result.stderr


def python(*arguments, **options):
    """Run Python with no site-packages, as on a host where nothing is installed."""
    return run(sys.executable, "-S", *arguments, **options)


def exported(f, *examples, **options):
    module = {}
    exec(mp.export(f, *examples, **options), module)
    return module["forward"]


def compiled(f):
    """`f` as generated code. `jit` would fall back on `f` itself, and so hide a fault in that."""

    def call(*args, **kwargs):
        arguments = Arguments(args, kwargs)
        trace = Trace(arguments)
        trace.run(f, Snapshot([f]))
        return Program(trace).run(arguments)

    return call


def warmed_up(f):
    """`jit(f)`, after a first call on ordinary numbers of the same shapes."""
    fast = mp.jit(f)

    def call(*values):
        fast(*[mp.Value(mp.full(x.shape, 0.5)) for x in values])
        return fast(*values)

    return call


def compact(x):
    """`x` as it would be if it had been loaded from a large file, transposed and sliced."""
    if not isinstance(x, mp.Array) or not x.numel():
        return x
    stored = as_numpy(x)[::-1].T
    rows = from_bytes(stored.tobytes(), "d", stored.shape).permuted(range(x.ndim)[::-1])
    return wrap(rows[::-1], x.shape)


def by_name(samples):
    return pytest.mark.parametrize("sample", samples, ids=lambda sample: sample.name)
