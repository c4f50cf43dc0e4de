import pytest

from tests.mediator.merge.stock import Stock


@pytest.fixture
def stock(frontlist):
    return Stock(frontlist)
