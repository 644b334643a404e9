"""The graph: its nodes, and the sweeps over it. No derivative formula lives here.

Read `value.py` and then `sweep.py`. All else can wait.
"""

from .._portable.loading import load_part
from .._portable.runtime import SMALL_HEAP
from .value import Value

__all__ = ["Value"]

if not SMALL_HEAP:
    load_part("engine.shortcuts").switch(True)
