"""Who gets the replay, the exports and the pictures from a running server."""

import json

import pytest

from companion import api
from companion.history.exports import FORMATS
from companion.store.home import home_path, owner_token
from tests.history.played import readable
from tests.served import Served, companion


def served(scenario, tmp_path):
    assert companion("new", scenario, "--data", tmp_path / "game").returncode == 0
    server = Served(tmp_path / "game")
    server.seats["owner"] = {"token": owner_token()}
    return server


@pytest.fixture
def server(tmp_path):
    with served("the-ford", tmp_path) as running:
        yield running


def status(server, seat, path, body=None):
    return server.ask(seat, f"/api/{path}", body)[0]


def test_a_player_gets_her_own_record_and_nothing_more_until_the_umpire_opens_it(server, tmp_path):
    server.do("blue", type="note", text="By the north road.", to=["umpire"])
    closed = ("replay", "export?format=json", "export?seat=blue", "export?seat=nobody", "export?seat=umpire")
    for path in (*closed, "replay/pictures/1.jpg", "picture-of/blue", "picture-of/nobody"):
        assert status(server, "red", path) == 403, path
    assert [status(server, "red", "replay/access", {"open": True}), status(server, "red", "branch", {"turn": 1})] == [
        403
    ] * 2
    assert status(server, None, "replay") == 401 and status(server, "umpire", "export?format=doc") == 400
    for name in FORMATS:
        hers, whole = (
            readable(name, server.ask(seat, f"/api/export?format={name}&seat={seat}")[1]) for seat in ("red", "umpire")
        )
        assert "north road" not in hers and ("north road" in whole or name in ("csv", "geojson"))
        assert not any(one["token"] in hers + whole for one in server.seats.values())
    pictures = [server.ask(seat, "/api/picture-of/red") for seat in ("red", "umpire")]
    assert pictures[0] == pictures[1] and pictures[0][1].startswith(b"\xff\xd8")

    assert status(server, "umpire", "replay/access", {"open": True}) == 200
    server.do("blue", type="note", text="We play on.", to=["umpire"])
    server.kill()
    server.start()
    replay = json.dumps(server.get("red", "/api/replay"))
    assert "north road" in replay and "We play on" not in replay
    assert "We play on" not in json.dumps(server.get("red", "/api/export?seat=blue"))
    assert status(server, "red", "export?format=archive") == 403
    assert server.get("umpire", "/api/replay/access")["behind"] and "behind" not in server.get(
        "red", "/api/replay/access"
    )
    assert status(server, "umpire", "replay/access", {"open": False}) == 200 and status(server, "red", "replay") == 403

    assert (
        companion("export", "--data", tmp_path / "game", "--format", "archive", "--out", tmp_path / "a.zip").returncode
        == 0
    )
    assert companion("import", tmp_path / "a.zip", "--data", tmp_path / "again").returncode == 0
    again = companion("import", tmp_path / "a.zip", "--data", tmp_path / "again")
    assert again.returncode == 2 and "Traceback" not in again.stderr


def test_the_umpire_plays_on_in_a_branch_and_only_the_owner_reads_other_games(server):
    server.do("umpire", type="advance", turns=1)
    assert [status(server, "umpire", "home/branch", {"turn": turn}) for turn in (9, "1")] == [409, 400]
    assert status(server, "red", "home/branch", {"turn": 1}) == 403
    archive = server.ask("umpire", "/api/export?format=archive")[1]
    made = json.loads(server.ask("umpire", "/api/home/branch", {"turn": 1})[1])
    server.seats["umpire"] = made
    assert server.get("umpire")["turn"] == 1 and status(server, "red", "view") in (401, 503)
    assert status(server, "umpire", "home/import", archive) == 403
    game = json.loads(server.ask("owner", "/api/home/import", archive)[1])["id"]
    for path in ("replay", "export", "map"):
        assert [status(server, seat, f"home/games/{game}/{path}") for seat in ("umpire", "owner")] == [403, 200]
    assert len(server.get("owner", f"/api/home/games/{game}/export")["turns"]) == 2


def test_with_no_umpire_the_table_learns_no_secret_until_every_side_agrees(tmp_path):
    with served("the-narrows", tmp_path) as server:
        before = [server.ask("table", f"/api/{path}") for path in ("replay", "replay/access", "export?seat=table")]
        server.do("red", type="lay-mine", x_mm=20, y_mm=20)
        assert [
            server.ask("table", f"/api/{path}") for path in ("replay", "replay/access", "export?seat=table")
        ] == before
        assert {code for code, _ in before} == {200} and status(server, "table", "replay/access", {"open": True}) == 403
        assert status(server, "blue", "replay/access", {"open": True}) == 200
        for path, body in (
            ("export", None),
            ("export?seat=red", None),
            ("picture-of/red", None),
            ("branch", {"turn": 1}),
        ):
            assert status(server, "table", path, body) == 403, path
        assert status(server, "blue", "replay") == 403
        assert status(server, "red", "replay/access", {"open": True}) == 200
        assert all("red-mine" in json.dumps(server.get(seat, "/api/replay")) for seat in ("table", "blue"))
        server.do("blue", type="lay-mine", x_mm=30, y_mm=20)
        made = json.loads(server.ask("table", "/api/branch", {"turn": 1})[1])["id"]
        branch = json.dumps(api.open_game(home_path() / "games" / made).record())
        for text in (branch, readable("archive", server.ask("table", "/api/export?format=archive")[1])):
            assert "red-mine" in text and "blue-mine" not in text
