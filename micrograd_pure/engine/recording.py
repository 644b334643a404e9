"""One run of a function, recorded so that it can be swept in either direction, again and again."""

from .._portable.hints import Any, Function, Sequence, Settings, Tensor, TensorLike
from .._portable.loading import load_part
from .._portable.runtime import FIXED_HEAP
from ..ops.arithmetic import identity
from ..ops.operands import Results, as_operand, shape_of
from ..ops.shaping import stretched
from ..ops.terms import whole
from .graph import behind, moment_of, now
from .mode import Switch, mode
from .sweep import shares_of, sweep
from .value import Value, record

tensor_shares = shares_of if FIXED_HEAP else load_part("engine.shortcuts").tensor_shares


def _alias(data: Tensor, source: "Value | None" = None) -> Value:
    """A new tracked node that holds `data`, and hands its gradient on to `source`."""
    return record(data, identity, (record(data) if source is None else source,), (data, data))


def _fresh(x: TensorLike) -> Value:
    """A node of its own for each call keeps nested transforms from confusing their variables."""
    with Switch(recording=True):
        x = as_operand(identity(x))
    return _alias(x._data, x) if isinstance(x, Value) else _alias(x)


def _live(node: Value) -> Settings:
    """A node's saved data as Values, so that what a rule computes from it is recorded too."""

    def live(value: "Value | None", data: Tensor) -> Tensor:
        if value is None or not value.requires_grad:
            return data
        return value if value._data is data else _alias(data, value)  # it was assigned to since

    values = (node,) + tuple(node._operands)
    return tuple(map(live, values, node._saved)) + node._saved[len(values) :]


def gradients(
    seeds: "Sequence[tuple[Tensor, Tensor]]", shares: Function = tensor_shares
) -> "dict[Value, Any]":
    """The gradient of each node behind some results, from theirs. No `.grad` is touched."""
    grads: "dict[Value, Any]" = {}
    for node, g in seeds:
        if isinstance(node, Value) and node.requires_grad:
            grads[node] = grads[node] + g if node in grads else g
    for _ in sweep(grads, shares):
        pass
    return grads


class Recording:
    """The graph from `inputs` to `outputs` of `function(*arguments)`, which returns a list.

    It is *entangled* if the outputs depend on a tracked Value from outside. Its sweeps are then
    recorded in turn, and give Values.
    """

    def __init__(self, function: Function, arguments: "Sequence[TensorLike]") -> None:
        start = now()
        self.inputs = [_fresh(x) for x in arguments]
        with Switch(recording=True, transforming=True):
            self.outputs = [as_operand(identity(y)) for y in function(*self.inputs)]
        roots = [y for y in self.outputs if isinstance(y, Value)]
        met = behind(roots, lambda node: node.requires_grad and moment_of(node) > start)
        tracked = sorted([node for node in met if node.requires_grad], key=moment_of)
        self.entangled = bool(tracked) and moment_of(tracked[0]) < start
        self._wanted = set(self.inputs)
        self._path = []  # the nodes that depend on the inputs, oldest first
        for node in tracked:
            if any(operand in self._wanted for operand in node._prev):
                self._wanted.add(node)
                self._path.append(node)

    def results(self) -> "list[Tensor]":
        outputs = [
            y._data if isinstance(y, Value) and not self.entangled else y for y in self.outputs
        ]
        return [self._handed_out(identity(y)) for y in outputs]

    def _handed_out(self, x: Tensor) -> Any:
        if not self.entangled or (isinstance(x, Value) and x.requires_grad):
            return Results.number(x)
        data = x._data if isinstance(x, Value) else as_operand(x)
        return _alias(data) if mode.get().recording else record(data)

    def _or_zeros(self, found: "dict[Value, Any]", nodes: "Sequence[Tensor]") -> "list[Tensor]":
        results = [found.get(x) if isinstance(x, Value) else None for x in nodes]
        pairs = zip(nodes, results)
        return [
            self._handed_out(stretched(0.0, shape_of(x)) if r is None else whole(r))
            for x, r in pairs
        ]

    def _saved_by(self, node: Value) -> Settings:
        return _live(node) if self.entangled else node._saved

    def pull(self, cotangents: "Sequence[Any]") -> "list[Tensor]":
        """Reverse mode: the inputs' gradients, from the outputs'. `None` stands for zeros."""
        seeds = [(y, g) for y, g in zip(self.outputs, cotangents) if g is not None]
        grads = gradients(
            seeds, lambda node, g: tensor_shares(node, g, self._saved_by(node), self._wanted)
        )
        return self._or_zeros(grads, self.inputs)

    def push(self, tangents: "Sequence[Tensor | None]") -> "list[Tensor]":
        """Forward mode: the outputs' tangents, from the inputs'. `None` stands for zeros."""
        found = {x: t for x, t in zip(self.inputs, tangents) if t is not None}
        for node in self._path:
            if any(operand in found for operand in node._prev):
                tangent = _tangent_of(node, found, self._saved_by(node))
                if tangent is not None:
                    found[node] = as_operand(tangent)
        return self._or_zeros(found, self.outputs)


def _tangent_of(node: Value, tangents: "dict[Value, Tensor]", saved: Settings) -> "Tensor | None":
    """Push the operands' tangents through one node, using nothing but its backward rules."""
    op, end = node._origin, 1 + len(node._operands)
    if not op.elementwise and not op.linear:
        return _transposed_rule(node, tangents, saved)
    total = None
    for i, operand in enumerate(node._operands):
        if operand is None or operand not in tangents or not (op.joint_rule or op.rules[i]):
            continue
        if op.elementwise:  # its Jacobian is diagonal, so the rule is its own transpose
            term = stretched(op.run_rule(op.rules[i], tangents[operand], saved), node.shape)
        else:  # a linear operation is its own derivative
            term = op.apply(
                saved[1 : 1 + i] + (tangents[operand],) + saved[2 + i : end], saved[end:]
            )
        total = term if total is None else total + term
    return total


def _transposed_rule(node: Value, tangents: "dict[Value, Tensor]", saved: Settings) -> Tensor:
    """A rule is linear in `g`, so the rule's own gradient with respect to `g` is the tangent."""
    moving: "list[Tensor]" = []

    def rules(g: Value) -> "list[Tensor]":
        shares = list(shares_of(node, g, saved, tangents))
        moving.extend([tangents[operand] for operand, _ in shares])
        return [whole(share) for _, share in shares]

    return Recording(rules, [stretched(0.0, node.shape)]).pull(moving)[0]
