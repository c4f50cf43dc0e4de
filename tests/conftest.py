import os
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.fake_site import FakeSite, in_thread
from tests.support.product import Product

CORPUS = Path(os.environ.get("FRONTLIST_CORPUS", Path(__file__).parents[2] / "shared" / "corpus"))


def lacking(reason):
    """Skips on a developer's machine, and fails in CI, where everything must be at hand."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        lacking("the corpus of real pages is absent; set FRONTLIST_CORPUS to its folder")
    return CORPUS


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser") or lacking("Chromium is not on PATH")


@pytest.fixture(scope="module")
def browser(chromium):
    """Playwright's plain API keeps an event loop running, so a module that uses it has no async tests."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


@pytest.fixture
def new_site():
    with ExitStack() as sites:
        yield lambda: sites.enter_context(in_thread(FakeSite()))


@pytest.fixture
def site(new_site):
    return new_site()


@pytest.fixture
def frontlist(tmp_path):
    return Product(tmp_path / "home")


@pytest.fixture(scope="module")
def demo_server(tmp_path_factory):
    with Product(tmp_path_factory.mktemp("unused")).serving(command="demo") as server:
        yield server
