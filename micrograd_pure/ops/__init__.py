"""One declaration for each primitive operation, a file for each family."""

from . import (
    arithmetic,
    checks,
    elementary,
    indexing,
    joining,
    lanewise,
    linalg,
    logic,
    picking,
    reductions,
    shaping,
)
from .primitive import Primitive

#: Every built-in primitive, by name. The self-test and the derivation pages are held to this.
OPS: "dict[str, Primitive]" = {}

for _family in (
    arithmetic,
    checks,
    elementary,
    logic,
    shaping,
    picking,
    joining,
    indexing,
    reductions,
    lanewise,
    linalg,
):
    for _op in [getattr(_family, _name) for _name in dir(_family)]:
        if isinstance(_op, Primitive):
            _op.builtin = True
            _op.direct = _op is arithmetic.weighted_sum or (_op.elementwise and all(_op.rules))
            OPS[_op.name] = _op
