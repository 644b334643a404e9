"""Errors that say what to write instead. The advice itself is loaded only when one is raised."""

from .hints import Any, Callable, Function, NoReturn
from .loading import load_part
from .runtime import calling_function, named_like

_PUBLIC: "dict[Function, Function]" = {}


def with_advice(message: str, name: str) -> str:
    advice = "" if name.rpartition(".")[2].startswith("_") else load_part("advice").advice_on(name)
    return f"{message}. {advice}" if advice else message


def refuse_name(part: str, name: str) -> NoReturn:
    """Raise for a name that a part of the package lacks."""
    place = part if part.partition(".")[0] in ("nn", "optim") else ("mp." + part).rstrip(".")
    plain = f"{place} has no attribute {name!r}"
    message = with_advice(plain, f"{place}.{name}")
    # `from ... import` would swallow an AttributeError, and its advice with it.
    is_import = message != plain and "_handle_fromlist" in map(calling_function, (2, 3, 4))
    raise (ImportError if is_import else AttributeError)(message)


def refusing(place: str) -> "Callable[[str], NoReturn]":
    """The `__getattr__` of a module that PyTorch has, and that is empty here."""

    def get(name: str) -> NoReturn:
        is_wanted = name[0].isupper() or name == "random_split"  # and not probed for by a tool
        message = with_advice(f"{place} has no {name}", place)
        raise (ImportError if is_wanted else AttributeError)(message)

    return get


def explained(function: Function) -> Any:
    """`function`, with advice on the keywords of PyTorch and NumPy that it does not take."""

    def call(*args: object, **kwargs: object) -> object:
        try:
            return function(*args, **kwargs)
        except TypeError as error:
            for name in kwargs:
                if str(error).partition(". ")[0].endswith(f"unexpected keyword argument {name!r}"):
                    error.args = (with_advice(str(error).partition(". ")[0], name + "="),)
            raise

    return named_like(call, function)


def public(thing: Any, package: Any) -> object:
    """What `package` hands out for `thing`: a function, or the making of a layer, `explained`."""
    if type(thing) is type(public):
        if thing not in _PUBLIC:
            _PUBLIC[thing] = explained(thing)
            _PUBLIC[thing].__module__ = package.__name__  # where `pickle` will find it
        return _PUBLIC[thing]
    if "state_dict" in dir(thing) and type(thing.__init__) is type(public):
        thing.__init__ = explained(thing.__init__)
    return thing


class Lacking:
    """Stands on a class for an attribute that PyTorch has there, and raises when it is read.

    `__getattr__` would do the same for any name, but on CPython it slows every other attribute.
    """

    def __init__(self, place: str, name: str) -> None:
        self.place, self.name = place, name

    def __get__(self, instance: object, owner: type) -> NoReturn:
        message = f"{owner.__name__} has no attribute {self.name!r}"
        raise AttributeError(with_advice(message, f"{self.place}.{self.name}"))
