import random

import pytest
from hypothesis import settings

from micrograd_pure.engine import shortcuts
from micrograd_pure.kernels.shortcuts import FASTER

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def seeded():
    random.seed(0)


def pytest_addoption(parser):
    parser.addoption("--no-shortcuts", action="store_true", help="run on the plain path alone")


def pytest_configure(config):
    if config.getoption("--no-shortcuts"):
        shortcuts.switch(False)
        FASTER.clear()
