import os
import uuid
from contextlib import ExitStack

import pytest

from mediator.search.cluster.address import parse_address
from mediator.search.embedded.whoosh_index import WhooshIndex
from tests.conftest import lacking


@pytest.fixture(scope="session")
def opensearch():
    url = os.environ.get("FRONTLIST_TEST_OPENSEARCH")
    return url or lacking("FRONTLIST_TEST_OPENSEARCH names no server; .ci/with-opensearch starts one")


@pytest.fixture(scope="module", params=["whoosh", "opensearch"])
def new_index(request, tmp_path_factory):
    """Whatever uses it runs against both engines."""
    url = request.getfixturevalue("opensearch") if request.param == "opensearch" else None

    def make():
        if not url:
            return WhooshIndex(tmp_path_factory.mktemp("index"))
        from mediator.search.cluster.opensearch_index import OpenSearchIndex

        index = OpenSearchIndex(parse_address(url), f"test-{uuid.uuid4().hex}")
        made.callback(index.close)
        made.callback(index.discard)
        return index

    with ExitStack() as made:
        yield make


@pytest.fixture(scope="module")
def index_of(new_index):
    index, held = new_index(), []
    index.rebuild([], "built")

    def build(*books):
        index.apply(books, held, "built")  # far quicker in a cluster than a new index is
        held[:] = [book.id for book in books]
        return index

    return build
