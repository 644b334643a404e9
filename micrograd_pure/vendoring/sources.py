"""The package's own source, as the bundlers read it."""

import ast
import importlib.util
import os
import pkgutil

from .._portable.hints import Any
from .._portable.loading import PACKAGE, load_part

_NOT_BUNDLED = ("__main__", "_portable.loading")
_VENDORING_IN_A_BUNDLE = ("selftest", "examples")


def all_parts() -> "dict[str, bool]":
    """The name of each module that can go into a bundle, and whether it is a package."""
    return dict(_parts(load_part("").__path__, ""), **{"": True})


def _parts(folders: "list[str]", prefix: str) -> "dict[str, bool]":
    parts = {}
    for _, name, is_package in pkgutil.iter_modules(folders):
        is_bundler = prefix == "vendoring." and name not in _VENDORING_IN_A_BUNDLE
        if prefix + name not in _NOT_BUNDLED and not is_bundler:
            parts[prefix + name] = is_package
            if is_package:
                parts.update(_parts([os.path.join(folders[0], name)], f"{prefix}{name}."))
    return parts


def source_of(part: str) -> str:
    name = f"{PACKAGE}.{part}".rstrip(".")
    spec: Any = importlib.util.find_spec(name)
    source: "str | None" = spec.loader.get_source(name)
    if source is None:
        raise RuntimeError(f"bundle needs the source of {name}, which is missing")
    return source


def home_of(node: ast.ImportFrom, part: str, is_package: bool) -> str:
    """The part that a relative import in `part` takes its names from."""
    folder = (part.split(".") if part else [])[: None if is_package else -1]
    return ".".join(folder[: len(folder) + 1 - node.level] + (node.module or "").split()).strip(".")


def is_for_typing(node: ast.AST) -> bool:
    return isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING"


def names_bound(statements: "list[ast.stmt]") -> "list[str]":
    """The names that these statements of a module define, imports aside."""
    names = []
    for line in statements:
        if isinstance(line, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            names.append(line.name)
        elif isinstance(line, ast.If):
            names += names_bound(line.body + line.orelse)
        elif isinstance(line, (ast.Assign, ast.AnnAssign)):
            targets = line.targets if isinstance(line, ast.Assign) else [line.target]
            targets = [x for target in targets for x in getattr(target, "elts", [target])]
            names += [target.id for target in targets if isinstance(target, ast.Name)]
    return sorted(set(names))
