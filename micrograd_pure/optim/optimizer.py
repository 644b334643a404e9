"""What all optimisers share: their parameters, their settings, and saving both."""

import math

from .._portable.hints import (
    Any,
    Function,
    Group,
    Mapping,
    Memory,
    Params,
    Shape,
    State,
    TensorLike,
)
from .._portable.loading import load_part
from ..engine.graph import read_gradients
from ..engine.mode import Switch, note_effect, tracer
from ..engine.value import Value
from ..nn.state import read_parameters, reset_gradients


def is_reached(p: Value) -> bool:
    return p.requires_grad and read_gradients([p])[0] is not None


class Optimizer:
    """The base class of the optimisers, which move parameters to lower a loss.

    A training step is `zero_grad()`, then `loss.backward()`, then `step()`. A step skips a frozen
    parameter, and one that no gradient has reached since `zero_grad`. For an optimiser of your own,
    subclass this and define `step`.

    Args:
        params: The leaf Values to train, such as `model.parameters()`; or a list of groups that
            have settings of their own, each a dict as `add_param_group` takes it.
        **settings: Numbers of at least 0, or tuples of them, such as `lr`. They are saved in
            `state_dict()`. Each is also an attribute: assigning it sets it in every group, and
            reading it raises `ValueError` if the groups differ.

    Attributes:
        param_groups: A list with a dict for each group, which holds its parameters under "params"
            and each of its settings. A setting can be changed there between steps.
        defaults: The dict of `settings` as they were given, which fill in what a new group lacks.

    >>> from micrograd_pure import Value, optim
    >>> class Descent(optim.Optimizer):
    ...     def step(self):
    ...         for group in self._groups:
    ...             for p in group["params"]:
    ...                 p.data -= group["lr"] * p.grad
    >>> p = Value(1.0)
    >>> descent = Descent([p], lr=0.25)
    >>> (p * p).backward()
    >>> descent.step()
    >>> p
    Value(data=0.5)
    """

    #: What it may remember about each parameter, in that parameter's shape; or for "step", a count.
    _slots: "tuple[str, ...]" = ()
    #: The settings that each add one more slot. They shape the state, and are not saved in it.
    _switches: "dict[str, str]" = {}
    #: What a setting must stay below, if anything.
    _limits: "dict[str, float]" = {}

    #: What `jit` does not watch whole, because `_tell_trace` says what a step depends on.
    _unwatched = ("_groups", "_memory")
    _loads = 0

    def __init__(self, params: Params, **settings: "float | tuple[float, ...]") -> None:
        object.__setattr__(self, "defaults", settings)
        self._groups: "list[Group]" = []
        self._memory: "dict[Value, Memory]" = {}
        given: "list[Any]" = [params] if isinstance(params, Value) else list(params)
        for group in given if given and isinstance(given[0], dict) else [{"params": given}]:
            self.add_param_group(group)
        if not self.params:
            raise ValueError(f"{type(self).__name__} got no parameters")

    def add_param_group(self, param_group: Group) -> None:
        """Train more parameters, with settings of their own.

        A parameter that is in another group already raises `ValueError`, as does a setting that is
        out of range.

        Args:
            param_group: A dict with the leaf Values under "params", and any settings that differ
                from `defaults`. Other keys, such as a name for the group, are kept but not saved.

        >>> from micrograd_pure import Value, optim
        >>> sgd = optim.SGD([Value(0.0)], lr=1.0)
        >>> sgd.add_param_group({"params": [Value(0.0)], "momentum": 0.9})
        >>> [(group["lr"], group["momentum"]) for group in sgd.param_groups]
        [(1.0, 0.0), (1.0, 0.9)]
        """
        if not isinstance(param_group, dict) or "params" not in param_group:
            raise TypeError("a parameter group is a dict with its parameters under 'params'")
        if param_group.get("maximize"):
            raise ValueError("an optimiser cannot maximize: negate the loss")
        group: Group = dict(self.defaults)
        group.update(param_group)
        self._check(group)
        group["params"] = read_parameters(group["params"])
        if group["params"] and all(p._packed is not None for p in group["params"]):
            group["params"][0].requires_grad_()  # which a quantized weight refuses
        if set(group["params"]) & set(self.params):
            raise ValueError("a parameter is in more than one group")
        self.param_groups.append(group)

    def _check(self, group: Group) -> None:
        for name in self.defaults:
            numbers = group[name] if isinstance(group[name], (tuple, list)) else [group[name]]
            limit = self._limits.get(name, math.inf)
            if not all(isinstance(x, (int, float, bool)) and 0 <= x < limit for x in numbers):
                raise ValueError(f"{name} must be at least 0 and below {limit}, not {group[name]}")

    @property
    def param_groups(self) -> "list[Group]":
        """A dict for each group, with its settings, and its parameters under "params".

        >>> from micrograd_pure import Value, optim
        >>> sgd = optim.SGD([Value(1.0)], lr=0.5)
        >>> sgd.param_groups[0]["lr"] = 0.1
        >>> sgd.lr
        0.1
        """
        trace = tracer()
        if trace:
            trace.watch(self._groups)
        return self._groups

    def _tell_trace(self) -> None:
        trace = tracer()
        if trace:
            trace.watch(tuple([group["params"] for group in self._groups]), self._form)

    def _form(self) -> object:
        """All that decides a step's code. The settings that a schedule changes are only inputs."""
        return self._loads, [
            (id(g), dict(g, lr=None, betas=None, momentum=not g.get("momentum")))
            for g in self._groups
        ]

    @property
    def params(self) -> "list[Value]":
        """A new list of the parameters of all groups, in order and each once.

        >>> from micrograd_pure import Value, optim
        >>> a, b = Value(1.0), Value(2.0)
        >>> optim.SGD([{"params": [a]}, {"params": [b], "lr": 0.1}]).params
        [Value(data=1.0), Value(data=2.0)]
        """
        self._tell_trace()
        return [p for group in self._groups for p in group["params"]]

    def __getattr__(self, name: str) -> Any:
        if name == "defaults" or name not in self.defaults:
            raise AttributeError(f"{type(self).__name__} has no attribute {name!r}")
        settings = [group[name] for group in self.param_groups]
        if settings.count(settings[0]) < len(settings):
            raise ValueError(f"the groups differ in {name}: read param_groups[i][{name!r}]")
        return settings[0]

    def __setattr__(self, name: str, item: object) -> None:
        if name in getattr(self, "defaults", ()):
            for group in self.param_groups:
                group[name] = item
        else:
            object.__setattr__(self, name, item)

    def _slots_of(self, group: Group) -> "tuple[str, ...]":
        return self._slots + tuple([slot for name, slot in self._switches.items() if group[name]])

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Reset the gradient of each parameter in each group to zeros.

        Call it before each backward pass, because `backward` adds to the gradients that it finds.

        Args:
            set_to_none: Whether to mark each parameter as not reached, so that `step` skips it
                until it gets a gradient. With False, momentum and weight decay go on moving one
                that had a gradient. Either way, `grad` reads as zeros and never as None.

        >>> from micrograd_pure import Value, optim
        >>> p = Value(3.0)
        >>> (p * p).backward()
        >>> optim.SGD([p]).zero_grad()
        >>> p.grad
        0.0
        """
        self._tell_trace()
        for group in self._groups:
            reset_gradients(group["params"], set_to_none)

    def step(self, closure: "Function | None" = None) -> Any:
        """Update the parameters once, from their present gradients.

        Args:
            closure: A function of no arguments that is called first, to compute the loss and its
                gradients. It records a graph even under `no_grad`.

        Returns:
            What `closure` returned, or None without one.

        >>> from micrograd_pure import Value, optim
        >>> p = Value([1.0, 1.0])
        >>> p.grad = [2.0, -4.0]
        >>> optim.SGD([p], lr=0.25).step()
        >>> p.data
        Array([0.5, 2.0])
        """
        self._tell_trace()
        loss = Switch(recording=True)(closure)() if closure else None
        self._step()
        return loss

    def _step(self) -> None:
        raise NotImplementedError(f"{type(self).__name__} needs a step method")

    def state_dict(self) -> State:
        """The settings and all that it remembers, as a flat dict that is ready for `mp.save`.

        The first group's settings have their plain names, such as `lr`, and those of later groups
        are `group.1.lr` and so on. What it remembers about `params[i]` has names that start with
        `state.i.`. The parameters themselves are in the model's `state_dict()`.

        >>> from micrograd_pure import Value, optim
        >>> p = Value(1.0)
        >>> adam = optim.Adam([p])
        >>> (p * p).backward()
        >>> adam.step()
        >>> [name for name in adam.state_dict() if name.startswith("state.")]
        ['state.0.exp_avg', 'state.0.exp_avg_sq', 'state.0.step']
        """
        note_effect("an optimiser's state_dict")
        state: State = load_part("optim.states").state_of(self)
        return state

    def load_state_dict(self, state: "Mapping[str, TensorLike]") -> None:
        """Continue from a saved state. If anything does not fit, it raises and changes nothing.

        Args:
            state: The `state_dict()` of an optimiser of the same kind, whose parameters had the
                same shapes, order and groups. Its settings replace the present ones.

        >>> from micrograd_pure import Value, optim
        >>> saved = optim.SGD([Value(1.0)], lr=0.5, momentum=0.9).state_dict()
        >>> sgd = optim.SGD([Value(1.0)])
        >>> sgd.load_state_dict(saved)
        >>> sgd.lr, sgd.momentum
        (0.5, 0.9)
        """
        note_effect("an optimiser's load_state_dict")
        load_part("optim.states").restore(self, state)

    def _expected(self, state: "Mapping[str, TensorLike]") -> "list[tuple[int, str, Shape]]":
        """The slots that `state` must have: all of a parameter's, or none if it never moved."""
        each = [(p, self._slots_of(group)) for group in self._groups for p in group["params"]]
        return [
            (i, slot, () if slot == "step" else p.shape)
            for i, (p, slots) in enumerate(each)
            if any(f"state.{i}.{slot}" in state for slot in slots)
            for slot in slots
        ]
