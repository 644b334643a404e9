"""Which statements of the package some public names need."""

import ast

from .._portable.hints import Any, Iterator, Sequence
from .._portable.loading import load_part
from .._portable.walking import reachable
from ..codegen.editing import without_annotations
from ..ops import FUNCTIONS, METHODS, ONLY_METHODS
from .sources import all_parts, home_of, is_for_typing, names_bound, source_of

#: What is loaded on first use is kept too, but for these, which only save time.
_SHORTCUTS = ("kernels.shortcuts", "codegen.fusion")
#: And but for these, unless a name that is asked for computes on tensors.
_FOR_TENSORS = ("ops.shaping", "ops.indexing", "ops.joining", "ops.products", "ops.rounding")
_FOR_TENSORS += ("tensors.printing", "kernels.views")  # type: ignore[assignment]
_RUNS = ""  # as a name in a part: its statements that define nothing


class Part:
    """A module's syntax, the statements that define each name, and what each import stands for."""

    def __init__(self, name: str, parts: "dict[str, bool]") -> None:
        self.name, self.is_package, self._parts = name, parts[name], parts
        self.source = without_annotations(source_of(name))
        self.tree = ast.parse(self.source)
        self.imports: "dict[str, tuple[str, str]]" = {}
        self.statements: "dict[str, list[ast.stmt]]" = {_RUNS: []}
        for line in self.tree.body:
            if isinstance(line, ast.ImportFrom) and line.level:
                self.imports.update(self.imported_by(line))
            elif not is_for_typing(line):
                names = names_bound([line])
                for own in [_RUNS] * (not names or "__getattr__" in names) + names:
                    self.statements.setdefault(own, []).append(line)

    def defines(self, name: str) -> bool:
        return name in self.statements or name in self.imports

    def imported_by(self, line: ast.ImportFrom) -> "dict[str, tuple[str, str]]":
        """For each name that it binds: a part, and a name there; or "" for the part itself."""
        home, found = home_of(line, self.name, self.is_package), {}
        for alias in line.names:
            inner = f"{home}.{alias.name}".lstrip(".")
            found[alias.asname or alias.name] = (
                (inner, "") if inner in self._parts else (home, alias.name)
            )
        return found


class Reach:
    """`kept` has a pair of a part and a name for each definition that the public `names` need."""

    def __init__(self, names: "Sequence[str]") -> None:
        parts = all_parts()
        self.parts = {name: Part(name, parts) for name in parts}
        wanted = [("", "Value")] + [pair for name in names for pair in self._public(name)]
        unused = _SHORTCUTS + ("engine.anomaly",) * ("detect_anomaly" not in names)
        self._skipped: "tuple[str, ...]" = unused + _FOR_TENSORS
        for home in ONLY_METHODS if "Array" in names else ():  # which cannot be asked for by name
            wanted += [(home, name) for name in ONLY_METHODS[home].split()]
        self._has_tensors = False
        self.kept = set(reachable(wanted, self._needs, tuple))
        if "Array" in names or any(part in _FOR_TENSORS for part, _ in self.kept):
            self._skipped, self._has_tensors = unused, True
            self.kept = set(reachable(wanted, self._needs, tuple))

    def _public(self, dotted: str) -> "list[tuple[str, str]]":
        path = dotted.split(".")
        path = ["nn", "functional"] + path[1:] if path[0] == "F" else path
        package, name = ".".join(path[:-1]), path[-1]
        if package not in self.parts or name not in getattr(load_part(package), "__all__", ()):
            raise ValueError(f"--only: {dotted!r} is not a public name, such as Value or nn.MLP")
        if dotted in ("export", "selftest"):
            raise ValueError(f"--only: {dotted} needs the whole library, so leave out --only")
        inner = ".".join(path)
        names = getattr(load_part(inner), "__all__", []) if inner in self.parts else []
        within = [pair for own in names for pair in self._public(f"{inner}.{own}")]
        return [(".".join(path[:i]), path[i]) for i in range(len(path))] + within

    def _needs(self, pair: "tuple[str, str]") -> "Iterator[tuple[str, str]]":
        if pair[0] not in self.parts or pair[0] == "_portable.hints":
            return
        part, name = self.parts[pair[0]], pair[1]
        yield part.name, _RUNS
        if part.name == "advice":  # which is replaced
            return
        if name in part.statements:
            for line in part.statements[name]:
                yield from self._used_in(part, line)
        elif name in part.imports:
            yield part.imports[name]
        elif f"{part.name}.{name}".lstrip(".") in self.parts:
            yield f"{part.name}.{name}".lstrip("."), _RUNS
        else:
            homes = getattr(load_part(part.name), "_HOMES", {})
            yield from _homes_of(name, [homes] if part.name else [homes, METHODS, FUNCTIONS])

    def _used_in(self, part: Part, line: ast.stmt) -> "Iterator[tuple[str, str]]":
        for node in ast.walk(line):
            later: "list[tuple[str, str]]" = []
            if isinstance(node, ast.Name) and part.defines(node.id):
                yield part.name, node.id
            elif isinstance(node, ast.ImportFrom) and node.level:
                later = list(part.imported_by(node).values())
            elif isinstance(node, ast.Attribute):
                owner: Any = node.value
                if isinstance(owner, ast.Name) and part.imports.get(owner.id, ("", 0))[1] == "":
                    yield part.imports[owner.id][0], node.attr
                elif isinstance(owner, ast.Call) and getattr(owner.func, "id", "") == "load_part":
                    later = [(getattr(owner.args[0], "value", None), node.attr)]  # type: ignore[list-item]
                elif self._has_tensors:  # it may be a method that is loaded on first use
                    later = _homes_of(node.attr, [METHODS, ONLY_METHODS])
            yield from [pair for pair in later if pair[0] not in self._skipped]


def _homes_of(name: str, tables: "list[dict[str, str]]") -> "list[tuple[str, str]]":
    return [(home, name) for table in tables for home in table if name in table[home].split()]
