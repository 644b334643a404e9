"""Edits to Python source that keep its layout and comments. `export` and `bundle` use them."""

import ast
from itertools import accumulate

from .._portable.hints import Any


class Editor:
    """Collects replacements by the positions of syntax nodes, and then makes them all at once."""

    def __init__(self, source: str) -> None:
        self.tree, self.data = ast.parse(source), source.encode()
        self._line_starts = [0] + list(accumulate(map(len, self.data.splitlines(True))))
        self._edits: "list[tuple[int, int, str]]" = []

    def start(self, node: Any) -> int:
        return int(self._line_starts[node.lineno - 1] + node.col_offset)

    def end(self, node: Any) -> int:
        return int(self._line_starts[node.end_lineno - 1] + node.end_col_offset)

    def replace(self, start: int, end: int, text: str = "") -> None:
        self._edits.append((start, end, text))

    def result(self) -> str:
        """The new source. An edit inside the span of another is dropped."""
        pieces, done = [], 0
        for start, end, text in sorted(self._edits, key=lambda edit: (edit[0], -edit[1])):
            if start >= done:
                pieces += [self.data[done:start].decode(), text]
                done = end
        return "".join(pieces) + self.data[done:].decode()


def without_annotations(source: str) -> str:
    editor = Editor(source)
    for node in ast.walk(editor.tree):
        if isinstance(node, ast.arg) and node.annotation:
            editor.replace(editor.start(node), editor.end(node), node.arg)
        elif isinstance(node, ast.FunctionDef) and node.returns:
            arrow = editor.data.rindex(
                b")", 0, editor.data.rindex(b"->", 0, editor.start(node.returns))
            )
            editor.replace(arrow + 1, editor.data.index(b":", editor.end(node.returns)))
        elif isinstance(node, ast.AnnAssign) and node.value:
            editor.replace(editor.end(node.target), editor.end(node.annotation))
        elif isinstance(node, ast.AnnAssign):
            editor.replace(editor.start(node), editor.end(node), "pass")
    return editor.result()


def without_docstrings(source: str) -> str:
    editor = Editor(source)
    for node in ast.walk(editor.tree):
        if isinstance(node, (ast.Module, ast.ClassDef, ast.FunctionDef)):
            for line in node.body:
                if isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant):
                    editor.replace(
                        editor.start(line), editor.end(line), "" if node.body[1:] else "pass"
                    )
    return "".join([line for line in editor.result().splitlines(True) if line.strip()])
