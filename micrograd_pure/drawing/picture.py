"""What a drawing and a plot have in common."""

from .._portable.files import path_text, write_atomically
from .._portable.hints import Path
from ..engine.mode import note_effect


class Picture:
    """Something that a notebook shows inline, and that can be saved."""

    _suffixes: "tuple[str, ...]" = (".svg",)

    def svg(self) -> str:
        """The picture, as SVG text."""
        raise NotImplementedError

    def _repr_svg_(self) -> str:
        return self.svg()

    def save(self, path: Path) -> None:
        """Write the picture to an `.svg` file; or for a drawing of a graph, also to a `.dot` file.

        Args:
            path: The file, whose suffix gives the format.

        >>> import os
        >>> import tempfile
        >>> import micrograd_pure as mp
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     mp.plot.lines([3, 2, 1]).save(folder + "/loss.svg")
        ...     mp.draw_dot(mp.Value(2.0).tanh()).save(folder + "/graph.dot")
        ...     sorted(os.listdir(folder))
        ['graph.dot', 'loss.svg']
        """
        note_effect("save")
        suffix = path_text(path)[-4:].lower()
        if suffix not in self._suffixes:
            endings = " or ".join(self._suffixes)
            raise ValueError(f"cannot tell the format of {path_text(path)!r}: end it in {endings}")
        write_atomically(path, [(self.svg() if suffix == ".svg" else str(self)).encode()])
