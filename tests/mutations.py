"""Break one rule on purpose, to see that the checks notice."""

from micrograd_pure.engine import shortcuts
from micrograd_pure.ops.primitive import all_ops
from micrograd_pure.ops.terms import whole

#: `(name of an op, position of an operand)` for every rule.
RULES = [
    (name, i)
    for name, op in sorted(all_ops().items())
    for i, rule in enumerate(op.rules or [op.joint_rule])
    if rule
]


def _scaled(share):
    if isinstance(share, (list, tuple)):
        return [_scaled(each) for each in share]
    return None if share is None else whole(share) * 1.01


def scale_rule(monkeypatch, op, position):
    monkeypatch.setattr(shortcuts, "_fused", {})  # generated code must not outlive a broken rule
    if op.joint_rule:
        rule = op.joint_rule
        monkeypatch.setattr(op, "joint_rule", lambda *args: _scaled(rule(*args)))
    else:
        rules, rule = list(op.rules), op.rules[position]
        rules[position] = lambda *args: _scaled(rule(*args))
        monkeypatch.setattr(op, "rules", tuple(rules))
