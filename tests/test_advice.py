"""What is missing says what to write, and other libraries' functions work or say why not."""

import math
import pickle

import numpy as np
import pytest

import micrograd_pure as mp
from micrograd_pure import nn, optim
from micrograd_pure.advice import TABLE
from micrograd_pure.nn import functional as F

from .support import assert_close, python

ADVICE = {name: advice for names, advice in TABLE for name in names.split()}
ELSEWHERE = (
    "mp.utils",
    "mp.utils.data",
    "mp.distributions",
)  # modules, which may have been imported


def spellings(name):
    if name.endswith("="):
        return [f"{call}, {name}1)" for call in ("x.sum(0", "mp.zeros(1", "nn.Linear(1, 1")]
    return [name] if "." in name or "(" in name else [f"x.{name}", f"mp.{name}"]


@pytest.mark.parametrize(
    "name", [n for n in ADVICE if "requires_grad" not in n and n not in ELSEWHERE]
)
def test_each_name_in_the_table_raises_its_advice(name):
    scope = dict(mp=mp, nn=nn, optim=optim, math=math, numpy=np, x=mp.Value(1.0), model=nn.ReLU())
    for code in spellings(name):
        with pytest.raises((AttributeError, TypeError)) as caught:
            eval(code, scope)
        assert ADVICE[name] in str(caught.value), code


@pytest.mark.parametrize(
    ("code", "advice"),
    [
        ("from micrograd_pure.utils.data import DataLoader", "mp.batches"),
        ("from micrograd_pure.distributions import Categorical", "mp.multinomial"),
        ("from micrograd_pure.optim import Adagrad", "optim.Adam"),
        ("import micrograd_pure as mp; mp.utils.data.Dataset", "mp.batches"),
        ("import micrograd_pure as mp; mp.ones(2).requires_grad_()", "mp.Value"),
        ("import micrograd_pure as mp; mp.Value(1.0).backward(retain_graph=True)", "always kept"),
        ("import micrograd_pure as mp; mp.ones(2).sum().cpu()", "on the CPU"),
    ],
)
def test_imports_and_other_places_give_advice(code, advice):
    assert advice in python("-c", code, status=1).splitlines()[-1]


def test_the_table_is_loaded_only_for_an_error():
    code = (
        "import sys, micrograd_pure as mp; x = mp.Value([1.0]); "
        "mp.nn.Linear(1, 1)(x).sum(dim=0).backward(); print('micrograd_pure.advice' in sys.modules)"
    )
    assert python("-c", code) == "False\n"


def test_missing_names_are_not_offered_and_functions_still_pickle():
    assert not hasattr(mp.Value(1.0), "cuda") and "cuda" not in dir(mp.Value(1.0))
    for f in (mp.sum, F.relu, mp.linalg.solve, nn.init.zeros_):
        assert pickle.loads(pickle.dumps(f)) is f


def test_numpy_takes_an_array():
    a, b = mp.array([[1, 2], [3, 4]]), np.array([10.0, 20.0])
    assert np.mean(a) == 2.5 and np.mean(a.sum()) == 10
    assert np.array(a > 2).dtype == bool and np.array(mp.zeros(0, 3)).shape == (0, 3)
    assert_close(np.exp(a), a.exp())
    assert_close(np.concatenate([a, a], axis=1), mp.cat([a, a], 1))
    assert (b - a).tolist() == [[9, 18], [7, 16]] and (b > a * 5).tolist() == [[1, 1], [0, 0]]


def test_numpy_keeps_a_values_graph_or_refuses_it():
    x = mp.Value([1.0, 2.0])
    (np.array([3.0, 4.0]) * x + np.float64(2) * x).sum().backward()
    assert x.grad.tolist() == [5, 6]
    for call in (np.array, np.exp, np.mean):
        with pytest.raises(TypeError, match=r"\.data"):
            call(x)


def test_a_result_of_no_dimensions_is_a_float_with_methods():
    total = mp.array([1, 3]).sum()
    assert isinstance(total, float) and type(total.item()) is float
    assert total.sqrt().unsqueeze(0).tolist() == [2] and total.dim() == 0
