"""The built site, in a real browser."""

import functools
import http.server
import sys
import threading

import pytest

from ..support import optional, program, run

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    optional("material"), optional("latex2mathml")
    folder = tmp_path_factory.mktemp("site")
    run(sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder)
    return folder


@pytest.fixture(params=["from disk", "served"])
def home(site, request):
    if request.param == "from disk":
        yield site.as_uri()
        return
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=site)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(home):
    """A browser tab. Any request that leaves the site is stopped, and fails the test."""
    with optional("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)
        page, outside = browser.new_page(), []
        page.route(
            lambda url: not url.startswith(home),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        yield page
        browser.close()
    assert outside == []


def test_maths_drawings_and_search_work(page, home):
    page.goto(home + "/derivations/arithmetic.html")
    top, bottom = (part.bounding_box() for part in page.locator("mfrac").first.locator("> *").all())
    assert top["y"] + top["height"] <= bottom["y"]
    assert "lambda g, out, x, y: g * y" in page.inner_text("article")
    page.goto(home + "/tutorial/02-one-neuron.html")
    assert page.locator(".picture text", has_text="grad -1.5000").is_visible()
    page.click(".md-search__input")
    page.keyboard.type("topological", delay=100)
    page.locator(".md-search-result__link[href*='3-order']").first.wait_for()


def test_every_page_fits_a_phone_and_shows_no_raw_markup(page, home, site):
    page.set_viewport_size({"width": 375, "height": 700})
    for path in sorted(set(site.rglob("*.html")) - {site / "404.html"}):  # only a server shows that
        page.goto(f"{home}/{path.relative_to(site)}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 375, path
        assert not any(mark in page.inner_text("article") for mark in ("$", "```", "--8<--")), path
