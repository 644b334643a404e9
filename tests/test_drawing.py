import itertools
import json
import random
from xml.etree import ElementTree

import pytest

import micrograd_pure as mp
from micrograd_pure import Value, nn
from micrograd_pure.drawing.graph import Graph
from micrograd_pure.drawing.layout import Layout

from .support import compiled, program, python, run

LABELS = ["\\", '"', "<a> {b} | c", "</svg>", "two\nlines", "重み", "&amp;", "\\N", "a  b", "end\\"]
LABELS += ["é a", "重 み x", "a \\ b", "a | b"]


def shapes(drawing, tag):
    return ElementTree.fromstring(drawing.svg()).findall("{http://www.w3.org/2000/svg}" + tag)


def tangle(seed):
    rng, nodes = random.Random(seed), [Value(1.0), Value([1, 2], label="a\nb")]
    for _ in range(25):
        nodes.append(rng.choice(nodes) * rng.choice([*nodes, 2.0]))
    return sum(nodes[-6:])


@pytest.mark.parametrize("label", LABELS)
def test_labels_and_op_names_stay_text(label, tmp_path):
    drawing = mp.draw_dot(mp.Op(label, abs, lambda g, out, x: g)(Value(1.0, label=label)))
    lines = label.split("\n")
    ours = [text.text for text in shapes(drawing, "text")]
    assert ours[: 2 * len(lines) + 2] == lines + ["data 1", "grad 0"] + lines
    drawing.save(tmp_path / "graph.dot")
    nodes = json.loads(run(program("dot"), "-Tjson", tmp_path / "graph.dot"))["objects"]
    theirs = [[step["text"] for step in node["_ldraw_"] if step["op"] == "T"] for node in nodes]
    assert theirs[:2] == [lines + ["data 1.0000", "grad 0.0000"], lines]


def test_control_characters_are_spelled_out():
    assert shapes(mp.draw_dot(Value(1.0, label="a\0\ud800")), "text")[0].text == "a\\u0000\\ud800"


def test_constants_gradients_and_late_labels_are_drawn():
    x = Value(mp.arange(600).reshape(20, 30))
    y = (x * 2).sum()
    y.backward()
    x.label = "late"
    source = mp.draw_dot(y).source
    texts = [text.text for text in shapes(mp.draw_dot(y), "text")]
    assert texts[:5] == ["late", "data (20, 30)", "[[  0 ...  29]", " ...", " [570 ... 599]]"]
    assert texts[5:7] == ["grad (20, 30)", "[[2 ... 2]"]
    assert "{ const | data 2.0000 }" in source


def test_the_text_is_the_same_on_every_run():
    code = "from micrograd_pure import *; x = Value(2); d = draw_dot(x * x + x); print(d, d.svg())"
    assert python("-c", code, PYTHONHASHSEED="1") == python("-c", code, PYTHONHASHSEED="2")


@pytest.mark.parametrize("rankdir", ["LR", "RL", "TB", "BT"])
@pytest.mark.parametrize("seed", range(3))
def test_shapes_are_on_the_page_and_do_not_overlap(seed, rankdir):
    drawing = mp.draw_dot(tangle(seed), rankdir)
    boxes = [
        [float(r.get(k)) for k in ("x", "y", "width", "height")] for r in shapes(drawing, "rect")
    ]
    for ellipse in shapes(drawing, "ellipse"):
        x, y, a, b = (float(ellipse.get(k)) for k in ("cx", "cy", "rx", "ry"))
        boxes.append([x - a, y - b, 2 * a, 2 * b])
    page = ElementTree.fromstring(drawing.svg())
    for x, y, w, h in boxes:
        assert 0 < x < x + w < float(page.get("width")) and 0 < y < y + h < float(
            page.get("height")
        )
    for (x, y, w, h), (p, q, r, s) in itertools.combinations(boxes, 2):
        assert x + w < p or p + r < x or y + h < q or q + s < y


def test_a_tree_has_no_crossings():
    nodes = [Value(float(i)) for i in range(40)]
    while len(nodes) > 1:
        random.shuffle(nodes)
        nodes.append(nodes.pop() * nodes.pop())
    graph = Graph(nodes[0], None, {})
    layout = Layout([(10, 10)] * len(graph.boxes), graph.edges)
    for (a, b), (c, d) in itertools.combinations(layout.links, 2):
        if layout.depths[a] == layout.depths[c]:
            assert (layout.across[a] - layout.across[c]) * (
                layout.across[b] - layout.across[d]
            ) >= 0


def test_compiled_calls_and_neurons_can_be_drawn():
    first, second = compiled(nn.MLP(2, [2]))([1, 2])
    (first * nn.Neuron(1)([second])).backward()
    assert 'label="jit"' in mp.draw_dot(first).source
    assert 'label="weighted_sum"' in mp.draw_dot(nn.Neuron(1)([2])).source


def test_save_goes_by_the_suffix(tmp_path):
    drawing = mp.draw_dot(Value(1.0, label="重み"))
    drawing.save(tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == drawing.svg()
    with pytest.raises(ValueError, match=r"\.dot or \.svg"):
        drawing.save(tmp_path / "a.png")
    with pytest.raises(ValueError, match="rankdir"):
        mp.draw_dot(Value(1.0), "LR]; x")


def neuron():
    x1, x2, w1, w2, b = (
        Value(x, label=n) for n, x in dict(x1=2, x2=0, w1=-3, w2=1, b=6.88137).items()
    )
    return (x1 * w1 + x2 * w2 + b).tanh()


def test_one_neuron_fits_a_phone():
    o = neuron()
    o.backward()
    assert int(ElementTree.fromstring(mp.draw_dot(o).svg()).get("width")) <= 358


def test_a_step_is_drawn_as_it_was():
    o = neuron()
    steps = list(mp.backward_steps(o))
    counts = [mp.draw_dot(o, step=step).svg().count("grad ?") for step in steps]
    assert counts == [8, 6, 4, 2, 0]
    assert mp.draw_dot(o, step=steps[0]).source.count("penwidth") == 1
    with pytest.raises(ValueError, match="another graph"):
        mp.draw_dot(neuron(), step=steps[0])


def test_parameters_are_drawn_under_their_names():
    model = nn.Sequential(nn.Linear(2, 1))
    assert "{ 0.weight | data" in mp.draw_dot(model([1, 2]), model=model).source
    assert model[0].weight.label == ""
