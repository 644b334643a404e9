"""Count a Module's parameters, and refuse any that would be neither trained nor saved."""

from .._portable.hints import Any
from .._portable.objects import CONTAINERS, is_ours, items_of, slots_of
from .._portable.standard import is_
from .._portable.walking import reachable
from ..engine.graph import behind, moment_of, now, operation_of
from ..engine.origins import claim, is_claimed, is_leaf
from ..engine.value import Value
from ..ops.operands import is_tensor_like
from .members import PLAIN, Holder, Member, attributes_of, each_once, members_of, walk


class Census:
    """A Module's Values, and enough of what holds them to tell quickly if that has changed."""

    def __init__(self, module: Holder) -> None:
        members = members_of(module)
        values = [m for m in members if isinstance(m.item, Value) and not m.is_buffer]
        _claim(values)
        for member in values:
            if not is_leaf(member.item):
                _check_result(member)
        self.values = [member.item for member in each_once(values)]
        self.all_leaves = all(map(is_leaf, self.values))
        self._others = _checked_others(members)
        self._modules = [m.item for m in members[1:] if isinstance(m.item, Holder)]
        self._lists = [m.item for m in members if isinstance(m.item, list)]
        self._others += [m.item for m in members if isinstance(m.item, dict)]
        self._seen = self._contents(module)

    def _contents(self, module: Holder) -> "list[Any]":
        found = [held for _, held in attributes_of(module)]
        for inner in self._modules:
            found += inner.__dict__.values()
        for items in self._lists:
            found += items
        for other in self._others:
            found += _held_by(other)
        return found

    def holds(self, module: Holder) -> bool:
        now = self._contents(module)
        return len(now) == len(self._seen) and all(map(is_, now, self._seen))


def note_assignment(module: Holder, name: str, item: Any) -> None:
    """Claim the parameters in a new attribute, or refuse plain data in place of a parameter."""
    if type(item) in PLAIN and name not in module._parameter_places:
        return
    members = list(walk(Member(item, Member(module), name), deep=False))
    values = [member for member in members if isinstance(member.item, Value)]
    if name in module._parameter_places:
        if item is None or any(isinstance(m.item, Holder) for m in members):
            module._parameter_places.remove(name)
        elif is_tensor_like(item) and not any(
            operation_of(m.item) or is_leaf(m.item) for m in values
        ):
            raise TypeError(
                f"{name!r} is a parameter, and this is not one: assign to {name}.data to change "
                "its entries, or assign a Value(...); keep other state with register_buffer"
            )
    if module._first_call is None:
        _claim(values)


def _claim(values: "list[Member]") -> None:
    """Mark the leaves as parameters, and remember the place of each."""
    for member in values:
        if claim(member.item):
            owner, place = _place(member)
            if not owner._parameter_places:
                object.__setattr__(owner, "_parameter_places", set())
            owner._parameter_places.add(place)


def _place(member: Member) -> "tuple[Holder, str]":
    """The nearest Module that holds `member`, and its name there."""
    owner = next(outer for outer in member.holders() if isinstance(outer.item, Holder))
    return owner.item, member.name[len(owner.name) :].lstrip(".")


def _check_result(member: Member) -> None:
    """A Module may keep a result, unless that stands where a parameter was meant to.

    That is so if a parameter stood there before, or if it was made from Values that are not
    parameters, before the Module had ever run.
    """
    (owner, place), result = _place(member), member.item
    early = operation_of(result) and moment_of(result) < (owner._first_call or now())
    if place in owner._parameter_places or (early and not any(map(is_claimed, behind([result])))):
        raise TypeError(
            f"{member.name!r} holds the result of an operation, which would be neither trained "
            "nor saved: make a parameter as Value(0.01 * data), not Value(data) * 0.01, and "
            "change it by assigning to its .data; keep other state with register_buffer"
        )


def _held_by(item: Any) -> "list[Any]":
    """What a container or a user's plain object holds."""
    if isinstance(item, CONTAINERS):
        return items_of(item)
    if (
        is_ours(getattr(type(item), "__module__", ""))
        or isinstance(item, type)
        or type(item).__name__ == "module"
    ):
        return []
    in_slots = [getattr(item, name, None) for name in slots_of(item)]
    return list(getattr(item, "__dict__", {}).values()) + in_slots


def _checked_others(members: "list[Member]") -> "list[Any]":
    """The sets, deques and plain objects among and behind `members`. None may hide a parameter."""
    seen = {id(member.item) for member in members}

    def unseen(holder: Any) -> "list[Any]":
        return [x for x in _held_by(holder) if type(x) not in PLAIN and id(x) not in seen]

    others = []
    for member in members:
        if not isinstance(member.item, (Holder, Value, list, tuple, dict)):
            for item in reachable([member.item], unseen):
                if isinstance(item, Holder) or (isinstance(item, Value) and is_leaf(item)):
                    raise TypeError(
                        f"{member.name!r} is a {type(member.item).__name__} that holds a "
                        f"{type(item).__name__}, which would be neither trained nor saved: keep "
                        "that in a list, a dict or a Module"
                    )
                seen.add(id(item))
                others.append(item)
    return others
