"""The four kinds of plot. Each thins its data out to what a picture can show."""

import math

from .._portable.hints import Any, Callable, Sequence, TensorLike
from ..engine.mode import no_grad
from ..kernels.shapes import ShapeError, whole_number
from ..ops.operands import data_of, entries_of, rows_of, shape_of
from ..tensors.printing import short
from .axis import Axis
from .figure import Plot, Series

_PIXELS = 340  # no picture is wider
_CELLS = 48  # of shading, along each side
MAX_SERIES = 100


def _read(name: str, data: TensorLike, rank: int) -> Any:
    with no_grad():
        data = data_of(data if hasattr(data, "shape") else list(data))  # type: ignore[arg-type]
    shape = shape_of(data)
    if rank == 1 and (len(shape) == 1 or shape[1:] == (1,)):
        return entries_of(data)
    if len(shape) != rank and shape != (0,):
        raise ShapeError(f"{name} needs {rank} dimension{'s' * (rank > 1)}, not shape {shape}")
    return rows_of(data)


def _thinned(marks: "list[tuple[float, ...]]") -> "list[tuple[float, ...]]":
    """Of each run of marks in one column of pixels: the ends, the lowest and the highest."""
    if len(marks) <= 4 * _PIXELS:
        return marks
    size, kept = len(marks) // _PIXELS + 1, []
    for start in range(0, len(marks), size):
        run = [
            (i, mark)
            for i, mark in enumerate(marks[start : start + size])
            if not math.isnan(sum(mark))
        ]
        ends = (
            [best(run, key=lambda each: each[1][k]) for best in (min, max) for k in (0, 1)]
            if run
            else []
        )
        kept += [mark for _, mark in sorted(set(ends))] or [(math.nan, math.nan)]
    return kept


def _distinct(marks: "list[tuple[float, ...]]") -> "list[tuple[float, ...]]":
    """One mark for each spot that a dot covers."""
    grain = _PIXELS if len(marks) < 10_000 else _PIXELS // 4
    shown = {
        (round(x * grain), round(y * grain)): (x, y) for x, y in marks if not math.isnan(x + y)
    }
    return sorted(shown.values())


def lines(
    series: "TensorLike | dict[str, Any]",
    *,
    x: "TensorLike | None" = None,
    log: bool = False,
    dots: "Sequence[str]" = (),
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> Plot:
    """A line through each list of numbers. A nan or an inf leaves a gap.

    Args:
        series: A list of numbers or Values; or a dict of such lists, whose keys make the legend.
        x: The position of each number. By default they are 0, 1, 2 and so on.
        log: Whether the vertical axis is logarithmic. Numbers up to 0 then leave gaps too.
        dots: The keys of the lists to draw as separate points, such as measurements.
        title: The heading.
        xlabel: What the horizontal axis measures.
        ylabel: What the vertical axis measures.

    >>> import micrograd_pure as mp
    >>> mp.plot.lines({"train": [2.3, 0.9, 0.4], "test": [2.3, 1.1, 0.8]}, xlabel="epoch")
    <Plot: lines>
    """
    named = series.items() if isinstance(series, dict) else [("", series)]
    curves = [(name, _read("lines", ys, 1)) for name, ys in named]
    if len(curves) > MAX_SERIES:
        raise ValueError(f"lines: {len(curves)} series are past the limit of {MAX_SERIES}")
    xs = range(max([len(ys) for _, ys in curves] + [0])) if x is None else _read("lines: x", x, 1)
    if x is not None and any(len(ys) != len(xs) for _, ys in curves):
        raise ShapeError(
            f"lines: x has {len(xs)} numbers, and the series {[len(ys) for _, ys in curves]}"
        )
    across = Axis(xs, xlabel, whole=x is None)
    up = Axis([y for _, ys in curves for y in ys], ylabel, log)
    drawn = []
    for colour, (name, ys) in enumerate(curves):
        marks: "list[tuple[float, ...]]" = list(zip(map(across.place, xs), map(up.place, ys)))
        style, marks = ("dots", _distinct(marks)) if name in dots else ("line", _thinned(marks))
        drawn.append(Series(name, style, colour, marks))
    return Plot("lines", title, across, up, drawn)


def scatter(
    points: TensorLike,
    classes: "Sequence[object] | TensorLike | None" = None,
    regions: "Callable[[list[float]], object] | None" = None,
    *,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
) -> Plot:
    """Points in the plane, in a colour for each class.

    Args:
        points: The `[x, y]` of each point, in shape (points, 2).
        classes: A number or a name for each point.
        regions: A function from an `[x, y]` to a class. The plane is shaded by what it says.
        title: The heading.
        xlabel: What the horizontal axis measures.
        ylabel: What the vertical axis measures.

    >>> import micrograd_pure as mp
    >>> mp.plot.scatter([[0, 1], [2, 0]], [0, 1], regions=lambda point: point[0] > 1)
    <Plot: scatter>
    """
    rows = _read("scatter", points, 2)
    labels = [""] * len(rows) if classes is None else list(map(_class_of, classes))  # type: ignore[arg-type]
    if len(labels) != len(rows) or any(len(row) != 2 for row in rows[:1]):
        raise ShapeError(
            f"scatter needs points of shape ({len(labels)}, 2), not {shape_of(data_of(rows))}"
        )
    across, up = Axis([row[0] for row in rows], xlabel), Axis([row[1] for row in rows], ylabel)
    shaded = _shaded(regions, across, up) if regions else {}
    groups: "dict[object, list[tuple[float, ...]]]" = {label: [] for label in shaded}
    for (x, y), label in zip(rows, labels):
        groups.setdefault(label, []).append((across.place(x), up.place(y)))
    if len(groups) > MAX_SERIES:
        raise ValueError(f"scatter: {len(groups)} classes are past the limit of {MAX_SERIES}")
    order = sorted(
        groups, key=lambda label: (0, label, "") if isinstance(label, int) else (1, 0, str(label))
    )
    drawn = [Series("", "shade", i, shaded.get(label, [])) for i, label in enumerate(order)]
    drawn += [Series(label, "dots", i, _distinct(groups[label])) for i, label in enumerate(order)]
    return Plot("scatter", title, across, up, drawn)


def _class_of(label: Any) -> object:
    label = label.item() if hasattr(label, "item") else label
    is_whole = type(label) is bool or (
        type(label) is float and label % 1 == 0 and abs(label) < 1e15
    )
    return int(label) if is_whole else "nan" if label != label else label


def _shaded(
    regions: "Callable[[list[float]], object]", across: Axis, up: Axis
) -> "dict[object, list[tuple[float, ...]]]":
    """For each class, the strips of the plane that `regions` gives to it."""
    strips: "dict[object, list[tuple[float, ...]]]" = {}
    for row in range(_CELLS):
        y, start = up.at((row + 0.5) / _CELLS), 0
        with no_grad():
            said = [_class_of(regions([across.at((i + 0.5) / _CELLS), y])) for i in range(_CELLS)]
        for end in range(1, _CELLS + 1):
            if end == _CELLS or said[end] != said[start]:
                corners = [k / _CELLS for k in (start, row, end, row + 1)]
                strips.setdefault(said[start], []).append(tuple(corners + [0.22]))
                start = end
    return strips


def histogram(values: TensorLike, bins: int = 30, *, title: str = "", xlabel: str = "") -> Plot:
    """How many of the numbers fall into each of some equal ranges. A legend counts nan and inf.

    Args:
        values: A tensor of any shape, or a list of numbers or Values.
        bins: The number of ranges, from 1 to 340.
        title: The heading.
        xlabel: What the numbers measure.

    >>> import micrograd_pure as mp
    >>> mp.plot.histogram(mp.randn(1000).tanh(), title="activations")
    <Plot: activations>
    """
    with no_grad():
        numbers = entries_of(data_of(values))
    bins = whole_number("histogram: bins", bins)
    if not 1 <= bins <= _PIXELS:
        raise ValueError(f"histogram: bins must be from 1 to {_PIXELS}, not {bins}")
    across, counts = Axis(numbers, xlabel), [0] * bins
    for place in map(across.place, numbers):
        if not math.isnan(place):
            counts[max(min(int(place * bins), bins - 1), 0)] += 1
    up, lost = Axis([0, 1] + counts, "count", whole=True), len(numbers) - sum(counts)
    bars = [
        ((i + 0.04) / bins, 0.0, (i + 0.96) / bins, up.place(n), 1.0)
        for i, n in enumerate(counts)
        if n
    ]
    name = f"{lost} more are nan or inf" if lost else ""
    return Plot("histogram", title, across, up, [Series(name, "bars", 0, list(bars))])


def heatmap(matrix: TensorLike, *, title: str = "", xlabel: str = "", ylabel: str = "") -> Plot:
    """A matrix as a grid of cells, with row 0 at the top. A larger entry has a stronger colour.

    Args:
        matrix: Numbers in shape (rows, columns). Past 96 of either, a cell shows a block's mean.
        title: The heading.
        xlabel: What the columns stand for.
        ylabel: What the rows stand for.

    >>> import micrograd_pure as mp
    >>> mp.plot.heatmap(mp.eye(4) - 0.25)
    <Plot: heatmap>
    """
    rows = _read("heatmap", matrix, 2)
    height, width = len(rows), len(rows[0]) if rows else 0
    tall, wide = [(n - 1) // (2 * _CELLS) + 1 or 1 for n in (height, width)]
    cells = []
    for i in range(0, height, tall):
        for j in range(0, width, wide):
            block = [x for row in rows[i : i + tall] for x in row[j : j + wide]]
            corners = (
                j / width,
                max(1 - (i + tall) / height, 0.0),
                min((j + wide) / width, 1.0),
                1 - i / height,
            )
            cells.append((corners, sum([x / len(block) for x in block])))
    finite = [x for _, x in cells if math.isfinite(x)] + [0.0]
    scale, drawn = max(map(abs, finite)), []
    for colour, end in enumerate((max(finite), min(finite))):
        marks = [
            box + (abs(x) / scale,)
            for box, x in cells
            if math.isfinite(x) and x and (x > 0) == (colour == 0)
        ]
        name = f"0 to {short(math.copysign(scale, end))}"
        drawn += [Series(name, "shade", colour, list(marks))] if end else []
    lost = [box + (1.0,) for box, x in cells if not math.isfinite(x)]
    drawn += [Series("nan or inf", "shade", 9, list(lost))] if lost else []
    across = Axis([-0.5, width - 0.5], xlabel, exact=True, whole=True)
    up = Axis([-0.5, height - 0.5], ylabel, exact=True, whole=True)
    up.ticks = [(1 - place, text) for place, text in up.ticks]
    return Plot("heatmap", title, across, up, drawn)
