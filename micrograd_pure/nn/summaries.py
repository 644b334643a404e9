"""`summary`: a model as a table of its layers."""

from .._portable.hints import Any, Function
from ..engine.graph import read_data, read_gradients, write_data
from ..engine.mode import no_grad
from ..engine.value import Value
from ..ops.measures import norm
from ..ops.operands import Operand, shape_of
from .members import members_of
from .module import Module
from .scalar import Neuron


class Summary:
    """Rows of text, which print as a table. The first holds the headings."""

    def __init__(self, rows: "list[list[str]]") -> None:
        self.rows = rows

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows)]
        lines, words = [], self.rows[0].index("params")  # numbers are set to the right
        for row in self.rows:
            gaps = [" " * (width - len(cell)) for cell, width in zip(row, widths)]
            cells = [c + gap if i < words else gap + c for i, (c, gap) in enumerate(zip(row, gaps))]
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)


def summary(model: Module, *inputs: object) -> Summary:
    """A table of a model's layers: the shape of each one's output, and its number of parameters.

    Once there are gradients, it also gives the length of each layer's. The model is run once, in
    eval mode, and is left as it was.

    Args:
        model: The Module.
        *inputs: Arguments to call it with. With none, there are no shapes.

    >>> from micrograd_pure import nn
    >>> nn.summary(nn.Sequential(nn.Linear(2, 8), nn.ReLU(), nn.Linear(8, 1)), [[1, 2]])
    layer     output  params
    0 Linear  (1, 8)      24
    1 ReLU    (1, 8)       0
    2 Linear  (1, 1)       9
    total     (1, 1)      33
    """
    every, members = model.parameters(), members_of(model)
    layers = [member for member in members if isinstance(member.item, Module)]
    outputs = _outputs(model, inputs, [m.item for m in members]) if inputs else {}
    if outputs:  # a module that did not run is counted with the one that holds it
        layers = [member for member in layers if id(member.item) in outputs]
    else:
        layers = [m for m in layers if m.item is model or not isinstance(m.item, Neuron)]
    holders = {outer for member in layers for outer in member.holders()}
    rows = []
    counted: "set[Value]" = set()
    for member in reversed(layers):  # a parameter belongs to the innermost layer that holds it
        own = [p for p in member.item.parameters() if p not in counted]
        counted.update(own)
        if own or member not in holders:
            name = f"{member.name} {type(member.item).__name__}".strip()
            rows.append(_row(name, outputs.get(id(member.item), ""), own))
    rows = rows[::-1] + [_row("total", outputs.get(id(model), ""), every)]
    headings = ["layer", "output", "params", "|grad|"]
    return Summary([[x for x, total in zip(row, rows[-1]) if total] for row in [headings] + rows])


def _row(name: str, output: str, parameters: "list[Value]") -> "list[str]":
    lengths = [norm(g) for g in read_gradients(parameters) if g is not None]
    count = sum([p.numel() for p in parameters])
    return [name, output, f"{count:,}", f"{norm(lengths):.2g}" if lengths else ""]


def _outputs(model: Module, inputs: "tuple[object, ...]", items: "list[Any]") -> "dict[int, str]":
    """By its id, the shape of what each module gives."""
    outputs, modules = {}, model.modules()
    values = [item for item in items if isinstance(item, Value)]
    data, before = read_data(values), [dict(module.__dict__) for module in modules]

    def watched(module: Module, forward: Function) -> Function:
        def run(*args: object, **kwargs: object) -> object:
            result = forward(*args, **kwargs)
            outputs[id(module)] = _shape_text(result)
            return result

        return run

    try:
        for module in model.eval().modules():
            object.__setattr__(module, "forward", watched(module, module.forward))
        with no_grad():
            outputs[id(model)] = _shape_text(model(*inputs))
    finally:
        write_data(values, data)
        for module, attributes in zip(modules, before):
            for name in list(module.__dict__):
                object.__delattr__(module, name)
            for name in attributes:
                object.__setattr__(module, name, attributes[name])
    return outputs


def _shape_text(result: object) -> str:
    if not isinstance(result, (list, tuple)):
        return str(shape_of(result)) if isinstance(result, (Operand, float, int)) else "-"
    texts = [_shape_text(item) for item in result]
    return (
        f"{len(texts)} x {texts[0]}" if len(texts) > 2 and len(set(texts)) == 1 else " ".join(texts)
    )
