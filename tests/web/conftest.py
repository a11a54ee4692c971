import pytest

from web.browsing import CHROMIUM, chromium
from web.serving import served


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs chromium on PATH")
    with chromium() as browser:
        yield browser


@pytest.fixture
def table(tmp_path):
    with served(tmp_path) as table:
        yield table
