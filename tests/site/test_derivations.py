"""Each derivation's own formula is held against the engine, and each public name has one."""

import re
from xml.etree import ElementTree

import pytest

import micrograd_pure as mp
from docs.tools.blocks import blocks_of
from docs.tools.public import MODULES, entries
from micrograd_pure.ops import FUNCTIONS, METHODS
from micrograd_pure.ops.primitive import all_ops

from ..mutations import RULES, scale_rule
from ..support import ROOT
from .pages import TEXTS, failures

PAGES = {page.name: text for page, text in TEXTS.items() if page.parent.name == "derivations"}
DIAGRAMS = sorted((ROOT / "docs" / "diagrams").glob("derivation-*.svg"))
NO_GRADIENT = {  # each with its further arguments
    **dict.fromkeys(["mp.eq", "mp.ne", "mp.allclose"], (2.0,)),
    **dict.fromkeys(["mp.argmax", "mp.argmin", "mp.argsort", "mp.any", "mp.all"], (0,)),
    **dict.fromkeys(["mp.isnan", "mp.isfinite"], ()),
}
#: Their gradient is 0, which no factor makes wrong. So the tests break them by adding a slope.
STEPS = {"mp.ceil", "mp.floor", "mp.floor_divide", "mp.round", "mp.sign"}
NOT_LAYERS = {"nn.Module", "nn.ModuleDict", "nn.ModuleList", "nn.Sequential", "nn.summary"}
NOT_LAYERS.add("nn.quantize")
PREFIXED = r"(F|nn|mp\.linalg|mp\.special)\.\w+"


class Section:
    """The `text` under one `## ` heading, and all that comes `before` it on its page."""

    def __init__(self, page, before, text):
        self.name, self.before, self.text = f"{page}: {text.splitlines()[0]}", before, text

    def names(self, directive):
        return " ".join(re.findall(rf"(?m)^<!-- {directive} (.*) -->$", self.text)).split()

    def runner(self):
        """A function that runs the section, and gives what each call of `agrees` returned.

        A wrong engine also changes what is printed, and upsets `gradcheck`. These verdicts leave
        both out, so they show what the page's own formulas catch.
        """
        scope, verdicts = {}, []
        assert failures(self.before, scope) == 0
        agrees = scope["agrees"]

        def recorded(*args, **formulas):
            verdicts.append(agrees(*args, **formulas))
            return verdicts[-1]

        def run():
            verdicts.clear()
            failures(self.text, {**scope, "agrees": recorded})
            return list(verdicts)

        return run


def sections():
    for page, text in PAGES.items():
        opening, *parts = re.split(r"(?m)^## ", text)
        for i, part in enumerate(parts):
            yield Section(page, opening + "".join(parts[:i]), part)


SECTIONS = list(sections())
DERIVED = {name: section for section in SECTIONS for name in section.names("rule")}
EXPLAINED = {name: section for section in SECTIONS for name in section.names("explains")}
CHECKED = [x for x in SECTIONS if ">>> agrees(" in x.text and ">>> def agrees(" in x.before]


def test_every_rule_has_a_derivation():
    assert set(DERIVED) == {name for name, op in all_ops().items() if op.differentiable}


def test_every_operation_and_layer_is_explained_exactly_once():
    operations = " ".join([*METHODS.values(), *FUNCTIONS.values()]).split()
    wanted = {f"mp.{name}" for name in operations} - set(NO_GRADIENT)
    wanted |= {name for name in entries() if re.fullmatch(PREFIXED, name)}
    wanted -= NOT_LAYERS
    assert wanted <= set(entries())
    assert sorted(name for x in SECTIONS for name in x.names("explains")) == sorted(wanted)
    assert set(EXPLAINED.values()) <= set(CHECKED)


@pytest.mark.parametrize("name", NO_GRADIENT)
def test_an_operation_without_a_derivation_has_no_gradient(name):
    result = entries()[name].thing(mp.Value([1.0, 2.0]), *NO_GRADIENT[name])
    assert not isinstance(result, mp.Value)


def assert_a_formula_notices(run, break_the_engine):
    right = run()
    break_the_engine()
    wrong = run()
    assert len(wrong) == len(right) and (True, False) in zip(right, wrong)


def add_a_slope(monkeypatch, name, position=0):
    """Leave a step function's results as they are, but give one operand a slope of 0.01."""
    function = entries()[name].thing
    leak = mp.Op("leak", lambda x: 0.0, lambda g, out, x: 0.01 * g)
    monkeypatch.setattr(
        mp,
        name[len("mp.") :],
        lambda *args, **options: function(*args, **options) + leak(args[position]),
    )


@pytest.mark.parametrize(("name", "position"), RULES)
def test_a_broken_rule_fails_its_derivation(name, position, monkeypatch):
    section = DERIVED[name]
    assert "mp.gradcheck(" in section.text, "a rule needs finite differences as a witness too"
    assert_a_formula_notices(
        section.runner(), lambda: scale_rule(monkeypatch, all_ops()[name], position)
    )


@pytest.mark.parametrize(
    "name", [name for name in EXPLAINED if not name.startswith("nn.") and name not in STEPS]
)
def test_a_function_with_a_wrong_gradient_fails_the_section_that_explains_it(name, monkeypatch):
    prefix, short_name = name.rsplit(".", 1)
    function = entries()[name].thing
    skew = mp.Op("skew", lambda x: x, lambda g, out, x: 1.01 * g)

    def skewed(x):
        if type(x) is list:
            return [skewed(item) for item in x]
        return skew(x) if isinstance(x, mp.Value) else x

    def wrong(*args, **options):
        return function(*map(skewed, args), **options)

    assert_a_formula_notices(
        EXPLAINED[name].runner(), lambda: monkeypatch.setattr(MODULES[prefix], short_name, wrong)
    )


@pytest.mark.parametrize(
    ("name", "position"), [(name, 0) for name in sorted(STEPS)] + [("mp.floor_divide", 1)]
)
def test_a_step_with_a_slope_fails_the_section_that_explains_it(name, position, monkeypatch):
    assert_a_formula_notices(
        EXPLAINED[name].runner(), lambda: add_a_slope(monkeypatch, name, position)
    )


@pytest.mark.parametrize("section", CHECKED, ids=lambda section: section.name)
def test_every_check_fails_when_every_rule_is_wrong(section, monkeypatch):
    """So no formula, on the pages for composed layers either, is the engine's own answer."""
    run = section.runner()
    right = run()
    for name, position in RULES:
        scale_rule(monkeypatch, all_ops()[name], position)
    for name in STEPS.intersection(section.names("explains")):
        add_a_slope(monkeypatch, name)
    assert any(right) and run() == [False] * len(right)


@pytest.mark.parametrize("page", sorted(set(PAGES) - {"index.md"}))
def test_a_page_opens_with_the_notation_and_the_helper_that_the_index_explains(page):
    opening = PAGES[page].partition("\n## ")[0]
    helper = re.search(r"(?m)^>>> def agrees.*\n(\.\.\..*\n)+", PAGES["index.md"])[0]
    assert helper in opening and "](index.md)" in opening
    for term in ("upstream gradient", "tangent", "inner product", "`agrees`"):
        assert term in " ".join(opening.split())


@pytest.mark.parametrize("page", sorted(PAGES))
def test_code_fits_80_columns(page):
    lines = [line for block in blocks_of(PAGES[page]) for line in block.source().splitlines()]
    assert [line for line in lines if len(line) > 80] == []


@pytest.mark.parametrize("path", DIAGRAMS, ids=lambda path: path.name)
def test_a_diagram_is_shown_and_can_be_read_on_a_phone(path):
    assert any(f"<!-- svg {path.name} -->" in text for text in PAGES.values())
    svg = ElementTree.parse(path).getroot()
    assert int(svg.get("width")) <= 356 and svg.get("role") == "img" and svg.get("aria-label")
    assert min(int(part.get("font-size")) for part in svg.iter() if part.get("font-size")) >= 12
