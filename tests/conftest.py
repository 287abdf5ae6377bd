import pytest
from hypothesis import HealthCheck, settings

from ninthage_helpers import Character, Unit, set_edition, set_language
from tests.browser.driving import CHROMIUM, chromium

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=120,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail a test that would be skipped, as CI does.")


def pytest_collection_modifyitems(items):
    """The longest files go first, so that no core is left to run one of them alone at the end."""
    longest = ("installed", "course", "played", "lessons", "second_day", "shortcuts", "starting", "keeping")
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in longest)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips, but: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def english_and_the_first_edition():
    yield
    set_language("en")
    set_edition(None)


@pytest.fixture
def figure_1():
    return Unit(ranks=3, files=5, last_rank=3, base="20x20", characters=[Character("25x25", side="right")])


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH; .ci/run installs it")
    with chromium() as browser:
        yield browser
