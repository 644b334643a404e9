"""The backward pass one node at a time, for watching it."""

from .._portable.hints import Gradient, Iterator, Shares, Tensor
from ..ops.operands import shape_of
from ..ops.terms import whole
from ..tensors.printing import in_rows
from .graph import operands_of
from .sweep import shares_of, sweep
from .value import Value

_LONGEST_NAME = 24  # letters, for a node that has no label


class Step:
    """One node's turn in a backward pass, as `backward_steps` gives it. It prints as a sentence.

    Attributes:
        node: The Value whose turn it is. Its gradient is complete.
        shares: Pairs of an operand and what `node` hands it.

    >>> import micrograd_pure as mp
    >>> a, b = mp.Value(2.0, label="a"), mp.Value(3.0, label="b")
    >>> [step] = mp.backward_steps(a * b)  # one operation, so one Step
    >>> step
    a * b has gradient 1, so a gets 3 and b gets 2.
    >>> [(operand.label, share) for operand, share in step.shares]
    [('a', 3.0), ('b', 2.0)]
    """

    def __init__(self, node: Value, shares: Shares, sums: "list[tuple[Value, Gradient]]") -> None:
        self.node, self.shares = node, [(operand, whole(share)) for operand, share in shares]
        self._sums, self._count = sums, len(sums)  # all steps share one list of running totals

    @property
    def grads(self) -> "dict[Value, Gradient]":
        """A dict from each Value reached so far to its gradient, as it stands after this step.

        >>> import micrograd_pure as mp
        >>> a = mp.Value(2.0)
        >>> [step.grads[a] for step in mp.backward_steps(a * 3 + a)]
        [1.0, 4.0]
        """
        return {node: whole(g) for node, g in dict(self._sums[: self._count]).items()}

    def __repr__(self) -> str:
        grads, gifts = self.grads, []
        for i, (operand, share) in enumerate(self.shares):
            is_last = all(operand is not later for later, _ in self.shares[i + 1 :])
            total = _brief(grads[operand])
            more = f" (now {total} in all)" if is_last and total != _brief(share) else ""
            gifts.append(f"{name_of(operand)} gets {_brief(share)}{more}")
        formula = _formula(self.node, 3) or self.node._op
        subject = f"{self.node.label} = {formula}" if self.node.label else formula
        listed = ", ".join(gifts[:-1]) + " and " * (len(gifts) > 1) + "".join(gifts[-1:])
        return f"{subject} has gradient {_brief(grads[self.node])}, so {listed or 'nothing moves'}."


def _brief(x: Tensor) -> str:
    return " ".join(in_rows(x, 2).split()).replace("[ ", "[")


def name_of(x: Tensor, depth: int = 2) -> str:
    """A Value's label; failing that, the formula that made it, if it is short; or else its data."""
    if not isinstance(x, Value):
        return _brief(x) if not shape_of(x) else "a constant"
    formula = x.label or _formula(x, depth)
    if formula and (x.label or len(formula) <= _LONGEST_NAME):
        return " ".join(str(formula).split())
    return f"<{_brief(x.data)}>" if not x.shape else f"<{'x'.join(map(str, x.shape))}>"


def _formula(node: Value, depth: int) -> str:
    operands = operands_of(node)
    if not depth or not 0 < len(operands) <= 3:
        return ""
    names = [name_of(x, depth - 1) for x in operands]
    if not node._origin.symbol:
        return f"{node._op}({', '.join(names)})"
    is_sum = node._op == "+"
    return f" {node._op} ".join([x if is_sum or " " not in x else f"({x})" for x in names])


def backward_steps(root: Value) -> "Iterator[Step]":
    """The engine's own backward pass, one node at a time. It leaves every `.grad` alone.

    Args:
        root: The result to start from. Its own gradient is 1, or all ones for a tensor.

    Each step has `.node`, the Value whose turn it is; `.shares`, pairs of an operand and what it is
    handed; and `.grads`, a dict from each Value to its gradient so far. `draw_dot(root, step=step)`
    draws that moment.

    >>> import micrograd_pure as mp
    >>> a, b = mp.Value(2.0, label="a"), mp.Value(3.0, label="b")
    >>> for step in mp.backward_steps(a * b + a):
    ...     print(step)
    a * b + a has gradient 1, so a * b gets 1 and a gets 1.
    a * b has gradient 1, so a gets 3 (now 4 in all) and b gets 2.
    """
    if not isinstance(root, Value):
        raise TypeError(f"only a Value has a backward pass, not a {type(root).__name__}")
    return _steps({root: root._seed(None)})


def _steps(grads: "dict[Value, Gradient]") -> "Iterator[Step]":
    sums = list(grads.items())
    latest: "list[tuple[Value, Gradient]]" = []

    def noted(node: Value, g: Gradient) -> Shares:
        latest[:] = [pair for pair in shares_of(node, g) if pair[0].requires_grad]
        return latest

    for node in sweep(grads, noted):
        sums += [(operand, grads[operand]) for operand, _ in latest]
        yield Step(node, latest, sums)
