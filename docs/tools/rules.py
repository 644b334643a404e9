"""The source of an operation's declaration, with the rule functions that it names."""

import ast
from pathlib import Path

OPS = Path(__file__).parents[2] / "micrograd_pure" / "ops"


def _declared_name(statement):
    call = getattr(statement, "value", None)
    if isinstance(call, ast.Call) and getattr(call.func, "id", "").endswith("Op"):
        return call.args[0].value
    return None


def _with_helpers(statements, tree):
    helpers = {x.name: x for x in tree.body if isinstance(x, ast.FunctionDef) and x.name[0] == "_"}
    for statement in statements:
        parts = statement.value.args if _declared_name(statement) else [statement]  # no shape rule
        names = [getattr(node, "id", "") for part in parts for node in ast.walk(part)]
        statements += [helpers.pop(name) for name in names if name in helpers]
    return sorted(statements, key=lambda statement: statement.lineno)


def source_of(names):
    """A Markdown code block for each file that declares some of `names`."""
    blocks, missing = [], set(names)
    for path in sorted(OPS.glob("*.py")):
        text = path.read_text(encoding="utf-8")
        tree = ast.parse(text)
        found = [statement for statement in tree.body if _declared_name(statement) in names]
        missing -= set(map(_declared_name, found))
        if found:
            code = "\n\n".join(ast.get_source_segment(text, x) for x in _with_helpers(found, tree))
            blocks.append(f'```python title="micrograd_pure/ops/{path.name}"\n{code}\n```')
    if missing:
        raise ValueError(f"no file declares {missing}")
    return "\n\n".join(blocks)
