"""A Module as text."""

from .._portable.hints import Any
from .members import Member, module_behind, walk


def described(module: Any, shown: "set[int]") -> str:
    shown.add(id(module))
    text = ", ".join(
        [f"{name}={_show(getattr(module, name))}" for name in module._settings.split()]
    )
    for member in list(walk(Member(module), every_path=True, deep=False))[1:]:
        child = module_behind(member.item)
        if child is not None:
            inner = type(child).__name__ + "(...)" if id(child) in shown else child._describe(shown)
            text += f"\n({member.name}): {inner}".replace("\n", "\n  ")
    return type(module).__name__ + "(" + text + ("\n)" if "\n" in text else ")")


def _show(setting: object) -> str:
    return str(
        getattr(setting, "name", None) or getattr(setting, "__name__", None) or repr(setting)
    )
