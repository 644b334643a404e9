"""The public names, found on the live package, each with its signature and docstring."""

import inspect
from functools import lru_cache

import micrograd_pure as mp
from micrograd_pure.compiler.compiled import Compiled
from micrograd_pure.drawing import Drawing
from micrograd_pure.engine.steps import Step
from micrograd_pure.ops import METHODS as METHODS_BY_FILE
from micrograd_pure.plot.figure import Plot

MODULES = {"mp": mp, "nn": mp.nn, "F": mp.nn.functional, "optim": mp.optim}
MODULES.update({f"mp.{x}": getattr(mp, x) for x in ("linalg", "special", "plot", "backprop")})
MODULES.update({"nn.init": mp.nn.init, "nn.utils": mp.nn.utils})
METHODS = " ".join(METHODS_BY_FILE.values()).split()
RETURNED = [Compiled, Drawing, Step, Plot]  # users get these, and do not make them


class Entry:
    """A function, class or method under its full `name`. A method has its class as `owner`."""

    def __init__(self, name, thing, owner=None):
        self.name, self.thing, self.owner = name, thing, owner
        self.aliases = []  # other names of the same object
        self.docstring = inspect.cleandoc(thing.__doc__ or "")
        self.is_hook = name.endswith(".forward")  # which users define, and do not call

    @property
    def is_called(self):
        is_error = inspect.isclass(self.thing) and issubclass(self.thing, Exception)
        return callable(self.thing) and not is_error and self.thing not in RETURNED

    @property
    def signature(self):
        found = inspect.signature(self.thing).parameters.values() if self.is_called else []
        bare = [p.replace(annotation=p.empty) for p in found][bool(self.owner) :]
        return inspect.Signature([p for p in bare if p.name != "self" and p.name[0] != "_"])


def _members(cls, public):
    """Methods and properties, less those that it inherits, or only fills in, from a public base."""
    bases = [base for base in cls.__mro__[1:] if base in public]
    for name in dir(cls):
        member = getattr(cls, name, None) if name[0] != "_" else None
        if inspect.isfunction(member) or isinstance(member, property):
            inherited = [getattr(base, name) for base in bases if hasattr(base, name)]
            if not inherited or (member.__doc__ and member not in inherited):
                yield name, member


@lru_cache(maxsize=None)
def entries():
    """Each entry by its full name."""
    found = {}
    for prefix, module in MODULES.items():
        for name in module.__all__:
            thing = getattr(module, name)
            if thing in found:
                found[thing].aliases.append(f"{prefix}.{name}")
            elif not inspect.ismodule(thing):
                found[thing] = Entry(f"{prefix}.{name}", thing)
    for cls in RETURNED:
        found.setdefault(cls, Entry(cls.__name__, cls))
    for function in METHODS:
        found[getattr(mp, function)].aliases += [f"mp.Value.{function}", f"mp.Array.{function}"]
    classes = [thing for thing in found if inspect.isclass(thing)]
    methods = [
        Entry(f"{found[cls].name}.{name}", member, found[cls])
        for cls in classes
        if cls not in (mp.Op, mp.TensorOp)  # only the engine calls their methods
        for name, member in _members(cls, classes)
        if not (issubclass(cls, mp.Tensor) and name in METHODS)
    ]
    return {entry.name: entry for entry in [*found.values(), *methods]}
