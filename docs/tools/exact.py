"""The table from which `assets/exact.js` puts exact matches ahead of the search's other hits."""

import json
import re
from pathlib import Path

from .derived import sections
from .public import entries


def _homes():
    """The page of each function and class."""
    for path in (Path(__file__).parents[1] / "reference").glob("*.md"):
        for module, names in re.findall(r"<!-- api (\S+) (.*) -->", path.read_text("utf-8")):
            for name in names.split():
                yield f"{module}.{name}".lstrip("."), f"reference/{path.stem}.html"


def table():
    homes = dict(_homes())
    names = [
        {
            "title": entry.name,
            "text": entry.docstring.partition("\n")[0].replace("`", ""),
            "url": f"{homes[(entry.owner or entry).name]}#{entry.name}",
            "names": [entry.name, *entry.aliases],
        }
        for entry in entries().values()
    ]
    derivations = [
        {
            "title": section.title.replace("`", ""),
            "text": "The derivation of its gradient.",
            "url": f"{section.page}.html#{section.anchor}",
            "names": section.names,
        }
        for section in sections()
    ]
    return "const EXACT = " + json.dumps({"names": names, "derivations": derivations}) + ";\n"
