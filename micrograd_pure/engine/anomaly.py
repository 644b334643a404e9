"""The check behind `detect_anomaly`."""

import math

from .._portable.hints import Any, Sequence, Value
from .._portable.runtime import AnomalyError
from ..ops.operands import entries_of
from ..ops.primitive import Primitive
from ..tensors.array import Array


def _entries(x: object) -> "Sequence[float]":
    data: Any = getattr(x, "_data", x)
    return entries_of(data) if type(data) in (Array, float) else []


def check(
    stage: str,
    op: Primitive,
    nodes: "Sequence[Value | None]",
    inputs: "Sequence[object]",
    results: "Sequence[object]",
) -> None:
    """Raise if `results` hold a nan, or an inf that none of `inputs` brought in."""
    entries = [entry for result in results for entry in _entries(result)]
    if all(map(math.isfinite, entries)):
        return
    made = "a nan" if any(map(math.isnan, entries)) else "an inf"
    if made == "a nan" or all(all(map(math.isfinite, _entries(x))) for x in inputs):
        names = ", ".join(
            [node.label if node is not None and node.label else "_" for node in nodes]
        )
        raise AnomalyError(f"the {stage} pass of {op.name}({names}) made {made}")
