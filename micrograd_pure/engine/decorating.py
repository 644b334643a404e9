"""A `Switch` as a decorator: of a function, a generator or a coroutine."""

from .._portable.hints import Any, Decorated
from .._portable.runtime import named_like


def decorated_by(switch: Any, function: Decorated) -> Decorated:
    def switched(*args: object, **kwargs: object) -> object:
        with switch:
            result = function(*args, **kwargs)
        if hasattr(result, "asend"):
            raise TypeError("an async generator cannot be decorated: use a with block in it")
        if hasattr(result, "send") and hasattr(result, "throw"):  # its body has yet to run
            return (
                _awaited(switch, result)
                if hasattr(result, "__await__")
                else _resumed(switch, result)
            )
        return result

    decorated: Decorated = named_like(switched, function)
    return decorated


async def _awaited(switch: Any, coroutine: Any) -> object:
    with switch:
        return await coroutine


def _resumed(switch: Any, generator: Any) -> Any:
    """Run `generator`, with the switch made only while its own code runs."""
    resume, sent = generator.send, None
    while True:
        try:
            with switch:
                item = resume(sent)
        except StopIteration as stop:
            return stop.value
        try:
            resume, sent = generator.send, (yield item)
        except BaseException as error:
            resume, sent = generator.throw, error
