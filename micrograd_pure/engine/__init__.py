"""The graph: its nodes, and the sweeps over it. No derivative formula lives here.

Read `value.py` and then `sweep.py`. All else can wait.
"""

from . import shortcuts
from .value import Value

__all__ = ["Value"]

shortcuts.switch(True)
