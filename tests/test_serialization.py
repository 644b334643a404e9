import json
import math
import os
import pickle
import struct

import pytest

import micrograd_pure as mp
from micrograd_pure import nn

from .support import as_numpy, assert_close, optional, python, pytorch

STATE = {
    "w": mp.array([[1 / 3, -0.0], [math.inf, 1e-310]]),
    'é"\\': 2.0,
    "mask": mp.array([True, False]),
    "positions": mp.argmax([[1, 2], [4, 3]], 1),
    "count 😀": 2**62 + 1,
    "none": mp.zeros(2, 0, 3),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.safetensors"


def file_of(header, data=b""):
    text = header if isinstance(header, bytes) else json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + data


def entry(start, end, shape=(1,), dtype="F64"):
    return {"dtype": dtype, "shape": shape, "data_offsets": [start, end]}


def test_round_trip_is_exact(path):
    mp.save(STATE, path)
    assert {name: repr(x) for name, x in mp.load(path).items()} == {
        name: repr(x) for name, x in STATE.items()
    }


def test_the_bytes_are_those_of_the_specification(path):
    mp.save({"a": [1.5]}, path, dtype="F32")
    header = b'{"__metadata__": {"format": "pt"}, '
    header += b'"a": {"dtype": "F32", "shape": [1], "data_offsets": [0, 4]}} '
    assert path.read_bytes() == file_of(header, b"\0\0\xc0\x3f")


@pytest.mark.parametrize(
    "dtype",
    [
        "float64",
        "float32",
        "float16",
        "bfloat16",
        "int64",
        "int32",
        "int16",
        "int8",
        "uint64",
        "uint32",
        "uint16",
        "uint8",
        "bool",
    ],
)
@pytest.mark.parametrize("copies", [1, 20_000])
def test_reads_what_safetensors_writes(path, dtype, copies):
    torch = pytorch()
    x = (
        torch.tensor([[0, 1.7, 100], [3 if dtype[0] == "u" else -3, 0.01, 7]])
        .to(getattr(torch, dtype))
        .repeat(1, copies)
    )
    optional("safetensors.torch").save_file({"x": x, "s": x[0, 1].clone()}, path, {"by": "{[test"})
    assert mp.load(path)["x"].tolist() == x.tolist()
    assert mp.load(path)["s"] == x[0, 1].item()
    assert mp.load_metadata(path) == {"by": "{[test"}


def test_weights_travel_to_pytorch_and_back(path):
    torch, files = pytorch(), optional("safetensors.torch")

    def make(nn):
        return nn.Sequential(nn.Conv2d(1, 2, 2), nn.BatchNorm2d(2), nn.Flatten(), nn.Linear(8, 3))

    ours, theirs, x = make(nn), make(torch.nn), mp.randn(4, 1, 3, 3)
    theirs(torch.tensor(as_numpy(x)))
    files.save_file(theirs.state_dict(), path)
    ours.load_state_dict(mp.load(path))
    assert_close(ours.eval()(x), theirs.eval()(torch.tensor(as_numpy(x))))
    ours = make(nn)
    ours(x)
    mp.save(ours.state_dict(), path)
    theirs.load_state_dict(files.load_file(path))
    assert_close(ours.eval()(x), theirs(torch.tensor(as_numpy(x))))


DAMAGED = {
    "overlap": file_of({"a": entry(0, 8), "b": entry(4, 12)}, bytes(12)),
    "gap": file_of({"a": entry(1, 9)}, bytes(9)),
    "past the end": file_of({"a": entry(0, 8 * 10**7, [10**7])}),
    "spare bytes": file_of({"a": entry(0, 8)}, bytes(9)),
    "needs 16": file_of({"a": entry(0, 8, [2])}, bytes(8)),
    "unknown type 'F8'": file_of({"a": entry(0, 1, dtype="F8")}, bytes(1)),
    "safetensors type F8_E4M3, which is not": file_of(
        {"a": entry(0, 1, dtype="F8_E4M3")}, bytes(1)
    ),
    "valid dtype, shape": file_of({"a": entry(0, 8, [-1, -1])}, bytes(8)),
    "empty tensors": file_of({"a": entry(0, 0, [10**8, 0])}),
    "limit of 4000000000": file_of({"a": entry(0, 8 * 10**10, [10**10])}),
    "limit of 32": file_of({"a": entry(0, 8, [1] * 33)}, bytes(8)),
    "limit of 100000000": struct.pack("<Q", 2**60) + b"{}",
    "nested past": file_of(b"[" * 100_000),
    "JSON object": file_of(b"[]"),
    "UTF-8": file_of(b'{"\xff": 1}'),
    "twice": file_of(b'{"a": %s, "a": %s}' % ((json.dumps(entry(0, 8)).encode(),) * 2), bytes(8)),
    "pickle": pickle.dumps({"w": [1.0] * 50}),
    "torch.save": b"PK\x03\x04\x00\x00\x08\x08" + bytes(100),
    "Git LFS": b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n",
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_damage_is_named(path, cause):
    path.write_bytes(DAMAGED[cause])
    with pytest.raises(ValueError, match="safetensors: .*" + cause):
        mp.load(path)


def test_a_file_cut_at_any_byte_is_refused(path):
    mp.save(STATE, path)
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match="cut short"):
            mp.load(path)


FUZZ = """
import random, resource, sys
import micrograd_pure as mp
resource.setrlimit(resource.RLIMIT_AS, (300 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
random.seed(0)
whole, refused = open(sys.argv[1], "rb").read(), 0
pieces = [b"9" * 8, b"9" * 5000] + b'-1 1e9 null true [ { " 0 \\\\ NaN'.split()
for _ in range(4000):
    data = bytearray(whole)
    at = random.randrange(len(data))
    piece = random.choice(pieces + [bytes([random.randrange(256)])])
    data[at : at + 1] = piece
    if at >= 8 and random.random() < 0.9:
        data[:8] = (int.from_bytes(whole[:8], "little") + len(piece) - 1).to_bytes(8, "little")
    with open(sys.argv[1], "wb") as file:
        file.write(data)
    try:
        mp.load(sys.argv[1])
    except ValueError:
        refused += 1
print(refused)
"""


def test_fuzzed_files_load_or_raise_value_error_within_limits(path):
    optional("resource")
    mp.save(STATE, path)
    assert 3000 < int(python("-c", FUZZ, path)) < 4000


def test_a_failed_save_leaves_the_old_file(path, monkeypatch):
    mp.save({"old": 1}, path)
    for state, options, error in [
        ({"a": "text"}, {}, TypeError),
        ({1: 1}, {}, TypeError),
        ({"a": 1e300}, {"dtype": "F32"}, ValueError),
    ]:
        with pytest.raises(error, match="save: "):
            mp.save(state, path, **options)
    monkeypatch.setattr(os, "fsync", lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        mp.save({"new": 2}, path)
    assert mp.load(path) == {"old": 1} and os.listdir(path.parent) == [path.name]


def test_a_killed_save_leaves_the_old_file(path):
    mp.save({"old": 1}, path)
    code = "import os, sys, micrograd_pure as mp; os.fsync = lambda _: os._exit(9); "
    code += "mp.save({'new': 2}, sys.argv[1])"
    python("-c", code, path, status=9)
    assert mp.load(path) == {"old": 1}


def test_integers_stay_integers_and_exact(path):
    torch, files = pytorch(), optional("safetensors.torch")
    ids = torch.tensor([[-(2**63), 3], [2**53 + 1, 0]])
    files.save_file({"ids": ids}, path)
    mp.save(
        {"odd": [1.0], "turned": mp.load(path)["ids"].T, "best": mp.argmax([1, 5])}, path, "F32"
    )
    found = files.load_file(path)
    assert found["turned"].tolist() == ids.T.tolist() and found["best"].dtype == torch.int64


def test_save_leaves_alone_what_is_not_a_writable_file(path):
    mp.save({"old": 1}, os.fsencode(path))
    path.chmod(0o444)
    os.mkfifo(pipe := path.parent / "pipe")
    for target, cause in [
        (path, "read-only"),
        (pipe, "Not a regular file"),
        (path.parent, "Not a regular file"),
        (path.parent / "missing" / "model", "No such file"),
    ]:
        with pytest.raises(OSError, match=cause) as caught:
            mp.save({"new": 2}, target)
        assert caught.value.filename == str(target)
    assert mp.load(path) == {"old": 1} and pipe.is_fifo()


def test_batch_norm_loads_without_its_count_of_batches():
    norm = nn.BatchNorm1d(1)
    state = {**norm.state_dict(), "running_mean": [5]}
    assert repr(state.pop("num_batches_tracked")) == "0"
    assert norm.load_state_dict(state) == ([], []) and norm.running_mean.tolist() == [5]
