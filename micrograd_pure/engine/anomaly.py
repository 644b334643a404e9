"""The check behind `detect_anomaly`."""

import math

from .._portable.hints import Any, Sequence, Tensor
from .._portable.standard import AnomalyError
from ..tensors.array import Array, entries_of


def _entries(x: Tensor) -> "Sequence[float]":
    x = getattr(x, "_data", x)
    return entries_of(x) if type(x) in (Array, float) else []


def check(stage: str, op: Any, nodes: Any, inputs: "Sequence[Tensor]", result: Tensor) -> None:
    """Raise if `result` holds a nan, or an inf that none of `inputs` brought in."""
    entries = _entries(result)
    if all(map(math.isfinite, entries)):
        return
    made = "a nan" if any(map(math.isnan, entries)) else "an inf"
    if made == "a nan" or all(all(map(math.isfinite, _entries(x))) for x in inputs):
        names = ", ".join(
            [node.label if node is not None and node.label else "_" for node in nodes]
        )
        raise AnomalyError(f"the {stage} pass of {op.name}({names}) made {made}")
