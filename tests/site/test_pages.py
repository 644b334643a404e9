"""The pages as tests. Their doctests themselves are collected by pytest directly."""

import subprocess
import sys

import pytest

from docs.tools.blocks import blocks_of
from docs.tools.session import Session

from ..support import ROOT, python, run, runtime
from .pages import CHAPTERS, PAGES, TEXTS, name_of

WITH_CODE = [page for page in PAGES if ">>>" in TEXTS[page]]


@pytest.mark.parametrize("version", ["3.8", "3.15"])
@pytest.mark.parametrize("page", WITH_CODE, ids=name_of)
def test_a_page_passes_under_plain_doctest(page, version, tmp_path):
    command = [runtime(f"{version}/bin/python"), "-S", "-m", "doctest", page]
    assert run(*command, cwd=tmp_path, PYTHONPATH=str(ROOT)) == ""
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("page", WITH_CODE, ids=name_of)
def test_copied_code_runs_from_a_file_and_at_the_prompt(page, tmp_path):
    blocks = [block for block in blocks_of(TEXTS[page]) if block.role in ("step", "solution")]
    code = "".join(block.pasteable() for block in blocks)
    (tmp_path / "copied.py").write_text(code, encoding="utf-8")
    python("copied.py", cwd=tmp_path, PYTHONPATH=str(ROOT))
    prompt = subprocess.run(
        [sys.executable, "-S", "-i"], input=code, cwd=ROOT, capture_output=True, encoding="utf-8"
    )
    assert "Error" not in prompt.stderr and "Traceback" not in prompt.stderr


@pytest.mark.parametrize("page", CHAPTERS, ids=name_of)
def test_each_exercise_fails_as_it_starts_and_passes_with_its_solution(page):
    errors, blocks = [], blocks_of(TEXTS[page])
    session = Session(lambda kind, text: errors.append(text) if kind == "error" else None)
    roles = [block.role for block in blocks if block.role in ("exercise", "solution")]
    assert roles in [["exercise", "solution"] * n for n in (2, 3, 4)]
    for block in blocks:
        errors.clear()
        if block.role == "step":
            session.run(block.source(), carry_on=True)
        elif block.role == "exercise":
            assert not session.run(block.source(), apart=True), block.text
            assert errors[0].startswith("AssertionError: "), "the check must say what is amiss"
        elif block.role == "solution":
            assert session.run(block.source() + block.check, apart=True), errors


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in TEXTS[PAGES[0]].splitlines() if line.endswith("pytest -q")]
    assert command in (ROOT / ".ci" / "run").read_text().splitlines()
