"""The pages as tests. Their doctests themselves are collected by pytest directly."""

import doctest
import re
import sys

import pytest

import micrograd_pure as mp
from micrograd_pure.ops.primitive import all_ops

from ..mutations import RULES, scale_rule
from ..support import ROOT, run, runtime

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}


def derivations():
    """For each op that is derived: all that comes before on its page, and its own section."""
    found = {}
    for text in TEXTS.values():
        opening, *sections = re.split(r"(?m)^## ", text)
        for i, section in enumerate(sections):
            for names in re.findall(r"(?m)^<!-- rule (.*) -->$", section):
                found.update(
                    dict.fromkeys(names.split(), (opening + "".join(sections[:i]), section))
                )
    return found


def failures(text, scope):
    test = doctest.DocTestParser().get_doctest(text, {}, "page", None, None)
    test.globs = scope
    return doctest.DocTestRunner(verbose=False).run(test, out=len, clear_globs=False).failed


def test_every_rule_has_a_derivation():
    assert set(derivations()) == {name for name, op in all_ops().items() if op.differentiable}


@pytest.mark.parametrize(("name", "position"), RULES)
def test_a_broken_rule_fails_its_derivation(name, position, monkeypatch):
    (before, section), scope = derivations()[name], {}
    assert failures(before, scope) == failures(section, dict(scope)) == 0
    # With finite differences switched off, the page's own formula must still catch it.
    formula_only = section.replace("mp.gradcheck(", "(lambda *args, **named: True)(")
    assert formula_only != section
    expected = failures(formula_only, dict(scope))
    scale_rule(monkeypatch, all_ops()[name], position)
    assert failures(formula_only, dict(scope)) > expected
    assert failures(section, dict(scope)) > 0


@pytest.mark.parametrize("version", ["3.8", "3.15"])
def test_pages_pass_under_plain_doctest(version, tmp_path):
    pages = [page for page in PAGES if ">>>" in TEXTS[page]]
    printed = run(
        runtime(f"{version}/bin/python"),
        "-S",
        "-m",
        "doctest",
        *pages,
        cwd=tmp_path,
        PYTHONPATH=str(ROOT),
    )
    assert printed == "" and list(tmp_path.iterdir()) == []


def test_the_reference_names_everything_public():
    listed = set(" ".join(re.findall(r"<!-- api (.*) -->", "".join(TEXTS.values()))).split())
    for module in (mp, mp.nn, mp.nn.functional, mp.optim):
        names = {name for name in module.__all__ if type(getattr(module, name)) is not type(sys)}
        assert names - listed == set()


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in TEXTS[PAGES[0]].splitlines() if line.endswith("pytest -q")]
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
