import pytest

from tests.browser.driving import CHROMIUM, chromium


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH; .ci/run installs it")
    with chromium() as browser:
        yield browser
