from datetime import UTC, datetime, timedelta

import pytest

from mediator.catalogue import Catalogue


class Clock:
    def __init__(self):
        self.now = datetime.now(UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def catalogue(frontlist, clock):
    with Catalogue(frontlist.home, clock=clock) as catalogue:
        yield catalogue


@pytest.fixture
def desk(catalogue):
    return catalogue.desk
