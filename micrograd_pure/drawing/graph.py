"""Walk the graph behind a Value, and decide what each node of a drawing says."""

from .._portable.hints import Callable, Iterator, Tensor
from ..engine.graph import behind, moment_of, operands_of, read_gradients
from ..engine.mode import note_effect
from ..engine.steps import Step
from ..engine.value import Value
from ..ops.operands import rows_of, shape_of
from ..ops.shaping import stretched
from ..tensors.printing import in_rows
from .text import printable

MAX_BOXES = 2000


def _behind(root: Value) -> "Iterator[Value]":
    if not isinstance(root, Value):
        raise TypeError(f"only a Value has a graph, not a {type(root).__name__}")
    note_effect("draw_dot or trace")
    return behind([root])


def trace(root: Value) -> "tuple[set[Value], set[tuple[Value, Value]]]":
    """The Values behind `root`, itself included, and the `(operand, result)` edges among them.

    >>> import micrograd_pure as mp
    >>> x = mp.Value(2.0)
    >>> nodes, edges = mp.trace(x * x + 1)
    >>> len(nodes), len(edges)
    (3, 2)
    """
    nodes = set(_behind(root))
    return nodes, {(operand, node) for node in nodes for operand in node._prev}


class Box:
    """One node of a drawing. An operation has only a `name`, and a constant has no `grad`."""

    def __init__(
        self, name: object, data: "Tensor | None" = None, grad: "Tensor | None" = None
    ) -> None:
        self.name, self.data, self.grad = printable(str(name)), data, grad
        self.mark = ""  # in a step of a backward pass: "giving", "getting" or "waiting"

    def texts(self, spell: "Callable[[float], str]") -> "list[str]":
        """Its name, data and gradient. `spell` writes a single number."""
        texts = [self.name]
        for title, x in (("data", self.data), ("grad", self.grad)):
            if x is not None:
                is_unknown = title == "grad" and self.mark == "waiting"
                texts.append(title + (" ?" if is_unknown else _summary(x, spell)))
        return texts


def _summary(x: Tensor, spell: "Callable[[float], str]") -> str:
    """A number; or a tensor's shape, and under it the corners of its first matrix."""
    shape = shape_of(x)
    if not shape:
        return " " + spell(rows_of(x))
    shown = x[(0,) * (len(shape) - 2)] if len(shape) > 2 and 0 not in shape else x
    text = in_rows(shown, 2 if max(shape[-2:]) <= 4 else 1) if 0 not in shape else "[]"
    return f" {shape}\n{text}" + "\n..." * (len(shape) > 2)


class Graph:
    """Numbered boxes, operands first, and the edges between them."""

    def __init__(self, root: Value, step: "Step | None", names: "dict[Value, str]") -> None:
        self.boxes: "list[Box]" = []
        self.edges: "list[tuple[int, int]]" = []
        values, count = [], 0
        for value in _behind(root):
            values.append(value)
            count += 1 + len(operands_of(value)) - len(value._prev)
            if count > MAX_BOXES:
                raise ValueError(
                    f"the graph is past the limit of {MAX_BOXES} boxes: draw one sample or one "
                    "layer, cut it with detach(), or use tensors in place of many scalars"
                )
        grads = step.grads if step else dict(zip(values, read_gradients(values)))
        self._numbers: "dict[Value, int]" = {}
        for value in sorted(values, key=moment_of):
            grad = stretched(0.0, value.shape) if grads.get(value) is None else grads[value]
            self._add_value(value, Box(value.label or names.get(value, ""), value.data, grad))
            self.boxes[-1].mark = "waiting" if step and value not in grads else ""
        if step:
            self._mark(step)

    def _add(self, box: Box, sources: "list[int]") -> int:
        self.edges += [(source, len(self.boxes)) for source in sources]
        self.boxes.append(box)
        return len(self.boxes) - 1

    def _add_value(self, value: Value, box: Box) -> None:
        sources = [
            self._numbers[x] if isinstance(x, Value) else self._add(Box("const", x), [])
            for x in operands_of(value)
        ]
        made_by = [self._add(Box(value._op), sources)] if sources else []
        self._numbers[value] = self._add(box, made_by)

    def _mark(self, step: Step) -> None:
        if step.node not in self._numbers:
            raise ValueError("this step belongs to the backward pass of another graph")
        for operand, _ in step.shares:
            self.boxes[self._numbers[operand]].mark = "getting"
        self.boxes[self._numbers[step.node]].mark = "giving"
