"""Write the whole library as one file.

Each relative import becomes a call to the loader, whose source heads the file. The modules that
every program needs become functions. The others are quoted, and compiled on first use, because
MicroPython needs five times a file's size to compile it.
"""

import ast
import os
import pkgutil
import re
import textwrap

from .._portable.files import path_text, write_atomically
from .._portable.hints import Path, Sequence
from .._portable.loading import PACKAGE, load_part
from .._portable.walking import reachable
from ..codegen.editing import Editor, without_annotations, without_docstrings
from .pruning import pruned_source
from .sources import all_parts, home_of, is_for_typing, names_bound, source_of

MARK = "# micrograd_pure, bundled into one file."


def write_bundle(path: Path, small: bool = False, only: "Sequence[str]" = ()) -> None:
    """Write the bundle to `path`. With `small`, it has no docstrings and no annotations.

    Given public names as `only`, it holds just those and what they need.
    """
    if os.path.exists(path):
        with open(path, errors="replace", encoding="utf-8-sig") as file:
            if file.read(len(MARK)) != MARK:
                raise FileExistsError(
                    f"{path_text(path)} exists and is not a bundle, so it is left alone"
                )
    source = pruned_source(only, small) if only else bundle_source(small)
    write_atomically(path, [(_notice() + source).encode()])


def bundle_source(small: bool) -> str:
    root = load_part("")
    parts = all_parts()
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
    loader = source_of("vendoring.loader")
    loader = f'"""{root.__doc__}"""\n\n' + loader.partition("\n\n")[2]
    loader = without_docstrings(without_annotations(loader)) if small else loader
    return "\n\n".join([loader] + functions + [ending])


def _notice() -> str:
    licence = (pkgutil.get_data(PACKAGE, "LICENSE") or b"").decode()
    notice = (
        f"Version {load_part('').__version__}. Generated: make changes in the package.\n\n{licence}"
    )
    return MARK + "\n" + "".join([f"# {line}".rstrip() + "\n" for line in notice.splitlines()])


def _function_name(part: str) -> str:
    return "_part_" + part.replace(".", "_")


def _with_loader_calls(part: str, parts: "dict[str, bool]") -> str:
    editor = Editor(source_of(part))
    for node in ast.walk(editor.tree):
        if is_for_typing(node):
            editor.replace(editor.start(node), editor.end(node), "pass")
        elif isinstance(node, ast.ImportFrom) and node.level:
            home = home_of(node, part, parts[part])
            lines = [_as_assignment(home, name, parts) for name in node.names]
            editor.replace(
                editor.start(node), editor.end(node), ("\n" + " " * node.col_offset).join(lines)
            )
    return editor.result()


def _quoted(part: str, source: str) -> str:
    quotes = "'" * 3
    return f"{_function_name(part)} = r{quotes}{source}{quotes}\n"


def _as_function(part: str, source: str) -> str:
    names = ", ".join([f'"{name}": {name}' for name in names_bound(ast.parse(source).body)])
    returned = textwrap.fill(names.replace(": ", ":"), 92, break_long_words=False)
    body = f"{source}\nreturn {{\n{textwrap.indent(returned, '    ')}\n}}\n"
    return f"def {_function_name(part)}():\n" + textwrap.indent(body, "    ")


def _as_assignment(home: str, name: ast.alias, parts: "dict[str, bool]") -> str:
    inner, target = f"{home}.{name.name}".lstrip("."), name.asname or name.name
    if home == "_portable.loading":
        return f"{target} = {'_PACKAGE' if name.name == 'PACKAGE' else '_load'}"
    return f"{target} = " + (
        f'_load("{inner}")' if inner in parts else f'_load("{home}").{name.name}'
    )
