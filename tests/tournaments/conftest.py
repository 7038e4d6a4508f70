import pytest

from tests.tournaments.night import Night


@pytest.fixture
def night(club):
    return Night(club)
