import pytest

from companion import api
from companion.store.folder import GameFolder
from tests.scenario_files import SCENARIO, write_scenario


@pytest.fixture
def folder(tmp_path):
    """A new game, with r1 and b1 within musket shot."""
    scenario = write_scenario(tmp_path / "in", SCENARIO.replace("x_mm = 500", "x_mm = 123"))
    api.new_game(scenario, tmp_path / "game")
    return GameFolder(tmp_path / "game")
