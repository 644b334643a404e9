"""One declaration for each primitive operation, a file for each family."""

from .._portable.hints import Any
from .._portable.loading import load_part
from .primitive import Primitive

_FAMILIES = "arithmetic validating elementary logic shaping picking joining indexing reductions"
_FAMILIES += " lanewise linalg"


def all_ops() -> "dict[str, Any]":
    """Every built-in primitive, by name. The self-test and the derivations are held to this."""
    families = [load_part("ops." + name) for name in _FAMILIES.split()]
    things = [thing for family in families for thing in family.__dict__.values()]
    return {op.name: op for op in things if isinstance(op, Primitive)}
