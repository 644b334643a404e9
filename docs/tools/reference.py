"""Reference entries, from the signatures and docstrings of the live objects."""

import importlib
import inspect
import re

from micrograd_pure import ShapeError


def _signature(thing):
    if isinstance(thing, property) or thing is ShapeError:
        return ""
    bare = [p.replace(annotation=p.empty) for p in inspect.signature(thing).parameters.values()]
    text = str(inspect.Signature([p for p in bare if p.name != "self"]))
    return re.sub(r"<function .*? at \w+>", "...", text)


def _as_markdown(docstring):
    docstring = re.sub(r"(?m)^    (\*?\w+): ", r"- `\1`: ", docstring.replace("Args:\n", ""))
    return re.sub(r"(?s)(>>> .*)", r"```pycon alone\n\1\n```", docstring)


def _members(cls):
    """The documented methods that no public base class has shown already."""
    owners = [cls] + [base for base in cls.__mro__[1:] if base.__name__[0] == "_"]
    for owner in owners:
        for name, member in vars(owner).items():
            if name[0] != "_" and (inspect.isfunction(member) or isinstance(member, property)):
                home = getattr(member, "__module__", owner.__module__)
                if member.__doc__ and home == owner.__module__:
                    yield name, member


def _entry(name, thing):
    text = inspect.getdoc(thing)
    if not text:
        raise ValueError(f"{name} has no docstring")
    parts = [f"### {name}", f"`{name}{_signature(thing)}`", _as_markdown(text)]
    for method, member in _members(thing) if inspect.isclass(thing) else ():
        parts += [f"**`.{method}{_signature(member)}`**", _as_markdown(inspect.getdoc(member))]
    return "\n\n".join(parts)


def reference_of(module_name, *names):
    module = importlib.import_module("micrograd_pure" + module_name.replace("mp", "", 1))
    things = {name: getattr(module, name) for name in names or module.__all__}
    return "\n\n".join(_entry(name, x) for name, x in things.items() if not inspect.ismodule(x))
