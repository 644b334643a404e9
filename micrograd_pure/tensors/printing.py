"""Tensors as text: exactly, on one line; or for reading, in aligned rows with few digits."""

from .._portable.hints import Callable, Rows, Tensor
from ..ops.kinds import as_kind, kind_of
from ..ops.operands import rows_of, shape_of


def short(number: float) -> str:
    """A number with at most four decimals, or with an exponent if it is very large or small."""
    if type(number) is not float:
        return str(number)
    if number and not 1e-3 <= abs(number) < 1e6:
        return f"{number:.3g}"
    return f"{number + 0.0:.4f}".rstrip("0").rstrip(".")


def _cut(rows: Rows, depth: int, edge: int) -> Rows:
    """Only `edge` items at each end of each list, with a None in place of the others."""
    if depth == 0:
        return rows
    kept = list(rows[:edge]) + [None] + list(rows[-edge:]) if len(rows) > 2 * edge + 1 else rows
    return [None if row is None else _cut(row, depth - 1, edge) for row in kept]


def _joined(
    rows: Rows, depth: int, spell: "Callable[[float], str]", gap: "Callable[[int], str]"
) -> str:
    if rows is None or depth == 0:
        return "..." if rows is None else spell(rows)
    return "[" + gap(depth).join([_joined(row, depth - 1, spell, gap) for row in rows]) + "]"


def on_one_line(x: Tensor, spec: str, edge: int) -> str:
    """Nested lists, with each entry in the format `spec`."""
    template, kind, rank = "{:" + spec + "}", kind_of(x), len(x.shape)
    rows = _cut(rows_of(x), rank, edge)
    return _joined(rows, rank, lambda entry: template.format(as_kind(entry, kind)), lambda _: ", ")


def in_rows(x: Tensor, edge: int) -> str:
    """A row on each line, with the entries in columns."""
    kind, rank = kind_of(x), len(shape_of(x))
    if not rank:
        return short(as_kind(rows_of(x), kind))
    rows = shown = _cut(rows_of(x), rank, edge)
    for _ in range(rank - 1):
        shown = [item for row in shown if row is not None for item in row]
    spell = _in_columns([as_kind(entry, kind) for entry in shown if entry is not None])

    def gap(depth: int) -> str:
        return " " if depth == 1 else "\n" * (depth - 1) + " " * (rank - depth + 1)

    return _joined(rows, rank, lambda entry: spell(as_kind(entry, kind)), gap)


def _in_columns(numbers: "list[float]") -> "Callable[[float], str]":
    """A way to spell `numbers` that gives them all one width, and lines their points up."""
    sizes = [abs(x) for x in numbers if type(x) is float and 0 < abs(x) < float("inf")]
    places = max([len(short(round(x, 4)).partition(".")[2]) for x in sizes] + [0])
    template = (
        "{:.2e}" if sizes and not 1e-3 <= max(sizes) < 1e6 else "{:." + str(min(places, 4)) + "f}"
    )

    def spell(number: float) -> str:
        return template.format(number + 0.0) if type(number) is float else str(number)

    width = max([len(spell(x)) for x in numbers] + [0])
    return lambda number: " " * (width - len(spell(number))) + spell(number)
