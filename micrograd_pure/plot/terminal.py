"""A plot as plain text."""

import math

from .axis import Axis
from .figure import Series

_COLUMNS, _ROWS = 60, 17
_LETTERS = "o#x+*@%&$="  # for each colour
_SHADES = (" .:+#@", " ,;~%W", " ??????")  # from weak to strong, for the first colours
_REGIONS = " .:'`,-_~^"


def _cell(x: float, y: float) -> "tuple[int, int]":
    return round(x * (_COLUMNS - 1)), round((1 - y) * (_ROWS - 1))


def _letter(series: Series, strength: float = 1.0) -> str:
    if series.style != "shade":
        return "#" if series.style == "bars" else _LETTERS[series.colour % len(_LETTERS)]
    if not series.name:
        return _REGIONS[series.colour % len(_REGIONS)]
    shades = _SHADES[min(series.colour, 2)]
    return shades[math.ceil(strength * (len(shades) - 1) - 0.25)]


def _draw(series: Series, cells: "list[list[str]]") -> None:
    last = None
    for mark in series.marks:
        if len(mark) > 2:
            (left, bottom), (right, top) = _cell(*mark[:2]), _cell(*mark[2:4])
            for row in cells[top : bottom + 1]:
                row[left : right + 1] = [_letter(series, mark[4])] * (right + 1 - left)
        elif math.isnan(mark[0] + mark[1]):
            last = None
        else:
            column, line = _cell(*mark)
            a, b = last if last and series.style == "line" else (column, line)
            steps = max(abs(column - a), abs(line - b), 1)
            for k in range(steps + 1):
                cells[round(b + (line - b) * k / steps)][round(a + (column - a) * k / steps)] = (
                    _letter(series)
                )
            last = column, line


def text_of(title: str, x: Axis, y: Axis, series: "list[Series]") -> str:
    cells = [[" "] * _COLUMNS for _ in range(_ROWS)]
    for each in series:
        _draw(each, cells)
    ticks = {_cell(0, place)[1]: text for place, text in y.ticks}
    margin = max([len(text) for text in ticks.values()] + [0])
    lines = [text for text in (title, y.label) if text]
    for i, row in enumerate(cells):
        tick = ticks.get(i, "")
        lines.append(" " * (margin - len(tick)) + tick + (" +" if tick else " |") + "".join(row))
    rule, numbers = ["-"] * _COLUMNS, ""
    for place, text in x.ticks:
        column = _cell(place, 0)[0]
        rule[column], start = "+", max(margin + 2 + column - len(text) // 2, 0)
        numbers += (
            " " * (start - len(numbers)) + text if start > len(numbers) or not numbers else ""
        )
    lines += [" " * (margin + 2) + "".join(rule), numbers]
    lines += [" " * (margin + 2 + (_COLUMNS - len(x.label)) // 2) + x.label] if x.label else []
    keys = [f"{_letter(each)} {each.name}" for each in series if each.name]
    return "\n".join([line.rstrip() for line in lines + (["   ".join(keys)] if keys else [])])
