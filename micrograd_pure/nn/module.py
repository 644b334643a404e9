"""`Module`: an object whose attributes hold the parameters of a network."""

from .._compat import ordered_dict
from .._types import Any, Iterator, Tensor
from ..engine.mode import TRACES, mode
from ..engine.value import Value, data_of
from .state import Snapshot, read_state

_PLAIN = {float, int, str, bool}

#: Replaced whenever an attribute of any Module changes. Until then, nobody needs to look again.
LAST_EDIT = [object()]


class Module:
    """A part of a network. Give it attributes and a `forward`, then call it.

    Its parameters are the leaf Values in its attributes, also inside lists, dicts and other
    Modules. They come in the order of assignment, and a dict's in the order of its keys.

    >>> from micrograd_pure import Value, nn
    >>> class Line(nn.Module):
    ...     def __init__(self):
    ...         self.slope, self.offset = Value(2.0), Value(1.0)
    ...     def forward(self, x):
    ...         return self.slope * x + self.offset
    >>> Line()(3)
    Value(data=7.0)
    >>> Line().state_dict()
    {'slope': 2.0, 'offset': 1.0}
    """

    training = True
    #: The attributes that configure a built-in layer. `repr` shows them, and `jit` watches them.
    _setting_names: "tuple[str, ...]" = ()
    _assigned: "tuple[str, ...]" = ()  # kept because MicroPython's attributes have no order
    _buffers: "tuple[str, ...]" = ()
    _remembered: Any = (None, None, None)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._buffers and value is not None:
            value = self._as_buffer(getattr(self, name, None), value)
        if name not in self._assigned:
            object.__setattr__(self, "_assigned", self._assigned + (name,))
        object.__setattr__(self, name, value)
        LAST_EDIT[0] = object()

    def __delattr__(self, name: str) -> None:
        object.__delattr__(self, name)
        LAST_EDIT[0] = object()

    @staticmethod
    def _as_buffer(old: "Value | None", data: Tensor) -> Value:
        new = Value(data_of(data), requires_grad=False)
        if old is None or old.shape != new.shape:
            return new
        old.data = new.data  # in place, so that compiled code sees it
        return old

    def register_buffer(self, name: str, data: Tensor) -> None:
        """Add an attribute that is saved and loaded, but not trained. It is a frozen Value."""
        if name not in self._buffers:
            object.__setattr__(self, name, None)
            object.__setattr__(self, "_buffers", self._buffers + (name,))
        setattr(self, name, data)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """What a call computes. Subclasses define it."""
        raise NotImplementedError(f"{type(self).__name__} needs a forward method")

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if TRACES and mode.current.trace:
            mode.current.trace.modules.append(self)
        return self.forward(*args, **kwargs)

    def named_parameters(self) -> "list[tuple[str, Value]]":
        """Each parameter once, frozen or not, with its first dotted name."""
        return _each_once([(name, x) for name, x, is_buffer in _leaves(self) if not is_buffer])

    def parameters(self) -> "list[Value]":
        """Each parameter once, frozen or not."""
        edit, snapshot, values = self._remembered  # training loops ask at every step
        if edit is not LAST_EDIT[0] or not snapshot.holds():
            edit, found = LAST_EDIT[0], list(_walk(self))
            snapshot = Snapshot([item for _, item, _ in found])
            named = [(name, x) for name, x, buffer in found if isinstance(x, Value) and not buffer]
            values = [x for _, x in _each_once(named)]
            object.__setattr__(self, "_remembered", (edit, snapshot, values))
        return [x for x in values if x._saved is None or is_leaf(x)]

    def modules(self) -> "list[Module]":
        """This module and all inside it, each once."""
        found = [(name, item) for name, item, _ in _walk(self) if isinstance(item, Module)]
        return [module for _, module in _each_once(found)]

    def zero_grad(self) -> None:
        """Reset each parameter's gradient to zeros, and mark it as not reached."""
        for parameter in self.parameters():
            parameter.grad = None

    def train(self, mode: bool = True) -> Any:
        """Set `training` here and in all modules inside. Returns this module."""
        for module in self.modules():
            module.training = mode
        return self

    def eval(self) -> Any:
        """`train(False)`: dropout stops, and batch norm uses its running statistics."""
        return self.train(False)

    def state_dict(self) -> "dict[str, Tensor]":
        """The present data of each parameter and buffer, under each of its names."""
        state: "dict[str, Tensor]" = ordered_dict()
        for name, value, _ in _leaves(self):
            if name in state:
                raise ValueError(f"state_dict: two entries would both be named {name!r}")
            state[name] = value.data
        return state

    def load_state_dict(self, state: Any, strict: bool = True) -> "tuple[list[str], list[str]]":
        """Take all data from `state`, or none: a `ValueError` names every entry that is wrong.

        With `strict=False`, missing and unexpected names are allowed. It returns those two lists.
        """
        own = [(name, value) for name, value, _ in _leaves(self)]
        data, missing, unexpected = read_state(state, [(name, x.shape) for name, x in own], strict)
        for name, value in own:
            if name in data:
                value.data = data[name]
        return missing, unexpected

    def __repr__(self) -> str:
        return self._describe(())

    def _describe(self, outer: "tuple[int, ...]") -> str:
        text = ", ".join([f"{name}={_show(getattr(self, name))}" for name in self._setting_names])
        outer += (id(self),)
        for name, child, _ in _walk(self, deep=False):
            if isinstance(child, Module) and id(child) not in outer:
                text += f"\n({name}): {child._describe(outer)}".replace("\n", "\n  ")
        return type(self).__name__ + "(" + text + ("\n)" if "\n" in text else ")")


def _walk(root: Module, deep: bool = True) -> "Iterator[tuple[str, Any, bool]]":
    """`(name, item, is it a buffer)` for all that is held, under each name."""
    pending: "list[Any]" = [("", root, False, ())]
    while pending:
        name, item, is_buffer, holders = pending.pop()
        if id(item) in holders:  # a link back to something that holds it
            continue
        yield name, item, is_buffer
        if deep or item is root or not isinstance(item, Module):
            buffers = item._buffers if isinstance(item, Module) else ()
            prefix, holders = name + "." if name else "", holders + (id(item),)
            for key, held in reversed(_contents(item)):
                pending.append((prefix + str(key), held, key in buffers, holders))


def _leaves(root: Module) -> "list[tuple[str, Value, bool]]":
    return [each for each in _walk(root) if isinstance(each[1], Value) and is_leaf(each[1])]


def is_leaf(value: Value) -> bool:
    """Made by a user, or made trainable by one: not the mere result of an operation."""
    return value._operation is None and (value.requires_grad or value._saved is None)


def _show(setting: Any) -> str:
    return str(
        getattr(setting, "name", None) or getattr(setting, "__name__", None) or repr(setting)
    )


def attributes_of(module: Module) -> "list[tuple[str, Any]]":
    """What was assigned to `module` and not deleted since, in order."""
    return [(name, getattr(module, name)) for name in module._assigned if hasattr(module, name)]


def _contents(item: Any) -> "list[tuple[Any, Any]]":
    if isinstance(item, Module):
        return attributes_of(item)
    if isinstance(item, dict):
        return [(key, item[key]) for key in sorted(item, key=str) if type(item[key]) not in _PLAIN]
    if isinstance(item, (list, tuple)):
        return [(i, held) for i, held in enumerate(item) if type(held) not in _PLAIN]
    return []


def _each_once(named: "list[tuple[str, Any]]") -> "list[tuple[str, Any]]":
    first = {id(item): i for i, (_, item) in reversed(list(enumerate(named)))}
    return [named[i] for i in sorted(first.values())]
