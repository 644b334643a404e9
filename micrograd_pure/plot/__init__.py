"""Plots, as SVG and as text for a terminal: `lines`, `scatter`, `histogram` and `heatmap`."""

from .figure import Plot
from .kinds import heatmap, histogram, lines, scatter

__all__ = ["Plot", "heatmap", "histogram", "lines", "scatter"]
