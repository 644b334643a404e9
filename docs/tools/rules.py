"""The source of an operation's declaration, with the rule functions that it names."""

import ast
import textwrap
from pathlib import Path

OPS = Path(__file__).parents[2] / "micrograd_pure" / "ops"


def _declaration(statement):
    """The name of the operation that `statement` declares, and the call that has its rules."""
    for call in getattr(statement, "decorator_list", []):
        if getattr(getattr(call, "func", None), "id", "") == "elementwise":
            return statement.name, call
    call = getattr(statement, "value", None)
    if isinstance(call, ast.Call) and getattr(call.func, "id", "").endswith("Op"):
        return call.args[0].value, call
    return None, None


def _with_helpers(statements, tree):
    helpers = {x.name: x for x in tree.body if isinstance(x, ast.FunctionDef) and x.name[0] == "_"}
    for statement in statements:
        call = _declaration(statement)[1]
        parts = call.args if call else [statement]  # no shape rule
        names = [getattr(node, "id", "") for part in parts for node in ast.walk(part)]
        statements += [helpers.pop(name) for name in names if name in helpers]
    return sorted(statements, key=lambda statement: statement.lineno)


def _text_of(statement, text):
    """Its source. Of a docstring that has an example, only the first line is kept."""
    first = min(x.lineno for x in [statement, *getattr(statement, "decorator_list", [])])
    lines = text.splitlines()[first - 1 : statement.end_lineno]
    docstring = isinstance(statement, ast.FunctionDef) and ast.get_docstring(statement)
    if docstring and ">>>" in docstring:
        node = statement.body[0]
        short = " " * node.col_offset + f'"""{docstring.splitlines()[0]}"""'
        lines[node.lineno - first : node.end_lineno - first + 1] = [short]
    return textwrap.dedent("\n".join(lines))


def source_of(names):
    """A Markdown code block for each file that declares some of `names`."""
    blocks, missing = [], set(names)
    for path in sorted(OPS.glob("*.py")):
        text = path.read_text(encoding="utf-8")
        tree = ast.parse(text)
        found = [statement for statement in tree.body if _declaration(statement)[0] in names]
        missing -= {_declaration(statement)[0] for statement in found}
        if found:
            code = "\n\n".join(_text_of(x, text) for x in _with_helpers(found, tree))
            blocks.append(f'```python title="micrograd_pure/ops/{path.name}"\n{code}\n```')
    if missing:
        raise ValueError(f"no file declares {missing}")
    return "\n\n".join(blocks)


def listing_of(file, name):
    """A Markdown code block with the function or method `name`, from a file of the package."""
    text = (OPS.parent / file).read_text(encoding="utf-8")
    node = ast.parse(text)
    for part in name.split("."):
        node = next(x for x in node.body if getattr(x, "name", "") == part)
    return f'```python title="micrograd_pure/{file}"\n{_text_of(node, text)}\n```'
