"""Import a part of the package when it is first used, which spares small devices the rest."""

from .hints import Any

PACKAGE = __name__.rsplit(".", 2)[0]


def load_part(part: str) -> Any:
    """The module `part`, named from the package's root, whatever the package is called."""
    return __import__(part, globals(), None, ["__name__"], 2)
