"""A graph as an SVG picture. Shapes are opaque and lines mid-grey, for light and dark pages."""

from .graph import Graph
from .layout import Layout

_CHARACTER, _LINE, _PADDING, _MARGIN, _ARROW = 7.3, 15.0, 7.0, 6.0, 7.0
_INK, _GREY = "#1b1f24", "#7d8590"
_FILLS = {1: "#ffe7b3", 2: "#e6e8eb", 3: "#e3efff"}  # an op, a constant, a Value


def _cell_width(text: str) -> float:
    columns = [sum([2 if c >= "\u1100" else 1 for c in line]) for line in text.split("\n")]
    return max(columns) * _CHARACTER + 2 * _PADDING


def _size(texts: "list[str]") -> "tuple[float, float]":
    width = sum([_cell_width(text) for text in texts])
    height = max([text.count("\n") + 1 for text in texts]) * _LINE + 2 * _PADDING
    return (max(width * 1.2, 34.0), height * 1.1) if len(texts) == 1 else (width, height)


def _text(text: str, x: float, y: float) -> "list[str]":
    lines = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").split("\n")
    first = y + 4.0 - _LINE * (len(lines) - 1) / 2
    return [
        f'<text x="{x:.1f}" y="{first + i * _LINE:.1f}" fill="{_INK}" stroke="none">{line}</text>'
        for i, line in enumerate(lines)
    ]


def _node(texts: "list[str]", x: float, y: float) -> "list[str]":
    (width, height), fill = _size(texts), _FILLS[len(texts)]
    if len(texts) == 1:
        radii = f'rx="{width / 2:.1f}" ry="{height / 2:.1f}"'
        return [f'<ellipse cx="{x:.1f}" cy="{y:.1f}" {radii} fill="{fill}"/>'] + _text(
            texts[0], x, y
        )
    left, top = x - width / 2, y - height / 2
    size = f'width="{width:.1f}" height="{height:.1f}"'
    parts = [f'<rect x="{left:.1f}" y="{top:.1f}" {size} rx="3" fill="{fill}"/>']
    for i, text in enumerate(texts):
        if i:
            parts.append(f'<path d="M{left:.1f} {top:.1f}v{height:.1f}"/>')
        parts += _text(text, left + _cell_width(text) / 2, y)
        left += _cell_width(text)
    return parts


class _Page:
    """Turns a Layout's along and across into x and y."""

    def __init__(self, graph: Graph, rankdir: str) -> None:
        self.sideways, self.backwards = rankdir in ("LR", "RL"), rankdir in ("RL", "BT")
        self.layout = Layout([self.turned(*_size(texts)) for texts in graph.nodes], graph.edges)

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


def svg_source(graph: Graph, rankdir: str) -> str:
    page = _Page(graph, rankdir)
    layout = page.layout
    width, height = [int(length + 2 * _MARGIN + 1) for length in page.turned(*layout.extent)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="computation graph" fill="none" '
        f'stroke="{_GREY}" font-family="monospace" font-size="12" text-anchor="middle" '
        'xml:space="preserve">'
    ]
    for a, b in layout.links:
        parts += page.link(a, b)
    for node, texts in enumerate(graph.nodes):
        parts += _node(texts, *page.point(layout.along[node], layout.across[node]))
    return "\n".join(parts + ["</svg>\n"])
