"""The sections of the derivations, and the public names that each one explains."""

import re
from collections import namedtuple
from pathlib import Path

from markdown.extensions.toc import slugify

Section = namedtuple("Section", "page anchor title names")


def sections():
    """A section claims its names with a line `<!-- explains mp.exp nn.Linear -->`."""
    for path in sorted((Path(__file__).parents[1] / "derivations").glob("*.md")):
        for text in re.split(r"(?m)^##? ", path.read_text(encoding="utf-8"))[1:]:
            title = text.partition("\n")[0]
            names = " ".join(re.findall(r"<!-- explains (.*) -->", text)).split()
            yield Section(f"derivations/{path.stem}", slugify(title, "-"), title, names)
