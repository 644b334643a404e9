"""Write the whole library as one file.

Each relative import becomes a call to the loader, whose source heads the file. The modules that
every program needs become functions. The others are quoted, and compiled on first use, because
MicroPython needs five times a file's size to compile it.
"""

import ast
import importlib.util
import os
import pkgutil
import re
import textwrap

from .._portable.files import path_text, write_atomically
from .._portable.hints import Any, Path
from .._portable.loading import PACKAGE, load_part
from .._portable.walking import reachable
from ..codegen.editing import Editor, without_annotations, without_docstrings

MARK = "# micrograd_pure, bundled into one file."
_LEFT_OUT = ("__main__", "_portable.loading", "vendoring.bundler", "vendoring.loader")


def write_bundle(path: Path, small: bool = False) -> None:
    """Write the bundle to `path`. With `small`, it has no docstrings and no annotations."""
    if os.path.exists(path):
        with open(path, errors="replace", encoding="utf-8-sig") as file:
            if file.read(len(MARK)) != MARK:
                raise FileExistsError(
                    f"{path_text(path)} exists and is not a bundle, so it is left alone"
                )
    write_atomically(path, [bundle_source(small).encode()])


def bundle_source(small: bool) -> str:
    root = load_part("")
    parts = _parts(root.__path__, "")
    parts[""] = True
    sources = {part: _with_loader_calls(part, parts) for part in parts}
    if small:
        sources = {part: without_docstrings(without_annotations(sources[part])) for part in parts}
    core = set(
        reachable([""], lambda part: re.findall(r'(?m)^\w+ = _load\("(.*?)"', sources[part]))
    )
    functions = [
        (_as_function if part in core else _quoted)(part, sources[part]) for part in sorted(parts)
    ]
    table = "".join([f"    {part!r}: {_function_name(part)},\n" for part in sorted(parts)])
    ending = f"_start(globals(), {{\n{table}}})\n"
    loader = _source_of("vendoring.loader")
    loader = f'"""{root.__doc__}"""\n\n' + loader.partition("\n\n")[2]
    loader = without_docstrings(without_annotations(loader)) if small else loader
    licence = (pkgutil.get_data(PACKAGE, "LICENSE") or b"").decode()
    notice = f"Version {root.__version__}. Generated: make changes in the package.\n\n{licence}"
    head = MARK + "\n" + "".join([f"# {line}".rstrip() + "\n" for line in notice.splitlines()])
    return head + "\n\n".join([loader] + functions + [ending])


def _parts(folders: "list[str]", prefix: str) -> "dict[str, bool]":
    """The name of each module that goes into the bundle, and whether it is a package."""
    parts = {}
    for _, name, is_package in pkgutil.iter_modules(folders):
        if prefix + name not in _LEFT_OUT:
            parts[prefix + name] = is_package
            if is_package:
                parts.update(_parts([os.path.join(folders[0], name)], f"{prefix}{name}."))
    return parts


def _source_of(part: str) -> str:
    name = f"{PACKAGE}.{part}".rstrip(".")
    spec: Any = importlib.util.find_spec(name)
    source: "str | None" = spec.loader.get_source(name)
    if source is None:
        raise RuntimeError(f"bundle needs the source of {name}, which is missing")
    return source


def _function_name(part: str) -> str:
    return "_part_" + part.replace(".", "_")


def _with_loader_calls(part: str, parts: "dict[str, bool]") -> str:
    editor = Editor(_source_of(part))
    folder = part.split(".") if part else []
    folder = folder if parts[part] else folder[:-1]
    for node in ast.walk(editor.tree):
        if isinstance(node, ast.If) and getattr(node.test, "id", "") == "TYPE_CHECKING":
            editor.replace(editor.start(node), editor.end(node), "pass")
        elif isinstance(node, ast.ImportFrom) and node.level:
            home = folder[: len(folder) + 1 - node.level] + (
                node.module.split(".") if node.module else []
            )
            lines = [_as_assignment(home, name, parts) for name in node.names]
            editor.replace(
                editor.start(node), editor.end(node), ("\n" + " " * node.col_offset).join(lines)
            )
    return editor.result()


def _quoted(part: str, source: str) -> str:
    quotes = "'" * 3
    return f"{_function_name(part)} = r{quotes}{source}{quotes}\n"


def _as_function(part: str, source: str) -> str:
    names = ", ".join([f'"{name}": {name}' for name in _names_bound(ast.parse(source).body)])
    returned = textwrap.fill(names.replace(": ", ":"), 92, break_long_words=False)
    body = f"{source}\nreturn {{\n{textwrap.indent(returned, '    ')}\n}}\n"
    return f"def {_function_name(part)}():\n" + textwrap.indent(body, "    ")


def _as_assignment(home: "list[str]", name: ast.alias, parts: "dict[str, bool]") -> str:
    inner, target = ".".join(home + [name.name]), name.asname or name.name
    if home == ["_portable", "loading"]:
        return f"{target} = {'_PACKAGE' if name.name == 'PACKAGE' else '_load'}"
    return f"{target} = " + (
        f'_load("{inner}")' if inner in parts else f'_load("{".".join(home)}").{name.name}'
    )


def _names_bound(statements: "list[ast.stmt]") -> "list[str]":
    """The names that a module's own statements define."""
    names = []
    for line in statements:
        if isinstance(line, (ast.FunctionDef, ast.ClassDef)):
            names.append(line.name)
        elif isinstance(line, ast.If):
            names += _names_bound(line.body + line.orelse)
        elif isinstance(line, (ast.Assign, ast.AnnAssign)):
            targets = line.targets if isinstance(line, ast.Assign) else [line.target]
            targets = [x for target in targets for x in getattr(target, "elts", [target])]
            names += [target.id for target in targets if isinstance(target, ast.Name)]
    return sorted(set(names))
