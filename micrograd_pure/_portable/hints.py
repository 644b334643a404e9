"""Names for annotations, which `hints.pyi` defines. At run time each is only its own name.

MicroPython has no `typing`.
"""

TYPE_CHECKING = False


def __getattr__(name: str) -> str:
    if not "A" <= name < "[":
        raise AttributeError(name)
    return name
