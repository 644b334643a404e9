"""A graph as an SVG picture. Shapes are opaque and lines mid-grey, for light and dark pages."""

from ..tensors.printing import short
from .graph import Box, Graph
from .layout import Layout
from .text import columns_of, in_xml

_CHARACTER, _LINE, _PADDING, _MARGIN, _ARROW = 7.3, 14.0, 4.0, 3.0, 6.0
_PHONE = 356  # pixels
_INK, _GREY = 'fill="#1b1f24" stroke="none"', "#7d8590"
_FILLS = {"": "#e3efff", "waiting": "#f4f6f8", "getting": "#c8f0d4", "giving": "#ffd2a8"}


def _lines(box: Box) -> "list[str]":
    return [line for text in box.texts(short) if text for line in text.split("\n")]


def _size(box: Box) -> "tuple[float, float]":
    lines = _lines(box) or [""]
    width = max(map(columns_of, lines)) * _CHARACTER + 2 * _PADDING
    height = len(lines) * _LINE + 2 * _PADDING
    return (max(width * 1.15, 26.0), height) if box.data is None else (width, height)


def _node(box: Box, x: float, y: float) -> "list[str]":
    width, height = _size(box)
    left, top = x - width / 2, y - height / 2
    if box.data is None:
        radii = f'rx="{width / 2:.1f}" ry="{height / 2:.1f}"'
        parts = [f'<ellipse cx="{x:.1f}" cy="{y:.1f}" {radii} fill="#ffe7b3"/>']
    else:
        size, fill = f'width="{width:.1f}" height="{height:.1f}"', _FILLS[box.mark]
        look = f'fill="{"#e6e8eb" if box.grad is None else fill}"' + ' stroke-width="3"' * (
            box.mark == "giving"
        )
        parts = [f'<rect x="{left:.1f}" y="{top:.1f}" {size} rx="3" {look}/>']
    titles = len(box.name.split("\n")) if box.name else 0
    for i, line in enumerate(_lines(box)):
        place = f'x="{x:.1f}" text-anchor="middle"' if i < titles else f'x="{left + _PADDING:.1f}"'
        weight = ' font-weight="bold"' * (i < titles and box.grad is not None)
        spaces = ' xml:space="preserve"' * (line != " ".join(line.split()))  # to keep columns
        baseline = top + _PADDING + (i + 0.78) * _LINE
        look = _INK + weight + spaces
        parts.append(f'<text {place} y="{baseline:.1f}" {look}>{in_xml(line)}</text>')
    return parts


class _Page:
    """Turns a Layout's along and across into x and y."""

    def __init__(self, graph: Graph, rankdir: str) -> None:
        self.sideways, self.backwards = rankdir in ("LR", "RL"), rankdir in ("RL", "BT")
        self.layout = Layout([self.turned(*_size(box)) for box in graph.boxes], graph.edges)
        self.width, self.height = [
            int(n + 2 * _MARGIN + 1) for n in self.turned(*self.layout.extent)
        ]

    def turned(self, a: float, b: float) -> "tuple[float, float]":
        return (a, b) if self.sideways else (b, a)

    def point(self, along: float, across: float) -> "tuple[float, float]":
        along = self.layout.extent[0] - along if self.backwards else along
        return self.turned(along + _MARGIN, across + _MARGIN)

    def path(self, template: str, *points: "tuple[float, float]") -> str:
        return template.format(*[f"{x:.1f} {y:.1f}" for x, y in [self.point(*p) for p in points]])

    def link(self, a: int, b: int) -> "list[str]":
        """Straight inside each layer, and curved only in the gap between, so it meets no box."""
        layout = self.layout
        start = layout.along[a] + layout.sizes[a][0] / 2
        end = layout.along[b] - layout.sizes[b][0] / 2
        leave, enter = layout.spans[layout.depths[a]][1], layout.spans[layout.depths[b]][0] - _ARROW
        middle, p, q = (leave + enter) / 2, layout.across[a], layout.across[b]
        route = [(start, p), (leave, p), (middle, p), (middle, q), (enter, q), (end, q)]
        parts = [self.path('<path d="M{}L{}C{} {} {}L{}"/>', *route)]
        if layout.sizes[b][0]:
            head = [(end, q), (end - _ARROW, q - 3.0), (end - _ARROW, q + 3.0)]
            parts.append(self.path('<path d="M{}L{}L{}z" fill="' + _GREY + '"/>', *head))
        return parts


def svg_source(graph: Graph, rankdir: "str | None") -> str:
    page = _Page(graph, rankdir or "LR")
    if rankdir is None and page.width > _PHONE:
        page = min(page, _Page(graph, "TB"), key=lambda each: each.width)
    layout, width, height = page.layout, page.width, page.height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="computation graph" fill="none" '
        f'stroke="{_GREY}" font-family="monospace" font-size="12">'
    ]
    for a, b in layout.links:
        parts += page.link(a, b)
    for node, box in enumerate(graph.boxes):
        parts += _node(box, *page.point(layout.along[node], layout.across[node]))
    return "\n".join(parts + ["</svg>\n"])
