"""Import a part of the package by name, whatever the package itself is called."""

import gc

from .hints import Any

PACKAGE = __name__.rsplit(".", 2)[0]
LOADED: "dict[str, object]" = {}


def load_part(part: str) -> Any:
    """The module `part`, named from the package's root."""
    if part not in LOADED:
        if hasattr(gc, "mem_free"):  # in a fixed heap, this keeps what lasts packed at one end
            gc.collect()
        LOADED[part] = __import__(part, globals(), None, ["__name__"], 2)
    return LOADED[part]
