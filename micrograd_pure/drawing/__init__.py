"""Pictures of the graph behind a Value: as DOT text for Graphviz, and as SVG without it."""

from .._portable.hints import Any
from ..engine.steps import Step
from ..engine.value import Value
from .dot import dot_source
from .graph import Graph, trace
from .picture import Picture
from .svg import svg_source

__all__ = ["Drawing", "draw_dot", "trace"]


class Drawing(Picture):
    """A graph as it was when `draw_dot` drew it.

    A notebook shows it inline, and `str` gives DOT text.

    Attributes:
        source: The DOT text, for Graphviz.

    >>> import micrograd_pure as mp
    >>> drawing = mp.draw_dot(mp.Value(2.0) * mp.Value(3.0))
    >>> drawing
    <Drawing of 4 nodes>
    >>> drawing.source.splitlines()[0]
    'digraph {'
    """

    _suffixes = (".dot", ".svg")

    def __init__(self, graph: Graph, rankdir: "str | None") -> None:
        self._graph, self._rankdir = graph, rankdir
        self.source = dot_source(graph, rankdir or "LR")

    def __str__(self) -> str:
        return self.source

    def __repr__(self) -> str:
        return f"<Drawing of {len(self._graph.boxes)} nodes>"

    def svg(self) -> str:
        """The picture, as SVG text that can go straight into a web page. It needs no Graphviz.

        >>> import micrograd_pure as mp
        >>> mp.draw_dot(mp.Value(2.0).tanh()).svg()[:4]
        '<svg'
        """
        return svg_source(self._graph, self._rankdir)


def draw_dot(
    root: Value, rankdir: "str | None" = None, *, step: "Step | None" = None, model: Any = None
) -> Drawing:
    """Draw the graph behind `root`: a box for each Value or constant, an ellipse for each op.

    Args:
        root: The result. More than 2,000 boxes are refused.
        rankdir: The direction of flow: "LR", "RL", "TB" or "BT". By default it is left to right,
            but an SVG flows downward if that makes a wide picture narrower.
        step: One of `backward_steps(root)`. The gradients are then those of that moment, and the
            node whose turn it is stands out.
        model: A Module, whose parameters are then drawn under their names.

    >>> import micrograd_pure as mp
    >>> print(mp.draw_dot(mp.Value(2.0, label="x").relu()))
    digraph {
      rankdir=LR;
      n0 [shape=record, label="{ x | data 2.0000 | grad 0.0000 }"];
      n1 [shape=ellipse, label="relu"];
      n2 [shape=record, label="{  | data 2.0000 | grad 0.0000 }"];
      n0 -> n1;
      n1 -> n2;
    }
    """
    if rankdir not in (None, "LR", "RL", "TB", "BT"):
        raise ValueError(f"rankdir must be 'LR', 'RL', 'TB' or 'BT', not {rankdir!r}")
    names = {} if model is None else {value: name for name, value in model.named_parameters()}
    return Drawing(Graph(root, step, names), rankdir)
