import sys

import numpy as np
import pytest

import micrograd_pure as mp


def test_batches_keep_rows_together_and_use_each_once():
    found = list(mp.batches(list(range(10)), mp.arange(10) * 2, np.arange(10) * 3, size=4))
    rows = [row for batch in found for row in zip(*batch)]
    assert [len(batch[0]) for batch in found] == [4, 4, 2]
    assert rows != sorted(rows) == [(i, 2 * i, 3 * i) for i in range(10)]


def test_batches_refuse_at_once():
    with pytest.raises(mp.ShapeError, match=r"\[2, 1\]"):
        mp.batches([1, 2], [1], size=1)
    with pytest.raises(ValueError, match="size"):
        mp.batches([1], size=0)


def test_progress_shows_only_on_a_terminal(capsys, monkeypatch):
    assert list(mp.progress([0.5, 0.25])) == [0.5, 0.25]
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    bar = mp.progress(range(4))
    for step in bar:
        bar.loss = mp.Value(step / 8)
    assert "4/4  loss 0.375" in capsys.readouterr().err
