"""One run of a function, recorded so that it can be swept in either direction, again and again."""

from .._portable.hints import Any, Function, Sequence, Tensor
from ..ops.arithmetic import identity
from ..ops.picking import Patches
from ..ops.primitive import as_operand, shape_of
from ..ops.shaping import stretched
from ..tensors.array import as_result
from .mode import Switch, mode
from .sweep import pull_back, run_rule, shares_of
from .value import Value, new_node, serials


def _alias(data: Tensor, source: "Value | None" = None) -> Value:
    """A new tracked node that holds `data`, and hands its gradient on to `source`."""
    return new_node(data, identity, (source,), (data, data))


def _fresh(x: Tensor) -> Value:
    """A node of its own for each call keeps nested transforms from confusing their variables."""
    with Switch(recording=True):
        x = as_operand(identity(x))
    return _alias(x._data, x) if isinstance(x, Value) else _alias(x)


def _live(node: Value) -> "tuple[Any, ...]":
    """A node's saved data as Values, so that what a rule computes from it is recorded too."""

    def live(value: "Value | None", data: Tensor) -> Tensor:
        if value is None or not value.requires_grad:
            return data
        return value if value._data is data else _alias(data, value)  # it was assigned to since

    out, rest = live(node, node._saved[0]), node._saved[1:]
    if node._origin.joint_rule:
        return (out, tuple(map(live, node._operands, rest[0]))) + rest[1:]  # type: ignore[no-any-return]
    return (out,) + tuple(map(live, node._operands, rest)) + rest[len(node._operands) :]  # type: ignore[no-any-return]


class Recording:
    """The graph from `inputs` to `outputs` of `function(*arguments)`, which returns a list.

    It is *entangled* if the outputs depend on a tracked Value from outside. Its sweeps are then
    recorded in turn, and give Values.
    """

    def __init__(self, function: Function, arguments: "Sequence[Tensor]") -> None:
        start = next(serials)
        self.inputs = [_fresh(x) for x in arguments]
        with Switch(recording=True, transforming=True):
            self.outputs = [as_operand(identity(y)) for y in function(*self.inputs)]
        inner, self.entangled = _made_since(start, self.outputs)
        self._wanted = set(self.inputs)
        self._path = []  # the nodes that depend on the inputs, oldest first
        for node in inner:
            if any(operand in self._wanted for operand in node._prev):
                self._wanted.add(node)
                self._path.append(node)

    def results(self) -> "list[Tensor]":
        outputs = [
            y._data if isinstance(y, Value) and not self.entangled else y for y in self.outputs
        ]
        return [self._handed_out(identity(y)) for y in outputs]

    def _handed_out(self, x: Tensor) -> Tensor:
        if not self.entangled or (isinstance(x, Value) and x.requires_grad):
            return as_result(x)
        data = x._data if isinstance(x, Value) else as_operand(x)
        return _alias(data) if mode.get().recording else new_node(data)

    def _or_zeros(self, found: "dict[Any, Tensor]", nodes: "Sequence[Tensor]") -> "list[Tensor]":
        results = [found.get(x) if isinstance(x, Value) else None for x in nodes]
        zeros = [stretched(0.0, shape_of(x)) if r is None else r for x, r in zip(nodes, results)]
        return [self._handed_out(x) for x in zeros]

    def pull(self, cotangents: "Sequence[Tensor]") -> "list[Tensor]":
        """Reverse mode: the inputs' gradients, from the outputs'. `None` stands for zeros."""
        pairs = zip(self.outputs, cotangents)
        seeds = [(y, g) for y, g in pairs if isinstance(y, Value) and g is not None]
        grads = pull_back(seeds, self._wanted, _live if self.entangled else None)
        return self._or_zeros(grads, self.inputs)

    def push(self, tangents: "Sequence[Tensor]") -> "list[Tensor]":
        """Forward mode: the outputs' tangents, from the inputs'. `None` stands for zeros."""
        found = {x: t for x, t in zip(self.inputs, tangents) if t is not None}
        for node in self._path:
            if any(operand in found for operand in node._prev):
                tangent = _tangent_of(node, found, _live(node) if self.entangled else node._saved)
                if tangent is not None:
                    found[node] = tangent
        return self._or_zeros(found, self.outputs)


def _made_since(start: int, outputs: "Sequence[Tensor]") -> "tuple[list[Value], bool]":
    """The tracked nodes behind `outputs` made since `start`, oldest first; and if others are."""
    seen, pending, older = set(), [y for y in outputs if isinstance(y, Value)], False
    while pending:
        node = pending.pop()
        if node.requires_grad and node not in seen:
            if node._serial > start:
                older = True
            else:
                seen.add(node)
                pending += node._prev
    return sorted(seen, key=lambda node: -node._serial), older


def _tangent_of(node: Value, tangents: "dict[Any, Tensor]", saved: Any) -> Tensor:
    """Push the operands' tangents through one node, using nothing but its backward rules."""
    op = node._origin
    if not op.elementwise and not op.linear:
        return _transposed_rule(node, tangents, saved)
    total = None
    for i, operand in enumerate(node._operands):
        if operand not in tangents or not (op.joint_rule or op.rules[i]):
            continue
        if op.elementwise:  # its Jacobian is diagonal, so the rule is its own transpose
            term = stretched(run_rule(op, op.rules[i], tangents[operand], saved), node.shape)
        else:  # a linear operation is its own derivative
            operands = list(saved[1] if op.joint_rule else saved[1 : 1 + len(op.rules)])
            operands[i] = tangents[operand]
            term = op.apply(operands, saved[2 if op.joint_rule else 1 + len(op.rules) :])
        total = term if total is None else total + term
    return total


def _transposed_rule(node: Value, tangents: "dict[Any, Tensor]", saved: Any) -> Tensor:
    """A rule is linear in `g`, so the rule's own gradient with respect to `g` is the tangent."""
    moving: "list[Tensor]" = []

    def rules(g: Value) -> "list[Tensor]":
        shares = shares_of(node, g, saved, tangents)
        moving.extend([tangents[operand] for operand, _ in shares])
        return [share.assemble() if type(share) is Patches else share for _, share in shares]

    return Recording(rules, [stretched(0.0, node.shape)]).pull(moving)[0]
