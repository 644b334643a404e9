"""A plot as SVG. Its lettering takes the page's colour, so it suits light and dark pages."""

import math

from ..drawing.text import columns_of, in_xml
from .axis import Axis
from .figure import Series

_WIDTH, _HEIGHT, _LETTER, _LINE = 356, 190, 7.0, 16
_ROUND = 'stroke-linecap="round" stroke-linejoin="round"'
_COLOURS = [
    "#3f83f8",
    "#e8710a",
    "#12a37f",
    "#c74dd6",
    "#d9434e",
    "#a38a00",
    "#17a2b8",
    "#8a6d5a",
    "#e377a2",
    "#7d8590",
]


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    room = int((_WIDTH - (x if anchor == "start" else 0)) / _LETTER)
    while columns_of(text) > room:
        text = text[: min(len(text) - 2, room)].rstrip() + "\u2026"
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{in_xml(text)}</text>'


class _Frame:
    """The rectangle between the axes."""

    def __init__(self, top: float, x: Axis, y: Axis) -> None:
        self.left = max([len(text) for _, text in y.ticks] + [1]) * _LETTER + 8
        self.width = (
            _WIDTH
            - self.left
            - max([len(text) for _, text in x.ticks[-1:]] + [1]) * _LETTER / 2
            - 2
        )
        self.bottom = top + _HEIGHT

    def point(self, x: float, y: float) -> "tuple[float, float]":
        return self.left + x * self.width, self.bottom - y * _HEIGHT

    def axes(self, x: Axis, y: Axis) -> "list[str]":
        parts, grid, free = [], "", -math.inf
        wide, tall = (0.0, 0) if x.exact else (self.width, _HEIGHT)  # no lines through cells
        for place, text in y.ticks:
            left, level = self.point(0, place)
            grid += f"M{left - 4:.1f} {level:.1f}h{wide + 4:.1f}"
            parts.append(_text(left - 6, level + 4, text, "end"))
        for place, text in x.ticks:
            middle, half = self.point(place, 0)[0], len(text) * _LETTER / 2
            grid += f"M{middle:.1f} {self.bottom + 4:.1f}v{-tall - 4}"
            if middle - half > free:  # long numbers would run into each other
                parts.append(_text(max(middle, half), self.bottom + _LINE + 1, text))
                free = middle + half + _LETTER
        corner = f"M{self.left:.1f} {self.bottom - _HEIGHT:.1f}v{_HEIGHT}h{self.width:.1f}"
        lines = [
            f'<path d="{grid}" stroke="#8884"/>',
            f'<path d="{corner}" stroke="#888" fill="none"/>',
        ]
        return lines + parts

    def marks(self, series: Series) -> "list[str]":
        colour = _COLOURS[series.colour % len(_COLOURS)]
        if series.style in ("bars", "shade"):
            return [self._rectangle(mark, colour) for mark in series.marks]
        path, is_joined = [], False
        for x, y in series.marks:
            if not math.isnan(x + y):
                spot = "{:.1f} {:.1f}".format(*self.point(x, y))
                path.append("L" + spot if is_joined else f"M{spot}h0")
            is_joined = series.style == "line" and not math.isnan(x + y)
        width = 2 if series.style == "line" and len(path) > 1 else 6
        look = f'stroke="{colour}" stroke-width="{width}" {_ROUND}'
        return [f'<path d="{"".join(path)}" fill="none" {look}/>']

    def _rectangle(self, mark: "tuple[float, ...]", colour: str) -> str:
        (left, bottom), (right, top) = self.point(*mark[:2]), self.point(*mark[2:4])
        size = f'width="{right - left:.2f}" height="{bottom - top:.2f}"'
        look = f'fill="{colour}" opacity="{mark[4]:.2f}" shape-rendering="crispEdges"'
        return f'<rect x="{left:.2f}" y="{top:.2f}" {size} {look}/>'


def _legend(series: "list[Series]", top: float) -> "tuple[list[str], float]":
    """A key for each named series, in as many rows as that takes; and where the last row ends."""
    parts, x = [], float(_WIDTH)
    for each in series:
        if each.name:
            width = 24 + columns_of(each.name) * _LETTER
            x, top = (4.0, top + _LINE) if x + width > _WIDTH else (x, top)
            colour = _COLOURS[each.colour % len(_COLOURS)]
            parts.append(
                f'<rect x="{x:.1f}" y="{top - 9:.1f}" width="10" height="10" fill="{colour}"/>'
            )
            parts.append(_text(x + 14, top, each.name, "start"))
            x += width
    return parts, top


def svg_of(title: str, shows_title: bool, x: Axis, y: Axis, series: "list[Series]") -> str:
    headings = [(title, "middle")] * shows_title + [(y.label, "start")] * bool(y.label)
    parts = [
        _text(_WIDTH / 2 if anchor == "middle" else 2, (i + 0.8) * _LINE, text, anchor)
        for i, (text, anchor) in enumerate(headings)
    ]
    frame = _Frame(len(headings) * _LINE + 10, x, y)
    parts += frame.axes(x, y) + [part for each in series for part in frame.marks(each)]
    end = frame.bottom + _LINE * (2 if x.label else 1) + 2
    parts += [_text(_WIDTH / 2, end, x.label)] if x.label else []
    legend, end = _legend(series, end + 2)
    size = f'width="{_WIDTH}" height="{end + 5:.0f}" viewBox="0 0 {_WIDTH} {end + 5:.0f}"'
    head = f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" aria-label="{in_xml(title)}"'
    style = ' font-family="sans-serif" font-size="12" fill="currentColor">'
    return "\n".join([head + style] + parts + legend + ["</svg>\n"])
