"""Source text that defines given functions and data, and all that those refer to."""

import ast
import builtins
import gc
import inspect
import math
import random
import struct
import textwrap
from types import FunctionType, ModuleType

from .._portable import precision, runtime, standard
from .._portable.hints import Any
from ..codegen.editing import without_annotations
from ..kernels.reading import NotCopied
from ..kernels.stored import Stored
from ..kernels.views import View
from .bytecode import cells_of, names_in
from .standalone import Packed

_MODULES = (math, random, struct, gc)  # the ones that every runtime has
_RESERVED = ("forward", "_forward", "train", "_train", "state", "load_state")
#: What depends on the runtime that the module is taken to: the function that finds it, and how.
_FOUND_THERE = {
    "EPSILON": (precision.spacing_at_one, "{}()"),
    "EXACT": (precision.spacing_at_one, "int(2.0 / {}())"),
    "SMALL_HEAP": (runtime.has_small_heap, "{}()"),
}


class Definitions:
    """Defines each name in `needs` as the same thing, in a module of its own."""

    def __init__(self, needs: "dict[str, Any]") -> None:
        self._defined: "dict[str, Any]" = {}
        self._imports: "list[str]" = []
        self._functions: "list[str]" = []
        self._assignments: "list[str]" = []
        self._files: "dict[str, tuple[str, ast.AST]]" = {}
        for name, thing in needs.items():
            self._define(name, thing)

    def text(self) -> str:
        parts = (
            ["\n".join(sorted(self._imports))] + self._functions + ["\n".join(self._assignments)]
        )
        return "\n\n\n".join(parts)

    def _define(self, name: str, thing: Any) -> None:
        if name in self._defined or name in _RESERVED:
            known = self._defined.get(name)
            if known is thing or (
                type(thing) is type(known) is float and repr(thing) == repr(known)
            ):
                return
            raise ValueError(f"export: two different things are called {name!r}; rename yours")
        self._defined[name] = thing
        module, portable = standard.STAND_INS.get(name, ("", None))
        if portable and thing is standard.native(module, name, portable):
            self._define("native", standard.native)
            self._define(portable.__name__, portable)
            self._assignments.append(f"{name} = native({module!r}, {name!r}, {portable.__name__})")
        elif isinstance(thing, FunctionType):
            self._define_function(name, thing)
        elif thing is NotCopied or (isinstance(thing, type) and issubclass(thing, Exception)):
            base = next(c for c in thing.__mro__ if c.__module__ == "builtins")
            self._functions.append(f"class {name}({base.__name__}):\n    pass")
        elif thing is View or thing is Stored or thing is Packed:
            self._define_class(thing)
        elif name in _FOUND_THERE and thing is vars(precision).get(name, vars(runtime).get(name)):
            finder, use = _FOUND_THERE[name]
            self._define(finder.__name__, finder)
            self._assignments.append(f"{name} = {use.format(finder.__name__)}")
        elif any(thing is module for module in _MODULES):
            alias = "" if name == thing.__name__ else f" as {name}"
            self._imports.append(f"import {thing.__name__}{alias}")
        elif thing is not getattr(builtins, name, self):
            self._assignments.append(f"{name} = {self._literal(thing)}")

    def _literal(self, thing: Any) -> str:
        if type(thing) is float and not math.isfinite(thing):
            return f'float("{thing}")'
        if thing is None or type(thing) in (float, int, bool, str):
            return ascii(thing)
        if isinstance(thing, View):
            return self._literal(list(thing))
        if type(thing) is dict:
            return f"dict({self._literal(list(thing.items()))})"
        if type(thing) in (list, tuple, set):
            items = [self._literal(item) for item in thing]
            if type(thing) is set:
                return f"set([{', '.join(sorted(items))}])"
            text = ", ".join(items)
            return (
                f"[{text}]" if type(thing) is list else f"({text}{',' if len(items) == 1 else ''})"
            )
        name = getattr(thing, "__name__", "")
        if thing is getattr(builtins, name, self):
            return name
        if thing is getattr(math, name, self):
            self._define("math", math)
            return f"math.{name}"
        what = (
            f"the module {name}" if isinstance(thing, ModuleType) else f"a {type(thing).__name__}"
        )
        raise TypeError(f"export: an op's forward function may use math and plain data, not {what}")

    def _define_function(self, name: str, function: FunctionType) -> None:
        code = function.__code__
        own = code.co_name
        if own not in (name, "<lambda>"):
            self._define(own, function)
            self._assignments.append(f"{name} = {own}")
            return
        source = self._source_of(function)
        self._functions.append(f"{name} = ({source})" if own == "<lambda>" else source)
        self._define_names_in(function, source)

    def _define_class(self, cls: type) -> None:
        if cls.__bases__ != (object,):
            self._define(cls.__bases__[0].__name__, cls.__bases__[0])
        methods = list(filter(inspect.isfunction, vars(cls).values()))
        text, tree = self._file_of(methods[0])
        [node] = [
            x for x in ast.walk(tree) if isinstance(x, ast.ClassDef) and x.name == cls.__name__
        ]
        source = textwrap.dedent(ast.get_source_segment(text, node, padded=True) or "")
        self._functions.append(without_annotations(source))
        for method in methods:
            self._define_names_in(method, source)

    def _define_names_in(self, function: FunctionType, source: str) -> None:
        outer = {x: function.__globals__.get(x, self) for x in names_in(function.__code__)[0]}
        outer.update({name: cell.cell_contents for name, cell in cells_of(function).items()})
        for inner, thing in outer.items():
            if thing is not self and inner in source:  # and not only in its annotations
                self._define(inner, thing)

    def _file_of(self, function: FunctionType) -> "tuple[str, ast.AST]":
        code = function.__code__
        if code.co_filename not in self._files:
            try:
                text = "".join(inspect.findsource(function)[0])
            except OSError:
                raise RuntimeError(
                    f"export needs the source of {code.co_name}, which is missing"
                ) from None
            self._files[code.co_filename] = text, ast.parse(text)
        return self._files[code.co_filename]

    def _source_of(self, function: FunctionType) -> str:
        code, (text, tree) = function.__code__, self._file_of(function)
        found = [node for node in ast.walk(tree) if _is_source(node, code)]
        if len(found) != 1:
            raise ValueError(
                f"export cannot copy {code.co_name} from line {code.co_firstlineno} of "
                f"{code.co_filename}: give it a line of its own, no decorator, and literal defaults"
            )
        source = ast.get_source_segment(text, found[0], padded=True) or ""
        if isinstance(found[0], ast.Lambda):
            return source.strip()
        return without_annotations(textwrap.dedent(source))


def _is_source(node: Any, code: Any) -> bool:
    if not isinstance(node, (ast.FunctionDef, ast.Lambda)) or node.lineno != code.co_firstlineno:
        return False
    defaults = node.args.defaults + [x for x in node.args.kw_defaults if x]
    names = [
        part for default in defaults for part in ast.walk(default) if isinstance(part, ast.Name)
    ]
    arguments = tuple([argument.arg for argument in node.args.args])
    same_name = getattr(node, "name", "<lambda>") == code.co_name
    return same_name and not names and arguments == code.co_varnames[: code.co_argcount]
