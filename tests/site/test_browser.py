"""Running, changing and copying the site's code, in a real browser."""

import pytest

from ..support import ROOT, python
from .conftest import build, served
from .pages import CHAPTERS


def press(cell, label):
    cell.get_by_role("button", name=label, exact=True).click()


def output(cell, source=None):
    """Run a block, with `source` typed over its code, and return the text that it shows."""
    if source is not None:
        press(cell, "Edit")
        cell.locator("textarea").fill(source)
    press(cell, "Run")
    cell.get_by_role("button", name="Stop").wait_for(state="detached")
    return "".join(cell.locator(".live > pre").all_text_contents())


def cells_of(tab, address):
    tab.goto(address)
    tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    return tab.locator(".cell[data-role]").all()


def test_a_block_is_edited_and_run_with_the_earlier_ones_in_force(tab, home):
    asked = []
    tab.context.on("request", lambda request: asked.append(request.url))
    first, second, third, *_ = cells_of(tab, home + "/how-to/fit-a-curve.html")
    assert not any("python" in url for url in asked)
    assert output(second) == "0.156 7.59e+05\n"
    assert any("pyodide" in url for url in asked)
    assert output(second, "len(x), x[0]") == "(14, 77.6)\n"
    assert output(first, "x = [5]") == "Done."
    assert output(second) == "(1, 5)\n"
    press(first, "Reset"), press(second, "Reset")
    assert output(third) == "" and third.locator(".live svg").is_visible()


def test_an_error_is_shown_and_an_endless_loop_is_stopped(tab, home):
    [cell, *_] = cells_of(tab, home + "/index.html")
    assert output(cell, "print('<b>')\n1 / 0") == "<b>\nZeroDivisionError: division by zero\n"
    assert "SyntaxError" in output(cell, "def f(:")
    cell.locator("textarea").fill("print('looping')\nwhile True: pass")
    press(cell, "Run")
    cell.locator(".live .text").wait_for()
    press(cell, "Stop")
    assert "Stopped" in cell.locator(".live").inner_text()
    assert "too much output" in output(cell, "while True: print('x' * 999)")
    assert output(cell, "6 * 7") == "42\n"


@pytest.mark.parametrize("chapter", [page.stem for page in CHAPTERS])
def test_a_chapter_runs_from_top_to_bottom(tab, home, chapter):
    for cell in cells_of(tab, f"{home}/tutorial/{chapter}.html"):
        role, shown = cell.get_attribute("data-role"), output(cell)
        if role == "step":
            written = cell.locator(".written > pre:not(.input)").all_text_contents()
            assert shown.replace("Done.", "").split() == " ".join(written).split()
            assert cell.locator(".live svg").count() == cell.locator(".written svg").count()
        else:
            assert cell.locator(".live .error").count() == (role == "exercise"), shown


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("examples/digits", "epoch 12"),
        ("examples/gpt", "samples:"),
        ("examples/oscillator", "largest error"),
        ("examples/gaussian-process", "average distance"),
        ("how-to/classify-a-table", "Chinstrap"),
        ("reference/seeing", "total"),
    ],
)
def test_other_pages_run(tab, home, page, expected):
    cell = cells_of(tab, f"{home}/{page}.html")[-1]
    assert expected in output(cell) and cell.locator(".live .error, .live .note").count() == 0


def test_a_copied_example_runs_in_a_real_interpreter(tab, home, tmp_path):
    press(cells_of(tab, home + "/examples/digits.html")[0], "Copy")
    (tmp_path / "copied.py").write_text(tab.evaluate("navigator.clipboard.readText()"))
    assert "epoch 12" in python("copied.py", cwd=tmp_path, PYTHONPATH=str(ROOT))


def test_from_a_folder_the_slider_works_and_run_says_what_it_needs(tab, site):
    [cell, *_] = cells_of(tab, (site / "tutorial/02-one-neuron.html").as_uri())
    press(cell, "Run")
    assert "mkdocs serve" in cell.locator(".live").inner_text()
    steps = tab.locator(".steps").last
    assert "grad ?" in steps.locator("figure:visible").text_content()
    steps.locator("input").press("End")
    assert "grad ?" not in steps.locator("figure:visible").text_content()


def test_without_npm_the_site_builds_and_run_says_what_it_needs(tab, tmp_path):
    (tmp_path / "one-page.yml").write_text(
        f"INHERIT: {ROOT}/mkdocs.yml\ndocs_dir: {ROOT}/docs\nhooks: [{ROOT}/docs/tools/hook.py]\n"
        "exclude_docs: |\n  */*.md\n  node_modules/\n"
    )
    options = ["--quiet", "--config-file", tmp_path / "one-page.yml"]
    with served(build(tmp_path / "site", *options, SITE_NODE_MODULES=str(tmp_path))) as address:
        assert "npm install" in output(cells_of(tab, address + "/index.html")[0])
