import os
from pathlib import Path

import pytest

CORPUS = Path(os.environ.get("FRONTLIST_CORPUS", Path(__file__).parents[2] / "shared" / "corpus"))


def lacking(reason):
    """Skips on a developer's machine, and fails in CI, where everything must be at hand."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        lacking("the corpus of real pages is absent; set FRONTLIST_CORPUS to its folder")
    return CORPUS
