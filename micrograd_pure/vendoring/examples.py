"""The examples in the docstrings, as checks for the self-test."""

import builtins
import doctest

from .._portable.hints import Any, Function
from .._portable.loading import load_part

#: Their examples need source files, or a folder to write in.
_NOT_RUN = ("export", "load", "load_metadata", "save", "selftest")


def _import(name: str, *rest: Any, **named: Any) -> Any:
    """`__import__`, but `micrograd_pure` means this copy, whatever it is called."""
    package, _, part = name.partition(".")
    return load_part(part) if package == "micrograd_pure" else __import__(name, *rest, **named)


def docstring_checks() -> "list[tuple[str, Function]]":
    def check(name: str, text: str) -> None:
        scope = {"__builtins__": dict(builtins.__dict__, __import__=_import), "__name__": name}
        report: "list[str]" = []
        test = doctest.DocTestParser().get_doctest(text, scope, name, None, None)
        if doctest.DocTestRunner(verbose=False).run(test, out=report.append).failed:
            raise AssertionError("".join(report))

    texts = {}
    for module in map(
        load_part, ("", "linalg", "special", "nn", "nn.functional", "nn.init", "optim")
    ):
        for name in module.__all__:
            text = getattr(module, name).__doc__ or ""
            if ">>>" in text and name not in _NOT_RUN:
                texts[text] = name
    return [(f"the example of {n}", lambda n=n, t=t: check(n, t)) for t, n in texts.items()]
