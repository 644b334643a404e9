"""A bundle that holds only some public names, and what they need.

All its parts share one table of globals, which takes far less of a small heap than a table for
each. So a name that two parts define gets its part's number as a suffix. Each part is a function
that defines its names when the part is first used.
"""

import ast
import builtins
import re
import textwrap
from collections import Counter

from .._portable.hints import Any, Function, Iterator, Sequence
from ..codegen.editing import Editor, without_annotations, without_docstrings
from .reaching import Part, Reach
from .sources import is_for_typing, names_bound, source_of

#: Definitions that are replaced: such a bundle has no advice, and no shortcuts in its kernels.
_REPLACED = {"advice_on": "_left_out", "FIXED_HEAP": "True"}
_TABLES = ("_HOMES", "METHODS", "ONLY_METHODS", "FUNCTIONS")
_FROM_THE_LOADER = {"load_part": "_load", "PACKAGE": "__name__", "LOADED": "_PARTS"}
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_SCOPES += (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)  # type: ignore[assignment]


def pruned_source(names: "Sequence[str]", small: bool) -> str:
    pruner = _Pruner(Reach(names))
    loader = without_annotations(source_of("vendoring.pruned_loader").partition("\n\n")[2])
    table = "".join([f"    {part!r}: ({n}, _part{n}),\n" for part, n in pruner.numbers.items()])
    pieces = [f'"""Part of micrograd_pure: {", ".join(names)}."""', loader]
    pieces += [pruner.function(part) for part in pruner.numbers]
    pieces.append(f"_start({', '.join(names)!r}, {{\n{table}}})\n")
    source = "\n\n".join(pieces)
    return without_docstrings(source) if small else source


class _Pruner:
    def __init__(self, reach: Reach) -> None:
        self._parts, self._kept = reach.parts, reach.kept
        used = {part for part, _ in reach.kept if part in reach.parts} - {"_portable.hints"}
        self.numbers = {part: number for number, part in enumerate(sorted(used))}
        counts = Counter([name for part in reach.parts.values() for name in part.statements])
        lines = [line for part in reach.parts.values() for line in part.tree.body]
        self._taken = {name for name in counts if counts[name] > 1} | set(dir(builtins))
        self._taken |= {name for line in lines for name in _standard_imports(line)}
        self._taken |= set(names_bound(ast.parse(source_of("vendoring.pruned_loader")).body))

    def _global(self, part: str, name: str) -> str:
        """Source for what `name` means in `part`."""
        if part == "_portable.loading":
            return _FROM_THE_LOADER[name]
        if part == "_portable.hints":  # only one of them is used outside annotations
            return "False"
        if not name:
            return f"_load({part!r})"
        if name in self._parts[part].imports:
            return self._global(*self._parts[part].imports[name])
        return f"{name}_{self.numbers[part]}" if name in self._taken else name

    def function(self, name: str) -> str:
        part, editor = self._parts[name], Editor(self._parts[name].source)
        kept = {
            x for own, lines in part.statements.items() if (name, own) in self._kept for x in lines
        }
        shared: "set[str]" = set()
        for before, line in zip([None] + part.tree.body, part.tree.body):
            if line in kept:
                shared |= {self._global(name, own) for own in names_bound([line])}
                shared |= set(_standard_imports(line))
                self._rewrite(part, line, editor)
            else:  # with the comment above it
                start = editor.data.index(b"\n", editor.end(before)) + 1 if before else 0
                editor.replace(start, editor.end(line))
        imported = [own for own in part.imports if (name, own) in self._kept]
        homes = {part.imports[own][0] for own in imported}
        handed_on = {  # by a package, from its modules
            f"{own}_{self.numbers[name]}": self._global(name, own)
            for own in imported
            if part.is_package and own in self._taken
        }
        shared |= set(handed_on)
        lines = [f"global {', '.join(sorted(shared))}"] * bool(shared)
        lines += [f"_load({home!r})" for home in sorted(homes & set(self.numbers))]
        lines += [f"{own} = {meaning}" for own, meaning in handed_on.items()]
        body = textwrap.indent(
            "\n".join(lines + [re.sub(r"\n{3,}", "\n\n", editor.result()).strip() or "pass"]),
            "    ",
        )
        return f"def _part{self.numbers[name]}():  # {name or 'the package'}\n{body}\n"

    def _kept_of(self, homes: "dict[str, str]") -> "dict[str, str]":
        names = {
            home: [x for x in homes[home].split() if (home, x) in self._kept] for home in homes
        }
        is_kept = [
            home for home in homes if names[home] or (not homes[home] and home in self.numbers)
        ]
        return {home: " ".join(names[home]) for home in is_kept}

    def _rewrite(self, part: Part, line: Any, editor: Editor) -> None:
        """Make one of a module's statements refer to the shared globals."""
        own = "".join(names_bound([line]))
        if own in _REPLACED or own in _TABLES:
            text = _REPLACED.get(own) or repr(self._kept_of(ast.literal_eval(line.value)))
            editor.replace(
                editor.start(line), editor.end(line), f"{self._global(part.name, own)} = {text}"
            )
            return
        if hasattr(line, "name") and self._global(part.name, own) != own:  # it keeps its own name
            editor.replace(
                editor.end(line), editor.end(line), f"\n{self._global(part.name, own)} = {own}"
            )
        for node, local in _with_locals(line, set(), set()):
            names = _renamed(node, local, part, self._global)
            if isinstance(node, ast.ImportFrom) and node.level:
                found = part.imported_by(node).items()
                text = "; ".join(
                    [f"{x} = _load({home!r})" + f".{y}" * bool(y) for x, (home, y) in found]
                )
            elif is_for_typing(node):
                text = "pass"
            elif names:
                text = editor.data[editor.start(node) : editor.end(node)].decode()
                text = _with_names(text, names) if isinstance(node, ast.JoinedStr) else names[text]
            else:
                continue
            editor.replace(editor.start(node), editor.end(node), text)


def _standard_imports(line: ast.stmt) -> "list[str]":
    if isinstance(line, ast.Import) or (isinstance(line, ast.ImportFrom) and not line.level):
        return [alias.asname or alias.name for alias in line.names]
    return []


def _renamed(node: ast.AST, local: "set[str]", part: Part, meaning: Function) -> "dict[str, str]":
    """If `node` is a name or an f-string, the new source for each of the module's names in it."""
    inside = ast.walk(node) if isinstance(node, (ast.Name, ast.JoinedStr)) else ()
    names = {x.id for x in inside if isinstance(x, ast.Name)} - local
    return {x: meaning(part.name, x) for x in names if part.defines(x)}


def _with_names(text: str, names: "dict[str, str]") -> str:
    """Before Python 3.12, the names inside an f-string have no positions to edit by."""

    def in_field(field: Any) -> str:
        return re.sub(r"(?<![\w.!'\"])\w+", lambda word: names.get(word[0], word[0]), field[0])

    return re.sub(r"{[^{}]*}", in_field, text)


def _with_locals(
    node: Any, local: "set[str]", outer: "set[str]"
) -> "Iterator[tuple[Any, set[str]]]":
    """Each node, with the names that are local there. `outer` leaves out those of a class."""
    yield node, local
    children, inner = list(ast.iter_child_nodes(node)), local
    if isinstance(node, _SCOPES):
        inner = outer | set(_bound_in(node))
        outer = outer if isinstance(node, ast.ClassDef) else inner
    outside = getattr(node, "decorator_list", []) + getattr(node, "bases", [])
    for child in () if isinstance(node, ast.JoinedStr) else children:
        is_outside = child in outside or isinstance(child, ast.arguments)
        yield from _with_locals(child, local if is_outside else inner, outer)


def _bound_in(scope: ast.AST) -> "Iterator[str]":
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        for field in ("arg", "name", "asname") if not isinstance(node, ast.keyword) else ():
            yield getattr(node, field, None) or ""
        if not isinstance(node, _SCOPES):
            yield from _bound_in(node)
