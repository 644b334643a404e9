"""Every public name is in the reference, with its arguments explained and an example that runs."""

import re

import pytest

from docs.tools.public import entries

from .pages import TEXTS, failures

ENTRIES = entries()


def test_the_reference_has_each_public_name_once():
    directives = re.findall(r"<!-- api (\S+) (.*) -->", "".join(TEXTS.values()))
    listed = [
        f"{module}.{name}".lstrip(".") for module, names in directives for name in names.split()
    ]
    assert sorted(listed) == sorted(name for name, entry in ENTRIES.items() if not entry.owner)


@pytest.mark.parametrize("name", ENTRIES)
def test_every_argument_is_explained(name):
    prose = ENTRIES[name].docstring.partition(">>>")[0]
    listed = " ".join(re.findall(r"(?m)^    ([\w*, ]+): \S", prose))
    explained = set(re.findall(r"\w+", listed)) | set(re.findall(r"`\**(\w+)`", prose))
    assert prose.strip()
    assert set(ENTRIES[name].signature.parameters) - explained == set()
    assert set(re.findall(r"\w+", listed)) <= set(ENTRIES[name].signature.parameters) | set(
        re.findall(r"(?m)^    (\w+): ", prose.partition("Attributes:")[2])
    )


@pytest.mark.parametrize("name", ENTRIES)
def test_every_name_has_an_example_that_stands_alone(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    entry = ENTRIES[name]
    example = entry.docstring[entry.docstring.index(">>>") :]
    assert re.search(rf"\b{name.rpartition('.')[2]}\b", example) or entry.is_hook
    assert failures(example, {}) == 0
    assert list(tmp_path.iterdir()) == []
