"""`Plot`: marks between two axes."""

from ..drawing.picture import Picture
from .axis import Axis, one_line


class Series:
    """One named set of marks, each at a place from 0 to 1 along both axes.

    The `style` is "line" or "dots" for `(x, y)` marks, and "bars" or "shade" for rectangles,
    `(left, bottom, right, top, strength)`. Series of one `colour`, a number, look alike.
    """

    def __init__(
        self, name: object, style: str, colour: int, marks: "list[tuple[float, ...]]"
    ) -> None:
        self.name, self.style, self.colour, self.marks = one_line(name), style, colour, marks


class Plot(Picture):
    """A finished plot. A notebook shows it inline, and `print` draws it in a terminal.

    >>> import micrograd_pure as mp
    >>> mp.plot.lines([2.3, 0.9, 0.4], title="loss")
    <Plot: loss>
    """

    def __init__(self, kind: str, title: str, x: Axis, y: Axis, series: "list[Series]") -> None:
        self._kind, self._title, self._x, self._y, self._series = (
            kind,
            one_line(title),
            x,
            y,
            series,
        )

    def svg(self) -> str:
        """The plot, as SVG text that can go straight into a web page.

        >>> import micrograd_pure as mp
        >>> mp.plot.lines([2.3, 0.9, 0.4]).svg()[:4]
        '<svg'
        """
        from .svg import svg_of

        return svg_of(self._title or self._kind, bool(self._title), self._x, self._y, self._series)

    def __str__(self) -> str:
        from .terminal import text_of

        return text_of(self._title, self._x, self._y, self._series)

    def __repr__(self) -> str:
        return f"<Plot: {self._title or self._kind}>"
