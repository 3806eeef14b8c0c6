import json
import os
import shutil
import time
from contextlib import closing
from ipaddress import ip_interface

import pytest

from companion import api
from companion.host.wired.wiring import Wiring
from companion.machine.power import GRANTED
from companion.server import address
from companion.server.hall import Hall
from companion.store.home import home_path, new_folder, owner_token
from tests.machine.home_server import HomeServer
from tests.machine.stand_ins import StandIns
from tests.served import Served


@pytest.fixture
def served():
    data = new_folder("First game").path
    api.new_game("the-ford", data)
    with Served(data) as served:
        served.seats["owner"] = {"token": owner_token()}
        yield served


def test_the_owner_starts_another_game_and_comes_back_with_no_restart(served):
    served.do("red", type="note", text="Kept.")
    made = json.loads(served.ask("owner", "/api/home/games", {"scenario": "the-narrows"})[1])["id"]
    with served.open("red", "/api/stream") as stream:
        served.seats["table"] = json.loads(served.ask("owner", f"/api/home/games/{made}/open", b"")[1])
        stream.read()
    assert (served.get("table")["rules"], served.ask("red", "/api/view")[0]) == ("pratt", 401)
    assert {one["id"]: one["open"] for one in served.get("owner", "/api/home/games")["games"]} == {
        made: True,
        "first-game-1": False,
    }
    served.ask("owner", "/api/home/games/first-game-1/open", b"")
    assert served.get("red")["reports"][0]["text"] == "Kept."


def test_a_damaged_game_is_listed_with_its_fault_and_does_not_close_the_open_one(served):
    broken = new_folder("broken")
    broken.path.mkdir()
    broken.log_path.touch()
    assert [bool(one["problem"]) for one in served.get("owner", "/api/home/games")["games"]] == [True, False]
    assert served.ask("owner", "/api/home/games/broken-1/open", b"")[0] == 400
    assert served.get("umpire")["rules"] == "totten"


def test_the_list_is_the_owners_alone_and_takes_no_path(served):
    assert [served.ask(seat, "/api/home/games")[0] for seat in (None, "red", "umpire")] == [401, 403, 403]
    assert served.ask("owner", "/api/home/games", {"scenario": "../x.toml"})[0] == 409
    assert served.ask("owner", "/api/home/games/../open", b"")[0] == 409
    assert served.ask("owner", "/api/view")[0] == 401


def test_seats_backups_and_power_are_the_owners_alone(tmp_path):
    programs = StandIns(tmp_path, "sudo")
    routes = {"seats": None, "machine": None, "backup": None, "restore": b"", "shutdown": b""}
    with HomeServer(PATH=str(programs.folder), **{GRANTED: "1"}) as server:
        server.play("the-ford")
        for route, body in routes.items():
            answers = [server.ask(seat, f"/api/home/{route}", body)[0] for seat in (None, "red", "umpire")]
            assert answers == [401, 403, 403], route
    assert programs.calls == []


def test_after_a_power_cut_a_seat_is_told_to_wait_and_then_has_its_game_again():
    with HomeServer() as server:
        server.play("the-narrows")
        server.play("the-ford")
        server.do("red", type="note", text="Kept.")
        seats, view = dict(server.seats), server.get("red")
        server.cut_the_power()
        server.start()
        server.seats["stranger"] = {"token": "guess"}
        assert [server.ask(seat, "/api/view")[0] for seat in ("red", "stranger", None)] == [503, 401, 401]
        server.resume(server.get("owner", "/api/home/games")["games"][0]["id"])
        assert (server.seats["red"], server.get("red")) == (seats["red"], view)


def test_a_seat_of_a_game_that_was_made_since_the_start_is_told_to_wait_too():
    with HomeServer() as server:
        server.seats["stranger"] = {"token": "guess"}
        assert server.ask("stranger", "/api/view")[0] == 401
        server.play("the-ford")
        for verb in ("archive", "bring-back"):
            assert server.ask("owner", f"/api/home/games/the-ford-1/{verb}", b"")[0] == 200
        assert server.ask("red", "/api/view")[0] == 503


def test_the_seats_links_follow_a_laptop_that_joins_the_wifi_later(monkeypatch):
    folder = new_folder("First game")
    api.new_game("the-ford", folder.path)
    monkeypatch.setattr(address, "addresses", list)
    with closing(Hall(address.EVERYWHERE, 1824, Wiring())) as hall:
        game = hall.open(folder)
        monkeypatch.setattr(address, "addresses", lambda: [ip_interface("192.0.2.7/24")])
        links = game.app.test_client().get("/api/seats", headers={"Authorization": f"Bearer {game.keepers_token}"})
    assert {one["url"].partition("/#")[0] for one in links.json} == {"http://192.0.2.7:1824"}


def test_the_game_opened_last_comes_first_though_the_clock_has_gone_back(served):
    other = new_folder("other")
    api.new_game("the-narrows", other.path)
    os.utime(other.log_path, (time.time() + 86_400,) * 2)
    served.ask("owner", "/api/home/games/other-1/open", b"")
    os.utime(other.address_path, (time.time() + 86_400,) * 2)
    served.ask("owner", "/api/home/games/first-game-1/open", b"")
    assert served.get("owner", "/api/home/games")["games"][0]["id"] == "first-game-1"


def test_a_backup_taken_in_play_restores_the_game_and_its_seats_on_a_new_machine(served, tmp_path, monkeypatch):
    served.do("red", type="note", text="Kept.")
    (home_path() / "maps").mkdir()
    shutil.copyfile(home_path() / "games/first-game-1/map.original", home_path() / "maps/ford.jpg")
    status, zipped = served.ask("owner", "/api/home/backup")
    served.do("blue", type="note", text="The game goes on.")
    monkeypatch.setenv("COMPANION_HOME", str(tmp_path / "new machine"))
    with HomeServer() as new:
        assert new.ask("owner", "/api/home/restore", b"no zip")[0] == 400
        added = json.loads(new.ask("owner", "/api/home/restore", zipped)[1])["added"]
        assert (status, added) == (200, ["games/first-game-1", "maps/ford.jpg"])
        new.resume("first-game-1")
        assert (new.seats["red"]["token"], new.get("red")) == (served.seats["red"]["token"], served.get("red"))
