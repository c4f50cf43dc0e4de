import pytest

from mediator.search.embedded.whoosh_index import WhooshIndex


@pytest.fixture
def index_of(tmp_path):
    def build(*books):
        index = WhooshIndex(tmp_path / "index")
        index.rebuild(books, "built")
        return index

    return build
