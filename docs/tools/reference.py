"""Reference entries as Markdown, from the public names' signatures and docstrings."""

import re

import griffe

from .derived import sections
from .public import entries

HEADINGS = {"parameters": "Arguments", "attributes": "Attributes"}
PLAIN_RETURNS = {"returns_multiple_items": False, "returns_named_value": False}


def _section(section):
    kind = section.kind.value
    if kind == "text":
        return section.value
    if kind in HEADINGS:
        items = [f"- `{x.name}`: {' '.join(x.description.split())}" for x in section.value]
        return f"**{HEADINGS[kind]}**\n\n" + "\n".join(items)
    if kind in ("returns", "yields", "raises"):  # griffe takes the words before a colon for a type
        items = [filter(None, [str(x.annotation or ""), x.description]) for x in section.value]
        return f"**{kind.title()}:** " + " ".join(": ".join(item) for item in items)
    raise ValueError(f"a docstring has a section of the kind {kind!r}")


def _signature(entry):
    text = re.sub(r"<class '(\w+)'>", r"\1", str(entry.signature))
    name = entry.name.rpartition(".")[2]
    return [f"`{name}{text}`\n{{: .signature }}"] if entry.is_called else []


def _markdown(entry, derivations):
    prose, prompt, example = entry.docstring.partition(">>>")
    parsed = griffe.Docstring(prose).parse("google", warnings=False, **PLAIN_RETURNS)
    heading = f"{'####' if entry.owner else '###'} `{entry.name}` {{#{entry.name}}}"
    parts = [heading, *_signature(entry), *map(_section, parsed)]
    notes = ["Also " + ", ".join(f"`{name}`" for name in entry.aliases) + "."] * bool(entry.aliases)
    for section in derivations:
        if {entry.name, *entry.aliases} & set(section.names):
            notes.append(f"Derivation: [{section.title}](../{section.page}.md#{section.anchor}).")
    example = f"```pycon alone\n{prompt}{example}\n```"
    return "\n\n".join([*parts, example, " ".join(notes)])


def reference_of(module, *names):
    """The entries of `names`, each followed by its methods. The module "." has returned types."""
    derivations, chosen = list(sections()), []
    for name in names:
        entry = entries()[f"{module}.{name}".lstrip(".")]
        chosen += [entry, *[other for other in entries().values() if other.owner is entry]]
    return "\n\n".join(_markdown(entry, derivations) for entry in chosen)
