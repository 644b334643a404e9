"""`Module`: an object whose attributes hold the parameters of a network."""

from .._portable.hints import (
    TYPE_CHECKING,
    Any,
    Callable,
    HasForward,
    Mapping,
    P,
    R,
    Self,
    State,
    TensorLike,
)
from .._portable.loading import load_part
from .._portable.runtime import INTROSPECTIVE, ordered_dict
from .._portable.threads import all_or_none
from ..engine.graph import now, operation_of
from ..engine.origins import BUFFER, is_leaf
from ..engine.value import Value, record
from ..ops.operands import data_of, with_kind
from .census import Census, note_assignment
from .members import Holder, Member, each_once, member_at, members_of, module_behind, walk
from .state import read_state, reset_gradients

Parameter = Value  # a leaf in a Module's attributes is one


class Module(Holder):
    """The base class of layers and models. Give it attributes and a `forward`, then call it.

    Its parameters are the leaf Values in its attributes, also inside lists, dicts and other
    Modules. They come in the order of assignment, and a dict's in the order of its keys. A subclass
    need not call `super().__init__()`.

    Attributes:
        training: True at first, and set by `train` and `eval`. Dropout and batch norm follow it.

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
    #: The attributes that configure a built-in layer, with spaces between them, for `repr`.
    _settings = ""
    #: For `quantize`: each weight that only `linear` multiplies by, and how many maps it holds.
    _linear_maps: "tuple[tuple[str, int], ...]" = ()
    #: The buffers that a loaded state may lack.
    _optional_buffers: "tuple[str, ...]" = ()
    #: The buffers that are not part of its state.
    _unsaved: "tuple[str, ...]" = ()
    _census: "Census | None" = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._buffers:
            note_assignment(self, name, value)
        elif value is not None and not (isinstance(value, Value) and operation_of(value)):
            value = record(data_of(value), BUFFER)
        object.__setattr__(self, name, value)
        if name not in self._assigned:
            object.__setattr__(self, "_assigned", self._assigned + (name,))

    def __delattr__(self, name: str) -> None:
        object.__delattr__(self, name)
        if name in self._parameter_places:
            self._parameter_places.remove(name)

    def __getstate__(self) -> "dict[str, Any]":
        """A copy has no graph behind its Values, so it is now or never to notice a lost one."""
        self._counted()
        places = set(self._parameter_places)
        return dict(self.__dict__, _census=None, _first_call=None, _parameter_places=places)

    if TYPE_CHECKING:  # a buffer is an attribute that no assignment shows

        def __getattr__(self, name: str) -> Any: ...

    def register_buffer(
        self, name: str, data: "TensorLike | None", persistent: bool = True
    ) -> None:
        """Add an attribute that is saved and loaded, but not trained. It is a frozen Value.

        Args:
            name: The attribute's name. What is later assigned to it stays a buffer.
            data: A number or a tensor; or None, which is left out of `state_dict()`.
            persistent: False leaves it out of `state_dict()`, for what can be computed again.

        >>> from micrograd_pure import nn
        >>> model = nn.Module()
        >>> model.register_buffer("scale", [1, 10])
        >>> model.state_dict(), model.parameters()
        ({'scale': Array([1.0, 10.0])}, [])
        """
        if name not in self._buffers:
            object.__setattr__(self, "_buffers", self._buffers + (name,))
        setattr(self, name, data)
        if not persistent or name in self._unsaved:
            others = [other for other in self._unsaved if other != name]
            object.__setattr__(self, "_unsaved", tuple(others + [name] * (not persistent)))

    def add_module(self, name: str, module: "Module") -> None:
        """Assign a Module to an attribute whose name is given as text.

        Args:
            name: The attribute's name, which need not be a Python name. One that is empty, has a
                dot or is that of a method raises `ValueError`.
            module: The Module, which replaces what was assigned to that name. Anything else raises
                `TypeError`.

        >>> from micrograd_pure import nn
        >>> model = nn.Module()
        >>> model.add_module("block-1", nn.Linear(2, 3))
        >>> list(model.state_dict())
        ['block-1.weight', 'block-1.bias']
        """
        if module_behind(module) is None:
            raise TypeError(f"{name!r} must be a Module, not a {type(module).__name__}")
        if not isinstance(name, str) or not name or "." in name:
            raise ValueError(f"{name!r} cannot name a Module: it must be text, with no dot")
        if name not in self._assigned and hasattr(self, name):
            raise ValueError(f"{name!r} cannot name a Module: a method or attribute has that name")
        setattr(self, name, module)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """What a call computes. A subclass defines it, and users call the module itself.

        Args:
            *args: The arguments of the call.
            **kwargs: Its keyword arguments.

        >>> from micrograd_pure import nn
        >>> class Double(nn.Module):
        ...     def forward(self, x):
        ...         return 2 * x
        >>> Double()(21)
        42
        """
        raise NotImplementedError(f"{type(self).__name__} needs a forward method")

    def __call__(self: "HasForward[P, R]", *args: "P.args", **kwargs: "P.kwargs") -> R:
        if self._first_call is None:  # type: ignore[attr-defined]
            object.__setattr__(self, "_first_call", now())
        return self.forward(*args, **kwargs)

    def _counted(self) -> Census:
        census = self._census  # kept, because training loops ask at every step
        if census is None or not census.holds(self):
            census = Census(self)
            object.__setattr__(self, "_census", census)
        return census

    def _state(self, every_path: bool) -> "list[Member]":
        self._counted()
        values = [m for m in members_of(self, every_path) if isinstance(m.item, Value)]
        return [
            m for m in values if (m.is_buffer or is_leaf(m.item)) and not _listed(m, "_unsaved")
        ]

    def named_parameters(self) -> "list[tuple[str, Value]]":
        """A list of `(name, parameter)`: each once, frozen or not, with its first dotted name.

        >>> from micrograd_pure import nn
        >>> model = nn.Sequential(nn.Linear(2, 3))
        >>> [(name, p.shape) for name, p in model.named_parameters()]
        [('0.weight', (3, 2)), ('0.bias', (3,))]
        """
        found = each_once([member for member in self._state(False) if not member.is_buffer])
        return [(member.name, member.item) for member in found]

    def parameters(self) -> "list[Value]":
        """A list of the parameters here and in all modules inside: each once, frozen or not.

        >>> from micrograd_pure import nn
        >>> [p.shape for p in nn.Linear(2, 3).parameters()]
        [(3, 2), (3,)]
        """
        census = self._counted()
        return list(census.values if census.all_leaves else filter(is_leaf, census.values))

    def modules(self) -> "list[Module]":
        """A list of this module and all inside it, each once.

        >>> from micrograd_pure import nn
        >>> model = nn.Sequential(nn.Linear(2, 3), nn.ReLU())
        >>> [type(module).__name__ for module in model.modules()]
        ['Sequential', 'Linear', 'ReLU']
        """
        return [module for _, module in self.named_modules()]

    def named_modules(self) -> "list[tuple[str, Module]]":
        """A list of `(name, module)`: this one, named "", and all inside it at any depth.

        Each comes once, with its first dotted name.

        >>> from micrograd_pure import nn
        >>> model = nn.Sequential(nn.Sequential(nn.ReLU()), nn.Tanh())
        >>> [name for name, module in model.named_modules()]
        ['', '0', '0.0', '1']
        """
        self._counted()
        return [(m.name, m.item) for m in members_of(self) if isinstance(m.item, Module)]

    def named_children(self) -> "list[tuple[str, Module]]":
        """A list of `(name, module)` for each of its `children()`.

        >>> from micrograd_pure import nn
        >>> model = nn.Module()
        >>> model.gate, model.steps = nn.Sigmoid(), [nn.ReLU(), nn.Tanh()]
        >>> model.named_children()
        [('gate', Sigmoid()), ('steps.0', ReLU()), ('steps.1', Tanh())]
        """
        held = [(m.name, module_behind(m.item)) for m in walk(Member(self), deep=False)]
        return [(name, child) for name, child in held if child is not None and child is not self]

    def children(self) -> "list[Module]":
        """A list of the modules that this one holds itself, also in lists and dicts, each once.

        Unlike `modules()`, it leaves out this module and whatever is inside its children.

        >>> from micrograd_pure import nn
        >>> model = nn.Sequential(nn.Sequential(nn.ReLU()), nn.Tanh())
        >>> [type(module).__name__ for module in model.children()]
        ['Sequential', 'Tanh']
        """
        return [child for _, child in self.named_children()]

    def apply(self, fn: "Callable[[Module], object]") -> Self:
        """Call a function once on each module inside, children first, and last on this one.

        It returns this module.

        Args:
            fn: A function of one Module, such as one that gives it new weights with `nn.init`.

        >>> from micrograd_pure import nn
        >>> def reset(module):
        ...     if isinstance(module, nn.Linear):
        ...         nn.init.zeros_(module.bias)
        >>> nn.Sequential(nn.Linear(3, 2), nn.ReLU()).apply(reset)[0].bias
        Value(data=[0.0, 0.0])
        """
        pending: "list[tuple[Module, bool]]" = [(self, False)]
        seen = set()
        while pending:
            module, is_ready = pending.pop()
            if is_ready:
                fn(module)
            elif id(module) not in seen:
                seen.add(id(module))
                pending += [(module, True)] + [(child, False) for child in module.children()[::-1]]
        return self

    def requires_grad_(self, requires_grad: bool = True) -> Self:
        """Freeze or unfreeze each parameter here and in all modules inside. It returns this module.

        Args:
            requires_grad: False freezes them, so that they get no gradient and optimisers skip
                them. True makes them trainable again.

        >>> from micrograd_pure import nn
        >>> model = nn.Sequential(nn.Linear(2, 3), nn.Linear(3, 1))
        >>> frozen = model[0].requires_grad_(False)
        >>> [p.requires_grad for p in model.parameters()]
        [False, False, True, True]
        """
        for p in sorted(self.parameters(), key=lambda p: p._packed is None):  # those may refuse
            p.requires_grad_(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Reset each parameter's gradient to zeros.

        Call it before each backward pass, because `backward` adds to the gradients that it finds.

        Args:
            set_to_none: Whether to mark each parameter as not reached, so that an optimiser skips
                it until it gets a gradient. With False, momentum and weight decay go on moving one
                that had a gradient. Either way, `grad` reads as zeros and never as None.

        >>> from micrograd_pure import nn
        >>> layer = nn.Linear(2, 1)
        >>> layer([3, 4]).backward()
        >>> layer.weight.grad
        Array([[3.0, 4.0]])
        >>> layer.zero_grad()
        >>> layer.weight.grad
        Array([[0.0, 0.0]])
        """
        reset_gradients(self.parameters(), set_to_none)

    def train(self, mode: bool = True) -> Self:
        """Set `training` here and in all modules inside. It returns this module.

        Args:
            mode: True for training, or False for evaluation.

        >>> from micrograd_pure import nn
        >>> model = nn.Sequential(nn.Dropout()).eval()
        >>> model.train()[0].training
        True
        """
        if mode not in (True, False):
            raise ValueError(f"train takes True or False, not {mode!r}")
        for module in self.modules():
            module.training = mode
        return self

    def eval(self) -> Self:
        """Switch to evaluation: dropout stops, and batch norm uses its running statistics.

        It is `train(False)`, and returns this module. Graphs are still recorded, which `mp.no_grad`
        stops.

        >>> from micrograd_pure import nn
        >>> nn.Dropout(0.9).eval()([1, 2, 3])
        Array([1.0, 2.0, 3.0])
        """
        return self.train(False)

    def state_dict(self) -> State:
        """A dict of the present data of each parameter and buffer, under each of its names.

        It is ready for `mp.save`. It holds Arrays and numbers, which later training leaves alone.

        >>> from micrograd_pure import nn
        >>> {name: x.shape for name, x in nn.Linear(2, 3).state_dict().items()}
        {'weight': (3, 2), 'bias': (3,)}
        """
        state: State = ordered_dict()
        for member in self._state(True):
            if member.name in state:
                raise ValueError(f"state_dict: two entries would both be named {member.name!r}")
            state[member.name] = member.item.data
        return state

    def load_state_dict(
        self, state: "Mapping[str, TensorLike]", strict: bool = True
    ) -> "tuple[list[str], list[str]]":
        """Set the parameters and buffers from a saved state.

        It takes all the data, or none: a `ValueError` names every entry that is wrong.

        Args:
            state: A dict from dotted names to data of the right shapes, as `state_dict()` or
                `mp.load` gives it.
            strict: With False, missing and unexpected names are allowed.

        Returns:
            A list of the names that `state` lacks, and a list of those that it should not have.

        >>> from micrograd_pure import nn
        >>> layer = nn.Linear(2, 1)
        >>> layer.load_state_dict({"weight": [[1, 2]], "bias": [0.5]})
        ([], [])
        >>> layer([10, 100])
        Value(data=[210.5])
        """
        members = self._state(True)
        own = ordered_dict(
            [
                (m.name, m.item)
                for m in members
                if m.name in state or not _listed(m, "_optional_buffers")
            ]
        )
        values = {member.item for member in members}
        for name in state:  # a shared Value may have been saved under more of its names
            found = None if name in own else member_at(self, str(name))
            if isinstance(found, Value) and found in values:
                own[name] = found
        shapes = [(name, value.shape) for name, value in own.items()]
        data, missing, unexpected = read_state(state, shapes, strict)
        changes = [(own[name], with_kind(data[name], own[name]._kind)) for name in data]

        def assign() -> None:
            for value, new in changes:
                value.data = new

        all_or_none(assign)
        return missing, unexpected

    def __repr__(self) -> str:
        return self._describe(set())

    def _describe(self, shown: "set[int]") -> str:
        """`shown` has the ids of the Modules that were described already. They are only named."""
        return str(load_part("nn.describing").described(self, shown))


#: The attributes of PyTorch's modules on which `advice.py` has something to say.
LACKING = (
    "buffers cpu cuda double float half named_buffers register_forward_hook "
    "register_full_backward_hook register_parameter to"
)
for _name in LACKING.split() if INTROSPECTIVE else ():
    setattr(Module, _name, load_part("_portable.explaining").Lacking("model", _name))


def _listed(member: Member, list_name: str) -> bool:
    """Whether `member` is a buffer that its Module names in that list."""
    return member.is_buffer and member.key in getattr(member.holder.item, list_name)  # type: ignore[union-attr]
