"""The head of every bundle. It stands in for the import system, and is never imported itself."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PACKAGE = __name__
_BUILDERS: "dict[str, Any]" = {}
_BUILT: "dict[str, Any]" = {}
_PARTS: "dict[str, Any]" = {}


class _Part:
    """Stands for one module of the package, which is built when it is first used."""

    def __init__(self, part: str) -> None:
        self._part, self.__name__ = part, (__name__ + "." + part).rstrip(".")

    def __getattr__(self, name: str) -> "Any":
        if name == "__all__" or not name.startswith("__"):
            _load(self._part)
            names = _BUILT[self._part]
            inner = (self._part + "." + name).lstrip(".")
            if name in names or inner in _PARTS:
                return names[name] if name in names else _load(inner)
            if "__getattr__" in names:
                return names["__getattr__"](name)
        raise AttributeError(f"{self.__name__} has no attribute {name!r}")


def _call(builder: "Any", title: str) -> "dict[str, Any]":
    names: "dict[str, Any]" = builder()
    for name, thing in names.items():  # so that pickle finds classes and functions
        if getattr(thing, "__qualname__", "").endswith(f"{builder.__name__}.<locals>.{name}"):
            thing.__module__, thing.__qualname__ = title, name
    return names


def _run(source: str, title: str) -> "dict[str, Any]":
    names = {"__name__": title, "_load": _load, "_PACKAGE": _PACKAGE}
    try:
        import linecache  # so that tracebacks and export find the source
    except ImportError:
        exec(source, names)
    else:
        linecache.cache[f"<{title}>"] = len(source), None, source.splitlines(True), title
        exec(compile(source, f"<{title}>", "exec"), names)
    return names


def _load(part: str) -> "Any":
    if part not in _PARTS:
        raise ImportError(f"a bundle does not hold {part}: that needs the package's source")
    if part not in _BUILT:
        builder, title = _BUILDERS[part], _PARTS[part].__name__
        names = _run(builder, title) if isinstance(builder, str) else _call(builder, title)
        for name, thing in _BUILT.setdefault(part, names).items():  # the first thread wins
            if name not in ("__getattr__", "__dir__", "__builtins__"):
                setattr(_PARTS[part], name, thing)
    return _PARTS[part]


def _start(scope: "dict[str, Any]", builders: "dict[str, Any]") -> None:
    _BUILDERS.update(builders)
    for part in builders:
        _PARTS[part] = _Part(part)
        if part:
            sys.modules[_PARTS[part].__name__] = _PARTS[part]
    root = _load("")
    scope.update(_BUILT[""])
    # All other names stay on `root`: as globals, `sum` and `max` would hide Python's own.
    scope.update(__getattr__=lambda name: getattr(root, name), __path__=[])
    if __name__ == "__main__":
        sys.exit(_load("cli").main())
