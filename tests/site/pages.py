"""The pages' text, and a way to run a piece of it as a doctest."""

import doctest

from ..support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES += sorted(page for page in (ROOT / "docs").glob("*/*.md") if "node_modules" not in page.parts)
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
CHAPTERS = [page for page in PAGES if page.parent.name == "tutorial"]


def name_of(page):
    return str(page.relative_to(ROOT))


def failures(text, scope):
    test = doctest.DocTestParser().get_doctest(text, {}, "page", None, None)
    test.globs = scope
    return doctest.DocTestRunner(verbose=False).run(test, out=len, clear_globs=False).failed
