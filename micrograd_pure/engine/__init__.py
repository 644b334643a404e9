"""The graph: its nodes, and the sweeps over it. No derivative formula lives here."""

from .value import Value

__all__ = ["Value"]
