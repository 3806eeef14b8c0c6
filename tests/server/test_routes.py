import json

import pytest

from companion import api
from companion.server.access.limits import MOST_COMMAND_BYTES, MOST_PICTURE_BYTES, MOST_STREAMS
from tests.scenario_files import SCENARIO, write_scenario
from tests.served import Served, wait_for

BRIEFINGS = '[[seat]]\nname = "blue"\ntitle = "Chief of the Guard Corps"\nbriefing = "Ambush them at the ford."\n'
FOR_ALL = ["/api/view", "/api/setup", "/api/map", "/api/status"]
FOR_THE_UMPIRE = [
    ("/api/seats", None),
    ("/api/seats/blue/view", None),
    ("/api/seats/blue/setup", None),
    ("/api/pictures/overlay", None),
    ("/api/pictures/straightened", None),
    ("/api/frames", b"x"),
    ("/api/camera/read", b""),
    ("/api/preview", {"type": "rule", "procedure": "fire"}),
]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    api.new_game(write_scenario(folder, SCENARIO + BRIEFINGS), folder / "game")
    with Served(folder / "game") as served:
        yield served


def refusal(answer):
    status, body = answer
    assert list(json.loads(body)) == ["error"]
    return status


def connected(served, seat):
    return next(one["connected"] for one in served.get("umpire", "/api/status")["seats"] if one["seat"] == seat)


def next_event(stream):
    return next(line for line in stream if line.strip())


def test_the_page_needs_no_token_and_has_a_content_security_policy(served):
    with served.open(None, "/") as reply:
        assert (reply.status, reply.headers.get_content_type()) == (200, "text/html")
        assert reply.headers["Content-Security-Policy"].startswith("default-src 'self';")


@pytest.mark.parametrize(
    ("path", "body"), [*((path, None) for path in [*FOR_ALL, "/api/stream", "/api/x"]), *FOR_THE_UMPIRE]
)
def test_every_route_needs_a_token(served, path, body):
    assert refusal(served.ask(None, path, body)) == 401


@pytest.mark.parametrize(("path", "body"), FOR_THE_UMPIRE)
def test_a_player_may_not_use_the_umpires_routes(served, path, body):
    assert refusal(served.ask("red", path, body)) == 403


def test_nothing_that_a_player_can_fetch_changes_with_a_secret_or_holds_one(served):
    before = [served.ask("red", path) for path in FOR_ALL]
    served.do("umpire", type="place", unit="b1", x_mm=520, y_mm=100, facing_deg=0)
    served.do("blue", type="note", text="We wait.", to=["umpire"])
    assert [served.ask("red", path) for path in FOR_ALL] == before
    assert {status for status, _ in before} == {200}
    for secret in (b"Ambush", b"Guard Corps", b"Hidden reserve", served.seats["blue"]["token"].encode()):
        assert not any(secret in body for _, body in before)
    assert served.get("blue", "/api/setup")["briefing"]["special"] == "Ambush them at the ford."


def test_the_umpires_look_at_a_seat_is_the_very_view_that_it_gets(served):
    assert served.ask("umpire", "/api/seats/red/view") == served.ask("red", "/api/view")
    assert served.ask("umpire", "/api/seats/red/setup") == served.ask("red", "/api/setup")


def test_a_stream_gives_the_view_then_heartbeats_and_each_change_of_its_own(served):
    with served.open("red", "/api/stream") as stream:
        assert json.loads(next_event(stream).removeprefix(b"data:")) == served.get("red")
        served.do("blue", type="note", text="Unheard.")
        assert next_event(stream).startswith(b":")
        assert connected(served, "red")
        served.do("red", type="note", text="Two\nlines")
        changed = next(line for line in stream if line.startswith(b"data:"))
        assert json.loads(changed.removeprefix(b"data:"))["reports"][-1]["text"] == "Two\nlines"


def test_a_seat_holds_25_streams_and_gets_them_back_when_they_close(served):
    streams = [served.open("blue", "/api/stream") for _ in range(MOST_STREAMS)]
    assert {stream.status for stream in streams} == {200}
    assert refusal(served.ask("blue", "/api/stream")) == 429
    assert served.get("umpire")
    for stream in streams:
        stream.close()
    wait_for(lambda: not connected(served, "blue"))


def test_seats_have_links_and_qr_codes(served):
    for seat in served.get("umpire", "/api/seats"):
        assert seat["url"] == served.seats[seat["seat"]]["url"]
        assert seat["url"].startswith(f"http://127.0.0.1:{served.port}/#")
        assert seat["qr"].startswith("data:image/svg+xml")


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"", 400),
        (b"\xff\xfe", 400),
        (b'{"type": "note", "text": "\\ud800"}', 400),
        (b'{"type": "place", "unit": "r1", "x_mm": 1e999, "y_mm": 1}', 400),
        (b'{"type": "rule", "procedure": "fire", "args": {"range": 1e999}}', 400),
        (b"[" * 1000 + b"]" * 1000, 400),
        ({"type": ["note"]}, 400),
        ({"type": "note", "text": "x" * 4001}, 400),
        ({"type": "note", "text": "x", "id": {}}, 400),
        ({"type": "place", "unit": "r1", "x_mm": True, "y_mm": 1}, 400),
        ({"type": "place", "unit": "r1", "x_mm": "9", "y_mm": 1}, 400),
        ({"type": "tray-roll", "device": "x", "number": 1, "values": [6], "asked": True}, 400),
        ({"type": "rule", "procedure": "fire", "unit": "r1", "target": "b1", "args": {"rnage": 1}}, 400),
        ({"type": "rule", "procedure": "fire", "unit": "r1", "target": "r1"}, 409),
        ({"type": "roll", "values": [3]}, 409),
        ({"type": "timer", "running": True}, 409),
        (b" " * (MOST_COMMAND_BYTES + 1), 413),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_command_gets_a_plain_error_and_changes_nothing(served, body, status):
    before = served.get("umpire")
    assert refusal(served.ask("umpire", "/api/commands", body)) == status
    assert served.get("umpire") == before


def test_a_huge_body_is_refused_unread_in_the_same_form(served):
    with served.open("umpire", "/api/frames", b"", {"Content-Length": str(10 * MOST_PICTURE_BYTES)}) as reply:
        assert refusal((reply.status, reply.read())) == 413


def test_reading_the_cameras_when_there_is_none_says_so(served):
    assert refusal(served.ask("umpire", "/api/camera/read", b"")) == 409


@pytest.mark.parametrize("path", ["/static/../pyproject.toml", "/static/%2e%2e/pyproject.toml", "/nowhere"])
def test_only_the_pages_files_are_served(served, path):
    assert refusal(served.ask(None, path)) == 404
