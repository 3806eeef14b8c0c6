"""What an earlier release stored must open whole. Never write these folders again.

`format-1` is a home folder. `format-2` holds the logs of games in mid-play, with what each seat's view then held.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion import rules
from companion.files.kit import find_kit, read_kit
from companion.files.maps import find_map
from companion.game.setup import Game
from companion.host.session import Session
from companion.host.wired.wiring import Wiring
from companion.store.folder import GameFolder
from companion.store.log import FORMAT_VERSION, Log
from tests.served import Served

STORED = Path(__file__).parent / "format-1"
THEN = json.loads((STORED / "views.json").read_text("utf-8"))
SECOND = STORED.with_name("format-2")
IN_THE_SECOND = json.loads((SECOND / "views.json").read_text("utf-8"))


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(STORED, tmp_path / "home")


def as_far_as(old, new):
    """`new` without the keys that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [as_far_as(one, other) for one, other in zip(old, new, strict=True)]
    return new


def test_a_stored_game_has_its_seats_and_views_and_plays_on(home):
    (home / "devices.toml").unlink()
    with Served(home / "games" / "heights") as served:
        assert {name: seat["token"] for name, seat in served.seats.items()} == THEN["tokens"]
        served.do("red", type="note", text="A retry of what is stored", id="first")
        assert as_far_as(THEN["views"], {name: served.get(name) for name in served.seats}) == THEN["views"]
        assert served.ask("red", "/api/map")[0] == 200

        served.do("umpire", type="roll", values=[4])
        assert served.get("umpire")["rulings"][-1]["procedure"] == "melee"
        served.do("umpire", type="undo")
        served.do("umpire", type="undo")
        assert len(served.get("umpire")["rulings"]) == len(THEN["views"]["umpire"]["rulings"]) - 1
        served.do("umpire", type="rule", procedure="fire", args={"firer": "half-battalion", "range": 50}, dice=[6])
        assert served.get("umpire")["rulings"][-1]["result"]["points"] == 12, "the club's table is still in force"


def test_a_stored_games_kit_is_read(home):
    kit = read_kit(GameFolder(home / "games" / "heights").kit_path)
    assert kit.pieces["red-squadron"].kind == "cavalry"


def test_what_the_home_folder_keeps_is_found_by_name(home):
    assert read_kit(find_kit("club")).pieces["green-block"].symmetry == 180
    assert find_map("heath").width_mm == 600
    wiring = Wiring(approved_in=home / "devices.toml").with_approved()
    assert wiring.lenses[str(home / "pictures")].fx == 1500


def test_a_log_of_the_first_format_is_marked_as_the_present_one_only_when_it_is_written_to(home):
    path = GameFolder(home / "games" / "heights").log_path

    def version():
        with closing(sqlite3.connect(path)) as db:
            return db.execute("PRAGMA user_version").fetchone()[0]

    with closing(Log.open(path)) as log:
        session = Session(Game(log.setup(), rules.load("reisswitz")), log)
        assert version() == 1
        session.submit(session.game.seats["red"], {"type": "dispatch", "unit": "r1", "text": "Stand fast."})
    assert version() == FORMAT_VERSION


@pytest.mark.parametrize("name", IN_THE_SECOND)
def test_a_log_of_the_second_format_has_its_seats_and_views_and_plays_on(name, tmp_path):
    then = IN_THE_SECOND[name]
    with closing(Log.open(Path(shutil.copy(SECOND / f"{name}.sqlite", tmp_path)))) as log:
        session = Session(Game(log.setup(), rules.load(log.setup().rules)), log)
        views = {name: json.loads(session.view(seat)) for name, seat in session.game.seats.items()}
        assert log.tokens() == then["tokens"]
        assert as_far_as(then["views"], views) == then["views"]
        before = session.state.world
        session.submit(session.game.keeper, {"type": "undo"})
        assert session.state.world != before
