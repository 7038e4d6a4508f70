import pytest

from games.registry import GAME_NAMES
from tests.mishaps.tables import TABLES


@pytest.fixture(params=GAME_NAMES)
async def table(request, club):
    table = TABLES[request.param](club)
    await table.begin()
    return table
