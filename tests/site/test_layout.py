"""Every page can be read on a phone and on a desktop, and its maths is typeset."""

from pathlib import Path

import pytest

from ..support import ROOT
from .pages import PAGES

FAULTS = (Path(__file__).parent / "layout.js").read_text()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_cut_off_or_too_small(tab, home, width, scheme):
    tab.set_viewport_size({"width": width, "height": 800})
    tab.emulate_media(color_scheme=scheme)
    faults = []
    for page in PAGES[1:]:
        tab.goto(f"{home}/{page.relative_to(ROOT / 'docs').with_suffix('.html')}")
        faults += [f"{page.name}: {fault}" for fault in tab.evaluate(FAULTS)]
    assert not faults, "\n".join(faults)


def test_the_check_sees_each_kind_of_fault(tab, home):
    tab.goto(home + "/index.html")
    picture = '<svg width="2000" height="9" viewBox="0 0 2000 9"><text font-size="9">$</text></svg>'
    tab.locator(".picture").first.evaluate("(place, markup) => place.innerHTML = markup", picture)
    kinds = {fault.partition(":")[0] for fault in tab.evaluate(FAULTS)}
    assert kinds == {"cut off", "scrolls", "under 11 px", "outside its picture", "markup"}


def test_maths_has_its_font_and_real_accents(tab, home):
    tab.goto(home + "/derivations/matrices.html")
    loaded = "document.fonts.ready.then(fonts => [...fonts].map(f => [f.family, f.status]))"
    assert ["Site Maths", "loaded"] in tab.evaluate(loaded)
    accents = set(tab.locator("mover[accent=true] > mo").all_text_contents())
    assert accents >= {"\N{DOT ABOVE}", "\N{MACRON}"}
