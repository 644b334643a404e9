"""Loading costs what the file costs, and takes a checkpoint in any of its usual forms."""

import copy
import io
import json
import os
import pickle
import random
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import micrograd_pure as mp
from micrograd_pure import nn

from .support import as_numpy, assert_close, compact, exported


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.safetensors"


def peak_of(work):
    work()  # which loads the library's own code
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def make():
    return nn.Sequential(nn.Embedding(600, 200, 0), nn.Linear(200, 300), nn.Conv2d(99, 99, 3))


def test_a_loaded_model_takes_the_memory_of_its_file(path):
    mp.save(make().state_dict(), path, "F32")

    def work():
        model = nn.utils.skip_init(make)
        model.load_state_dict(mp.load(path))
        w = model[1].weight.data
        views = [w.T, w[5:, ::-2].T, w.view(30, -1)[None], w.split(50, 1), model[2].weight[:, 1]]
        mp.save(model.state_dict(), path, "F32")
        return views, model[:2]([1, 2, 3]), model[:2]([1]) @ w

    assert peak_of(work) < 1.25 * path.stat().st_size


def test_a_loaded_tensor_may_be_larger_than_a_computed_one():
    shape = (150_000, 700)
    header = {"weight": {"dtype": "F32", "shape": shape, "data_offsets": [0, 4 * 150_000 * 700]}}
    text, table = json.dumps(header).encode(), nn.utils.skip_init(nn.Embedding, *shape)
    table.load_state_dict(
        mp.load(len(text).to_bytes(8, "little") + text + bytes(4 * 150_000 * 700))
    )
    assert table([149_999]).sum().item() == 0 and table.weight.T[1:].shape == (699, 150_000)
    with pytest.raises(mp.ShapeError, match="past the limit"):
        table.weight * 2


steps = st.one_of(st.integers(-3, 2), st.slices(5), st.none())


@given(st.lists(steps, max_size=3).map(tuple), st.permutations([0, 1, 2]))
def test_views_of_compact_rows_agree_with_numpy(key, order):
    x = mp.randn(3, 4, 5)
    found, expected = compact(x).permute(order)[key], as_numpy(x).transpose(order)[key]
    assert_close(found, expected, 0)
    assert_close(mp.flatten(found), expected.flatten(), 0)


def test_a_loaded_array_is_an_ordinary_one(path):
    x = mp.randn(40, 50)
    mp.save({"x": x, "ids": mp.arange(2000), "mask": x > 0}, path)
    state = mp.load(path)
    loaded, seen = state["x"], []
    path.write_bytes(b"")
    for twin in (loaded, pickle.loads(pickle.dumps(loaded.T)).T, copy.deepcopy(loaded)):
        assert (twin.tolist(), str(twin), repr(twin)) == (x.tolist(), str(x), repr(x))
    assert_close(loaded[state["mask"]], x[x > 0], 0)
    assert_close(loaded.flatten()[state["ids"]], x.flatten(), 0)
    assert_close(exported(lambda v: loaded @ v, x[0])(x[1].tolist()), x @ x[1])
    mp.TensorOp("spy", lambda rows, _: seen.append(rows) or 0.0, None, shape=lambda _: ())(loaded)
    assert type(seen[0]) is list and type(seen[0][0]) is list


def test_large_integers_stay_exact(path):
    header = json.dumps(
        {"a": {"dtype": "I64", "shape": [2000], "data_offsets": [0, 16000]}}
    ).encode()
    numbers = np.arange(2000) + 2**60
    data = len(header).to_bytes(8, "little") + header + numbers.tobytes()
    assert mp.load(data)["a"].tolist() == numbers.tolist()


def test_bytes_and_files_load(path):
    mp.save({"w": mp.ones(2000)}, path, metadata={"note": "é😀", "format": "np"})
    data = bytearray(path.read_bytes())
    later = io.BytesIO(b"junk" + data)
    later.read(4)
    reading, writing = os.pipe()
    threading.Thread(target=lambda: (os.write(writing, data), os.close(writing))).start()
    with open(path, "rb") as file, open(reading, "rb") as pipe:
        states = [mp.load(source) for source in (bytes(data), data, later, file, pipe)]
        assert not file.closed
    assert mp.load_metadata(data) == {"note": "é😀", "format": "np"}
    data[-8:] = bytes(8)
    assert [state["w"].sum() for state in states] == [2000] * 5
    with open(path) as text, pytest.raises(TypeError, match="'rb'"):
        mp.load(text)
    with pytest.raises(ValueError, match="as the contents of a file"):
        mp.load(os.fsencode(path))
    with pytest.raises(OSError, match="is a folder"):
        mp.load(path.parent)
    with pytest.raises(TypeError, match="strings by name"):
        mp.save({}, path, metadata={"epoch": 3})


@pytest.fixture
def index(tmp_path):
    mp.save({"a": 1.0, "b": 2.0}, tmp_path / "1.safetensors", metadata={"first": "1"})
    mp.save({"c": 3.0}, tmp_path / "2.safetensors")

    def written(start="", **places):
        places = {"a": "1.safetensors", "b": "1.safetensors", "c": "2.safetensors", **places}
        path = tmp_path / "model.safetensors.index.json"
        path.write_text(start + json.dumps({"weight_map": places}), encoding="utf-8")
        return path

    return written


@pytest.mark.parametrize("start", ["", "\ufeff"])
def test_shards_load_as_one(index, start):
    assert mp.load(index(start)) == {"a": 1, "b": 2, "c": 3}
    assert mp.load_metadata(index(start)) == {"format": "pt", "first": "1"}


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (dict(d="3.safetensors"), FileNotFoundError, "3.safetensors, which is missing"),
        (dict(d="2.safetensors"), ValueError, "disagree on whether that holds 'd'"),
        (dict(b="2.safetensors"), ValueError, "disagree on whether that holds 'b'"),
        (dict(a="../1.safetensors"), ValueError, "not a file beside the index"),
        (dict(a="model.safetensors.index.json"), ValueError, "not a file beside the index"),
        (dict(start="["), ValueError, "not the index"),
    ],
)
def test_a_bad_index_is_named(index, change, error, message):
    with pytest.raises(error, match=message):
        mp.load(index(**change))


def test_skip_init_draws_nothing_and_hides_nothing():
    def build():
        layer = nn.TransformerEncoderLayer(4, 2, 8)
        nn.init.xavier_normal_(layer.linear1.weight)
        return layer

    before = random.getstate()
    layer = nn.utils.skip_init(build)
    assert random.getstate() == before and layer(mp.ones(2, 4)).isnan().all()
    assert build()(mp.ones(2, 4)).isfinite().all()
