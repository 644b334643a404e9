"""A gradient that is kept as a list of terms, until someone needs it whole."""

from .._portable.hints import Any, Callable, Tensor


class Terms:
    """A sum that `join(terms)` has yet to work out.

    A loop that picks one row of a tensor at a time then costs one row each time, and the whole
    tensor only once.
    """

    def __init__(self, join: "Callable[[list[Any]], Tensor]", terms: "list[Any]") -> None:
        self._join, self._terms, self._count = join, terms, len(terms)
        self._total: "Tensor | None" = None

    def terms(self) -> "list[Any]":
        return self._terms[: self._count]

    def __add__(self, other: "Terms | Tensor") -> "Terms":
        """The new sum shares this one's list, of which this one sees only the start."""
        terms = self._terms if len(self._terms) == self._count else self.terms()
        terms += other.terms() if isinstance(other, Terms) else [other]
        return Terms(self._join, terms)

    __radd__ = __add__

    def total(self) -> Tensor:
        if self._total is None:
            self._total = self._join(self.terms())
        return self._total


def whole(g: "Terms | Tensor") -> Tensor:
    return g.total() if isinstance(g, Terms) else g
