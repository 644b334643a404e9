"""The built site, and a real browser to look at it."""

import contextlib
import functools
import http.server
import sys
import threading

import pytest

from ..support import from_npm, optional, program, run

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]


def build(folder, *options, **environment):
    optional("material"), optional("latex2mathml"), optional("griffe")
    run(sys.executable, "-m", "mkdocs", "build", "--site-dir", folder, *options, **environment)
    return folder


@contextlib.contextmanager
def served(folder):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    from_npm("pyodide")
    return build(tmp_path_factory.mktemp("site"), "--strict")


@pytest.fixture(scope="package")
def home(site):
    with served(site) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    with optional("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)


@pytest.fixture
def tab(browser):
    """A request for another host is stopped, and fails the test. So does an error in a script."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    faults = []
    context.route(
        lambda url: not url.startswith(("http://127.0.0.1:", "file:")),
        lambda route: (faults.append(route.request.url), route.abort()),
    )
    context.on("weberror", lambda event: faults.append(event.error))
    context.set_default_timeout(180_000)
    yield context.new_page()
    context.close()
    assert faults == []
