"""The names that a function's code uses."""

import dis
from functools import lru_cache
from types import CodeType, FunctionType

from .._portable.hints import Any


@lru_cache(maxsize=1024)
def names_in(code: CodeType) -> "tuple[list[str], list[str], list[str]]":
    """The globals, attributes and imported modules that `code` and the code inside it name."""
    found: "tuple[list[str], list[str], list[str]]" = ([], [], [])
    blocks = [code]
    for block in blocks:
        blocks += [inner for inner in block.co_consts if isinstance(inner, CodeType)]
        for step in dis.get_instructions(block):
            if step.opname == "IMPORT_NAME":
                found[2].append(step.argval)
            elif step.opname == "MATCH_CLASS":  # a class pattern reads attributes unnamed
                found[1].append("__dict__")
            elif step.opcode in dis.hasname:
                is_global = "GLOBAL" in step.opname or step.opname.endswith("_NAME")
                found[0 if is_global else 1].append(step.argval)
    return found


def cells_of(function: FunctionType) -> "dict[str, Any]":
    """The variables of enclosing functions that `function` uses, but for the one of `super()`."""
    pairs = zip(function.__code__.co_freevars, function.__closure__ or ())
    return {name: cell for name, cell in pairs if name != "__class__"}
