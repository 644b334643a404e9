import copy
import math
import random
import re
from xml.etree import ElementTree

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn, plot

from .support import assert_close

inf, nan = math.inf, math.nan


def test_the_steps_end_at_the_engines_gradients_and_leave_grad_alone():
    w, frozen = Value([[1, 2], [3, 4]]), Value(2.0, requires_grad=False)
    root = (w[0] * w[1] * frozen + w.tanh()).sum()
    steps = list(mp.backward_steps(root))
    assert w.grad.tolist() == [[0, 0], [0, 0]] and list(steps[0].grads) == [root, root._prev[0]]
    root.backward()
    for node, grad in steps[-1].grads.items():
        assert_close(grad, node.grad)
    assert_close(sum(share for s in steps for x, share in s.shares if x is w), w.grad)
    assert all(str(step).endswith(".") and "\n" not in str(step) for step in steps)


def test_a_step_reads_as_a_sentence():
    x = Value(3.0, label="x")
    y = (x * x - 1).relu()
    y.label = "y"
    assert list(map(str, mp.backward_steps(y))) == [
        "y = relu((x * x) - 1) has gradient 1, so (x * x) - 1 gets 1.",
        "(x * x) - 1 has gradient 1, so x * x gets 1.",
        "x * x has gradient 1, so x gets 3 and x gets 3 (now 6 in all).",
    ]


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ([[1, -2.5], [30, 1 / 3]], "[[ 1.0000 -2.5000]\n [30.0000  0.3333]]"),
        ([[[1, 2]], [[3, nan]]], "[[[  1   2]]\n\n [[  3 nan]]]"),
        ([1e-9, -2e-7], "[ 1.00e-09 -2.00e-07]"),
        ([True, False], "[ True False]"),
        (mp.arange(1000), "[  0   1   2 ... 997 998 999] of shape (1000,)"),
        (mp.zeros(0, 2), "[] of shape (0, 2)"),
    ],
)
def test_a_tensor_prints_in_aligned_rows(data, text):
    assert str(mp.array(data)) == f"{mp.array(data)}" == text


def test_a_large_tensor_is_cut_short():
    assert len(str(Value(mp.ones(300, 300, 30))).splitlines()) < 60


def texts_of(picture):
    return [x.text for x in ElementTree.fromstring(picture.svg()).iter() if x.tag.endswith("text")]


def test_a_line_passes_through_its_ticks():
    picture = plot.lines({"up": [0, 5, 10]}, x=[0, 20, 40], xlabel="t", ylabel="v", title="Speed")
    svg = picture.svg()
    assert set(texts_of(picture)) == {
        "Speed",
        "t",
        "v",
        "up",
        *["0", "2", "4", "6", "8", "10", "20", "30", "40"],
    }
    x, y = map(
        float, re.search(r'L[\d. ]+L([\d.]+) ([\d.]+)" fill="none" stroke="#3f', svg).groups()
    )
    assert f'x="{x}" y="{y + 207:.1f}" text-anchor="middle">40<' in svg
    assert f'y="{y + 4:.1f}" text-anchor="end">10<' in svg
    rows = str(picture).splitlines()
    assert rows[2].startswith("10 +") and rows[2].endswith("o") and rows[18].startswith(" 0 +o")


AWKWARD = [
    [],
    [1.0],
    [0, 0],
    [nan],
    [1, nan, inf, -inf, 2],
    [-1.7e308, 1.7e308],
    [5e-324, 0],
    [1e15, 1e15 + 1],
]
AWKWARD += [[1.7e308], [-3, 1e-300, 1e300]]


@pytest.mark.parametrize("numbers", AWKWARD, ids=str)
def test_awkward_numbers_stay_on_the_page(numbers):
    pairs = list(zip(numbers, numbers[::-1]))
    for picture in [
        plot.lines(numbers),
        plot.lines(numbers, x=numbers, log=True),
        plot.scatter(pairs, numbers, lambda point: point[0] > 0),
        plot.histogram(numbers),
        plot.heatmap([numbers, numbers]),
    ]:
        for element in ElementTree.fromstring(picture.svg()):
            places = " ".join(element.get(key, "") for key in ("d", "x", "y", "width", "height"))
            assert all(abs(float(n)) <= 360 for n in re.sub("[MLhv]", " ", places).split())
        assert max(map(len, str(picture).splitlines())) < 100


def test_much_data_makes_a_small_picture_that_keeps_its_peaks():
    numbers = [random.random() for _ in range(100_000)]
    numbers[54_321] = 9.5
    assert (
        "9.5" not in texts_of(plot.lines(numbers))
        and "o" in str(plot.lines(numbers)).splitlines()[1]
    )
    for picture in (
        plot.lines(numbers),
        plot.scatter(list(zip(numbers, numbers[::-1]))),
        plot.histogram(numbers),
    ):
        assert len(picture.svg()) < 100_000
    assert plot.heatmap(mp.array(numbers).reshape(250, 400)).svg().count("<rect") < 96 * 96


def test_users_text_stays_text(tmp_path):
    evil = '<b a="1">&amp;\x1b'
    picture = plot.scatter([[0, 0]], [evil], title=evil, xlabel=evil, ylabel=evil)
    assert texts_of(picture).count('<b a="1">&amp;\\u001b') == 4 and "\x1b" not in str(picture)
    picture.save(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text() == picture._repr_svg_()


def test_regions_and_cells_are_where_they_belong():
    rows = str(plot.scatter([[0, 0], [4, 4]], [0, 1], lambda p: mp.argmax([2, p[0]]))).splitlines()
    assert rows[5][3:].strip(".") == " " * 30
    rows = str(plot.heatmap([[1, 0], [0, -1]])).splitlines()
    assert (
        "@" in rows[0]
        and "W" not in rows[0]
        and "W" in rows[16]
        and rows[-1] == "@ 0 to 1   W 0 to -1"
    )


@pytest.mark.parametrize(
    "call",
    [
        lambda: plot.lines([1, 2], x=[1]),
        lambda: plot.lines(mp.eye(2)),
        lambda: plot.scatter([[1, 2, 3]], [0]),
        lambda: plot.scatter([[1, 2]], [0, 1]),
        lambda: plot.heatmap([1, 2]),
    ],
)
def test_shapes_that_do_not_fit_are_refused(call):
    with pytest.raises(mp.ShapeError):
        call()


def test_a_summary_changes_nothing_and_shows_gradients_once_there_are_some():
    model = nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1d(3), nn.Dropout(), nn.LSTM(3, 1))
    before, randomness = repr(copy.deepcopy(model).state_dict()), random.getstate()
    assert nn.summary(model, [[1, 2]]).rows[-2] == ["3 LSTM", "(1, 1) (1, 1) (1, 1)", "24"]
    assert (repr(model.state_dict()), model[1].training, random.getstate()) == (
        before,
        True,
        randomness,
    )
    model[0].bias.grad = [3, 0, 4]
    assert nn.summary(model).rows[1] == ["0 Linear", "9", "5"]
    assert nn.summary(nn.MLP(2, [3, 1]), [1, 2]).rows[1] == ["layers.0 Layer", "3 x ()", "9"]
