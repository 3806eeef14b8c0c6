"""An open game's routes for devices and boards, with simulated devices on real ports."""

from contextlib import ExitStack, closing

import pytest

from companion import api
from companion.cli.wiring import wiring_from
from companion.devices import listing
from companion.devices.listing import Found
from companion.files.devices import devices_path, read_devices
from companion.host.wired import approvals
from companion.host.wired.wiring import Wiring
from companion.server.open_game import open_game
from companion.sim.pegboard import SimulatedPegboard
from companion.sim.wire import PtyWire
from companion.store.folder import GameFolder
from tests.devices.plugged import usb_port
from tests.devices.waiting import until
from tests.scenario_files import SCENARIO, write_scenario
from tests.served import wait_for


class Game:
    def __init__(self, folder, stack):
        self._folder, self._stack = GameFolder(folder), stack.enter_context(ExitStack())

    def open(self, wiring=None):
        self._stack.close()
        wiring = wiring or wiring_from(None, None, None, None)
        self._open = self._stack.enter_context(open_game(self._folder, wiring, "http://table.test"))
        return self

    def ask(self, path, body=None, seat="umpire"):
        headers = {"Authorization": f"Bearer {self._open.gate.tokens[seat]}"}
        method = "GET" if body is None else "POST"
        return self._open.app.test_client().open(f"/api/{path}", method=method, json=body, headers=headers)

    def shown(self, key):
        return self.ask("view").json[key]

    def choose(self, use, at=0):
        return self.ask("devices", {"id": self.ask("devices").json[at]["id"], "use": use})

    def connected(self):
        return [one["kind"] for one in self.shown("devices") if one["connected"]]


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def plugged(monkeypatch):
    ports, cameras = [], []
    monkeypatch.setattr(listing, "comports", lambda: map(usb_port, ports))
    monkeypatch.setattr(approvals, "list_cameras", cameras.copy)
    devices_path().parent.mkdir()
    return {"ports": ports, "cameras": cameras}


@pytest.fixture
def board(stack, plugged):
    board = stack.enter_context(closing(SimulatedPegboard()))
    board.start()
    plugged["ports"].append(board.port)
    return board


@pytest.fixture
def game(tmp_path, stack, board):
    api.new_game(write_scenario(tmp_path, f'start = "07:31"\n{SCENARIO}'), tmp_path / "game")
    return Game(tmp_path / "game", stack)


def test_a_port_is_opened_once_approved_and_again_in_the_next_game_until_it_is_forgotten(game, board, plugged, stack):
    stranger = stack.enter_context(closing(PtyWire()))
    plugged["ports"].append(stranger.port)
    at = sorted(plugged["ports"]).index(board.port)
    assert [one["use"] for one in game.open().ask("devices").json] == [None, None]
    assert game.shown("devices") == []
    assert game.choose("serial", at).status_code == 200
    wait_for(lambda: game.connected() == ["pegboard"])
    wait_for(game.open().connected)
    assert game.choose(None, at).status_code == 200
    assert (game.shown("devices"), read_devices(devices_path()).ports) == ([], ())
    assert stranger.read(0) == b""


def test_a_request_can_choose_only_what_is_listed_and_only_for_its_own_use(game, board, plugged):
    (offer,) = game.open().ask("devices").json
    assert game.ask("devices", {"id": board.port, "use": "serial"}).status_code == 409
    assert game.ask("devices", {"id": offer["id"], "use": "serial", "source": board.port}).status_code == 400
    assert game.choose("camera").status_code == 409
    plugged["ports"].clear()
    assert game.ask("devices", {"id": offer["id"], "use": "serial"}).status_code == 409
    assert not devices_path().exists()


def test_an_unplugged_port_can_be_forgotten(game, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "DEV", tmp_path)
    devices_path().write_text(f'ports = ["{tmp_path / "ttyGONE"}"]')
    assert game.open().ask("devices").json[1]["uses"] == []
    assert (game.choose(None, 1).status_code, game.shown("devices")) == (200, [])


def test_a_camera_changes_its_job_without_a_restart_or_troubling_a_port(game, board, plugged, tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "DEV", tmp_path)
    (tmp_path / "webcam").mkdir()
    plugged["cameras"].append(Found(str(tmp_path / "webcam"), "Webcam"))
    game.open(wiring_from(None, [board.port], None, None))
    wait_for(game.connected)
    for use, kinds in (("camera", ["camera"]), ("dice-camera", ["dice"]), (None, [])):
        assert game.choose(use, 1).status_code == 200
        assert "pegboard" in game.connected()
        wait_for(lambda kinds=kinds: game.connected() == [*kinds, "pegboard"])


def test_what_the_page_could_not_approve_again_it_cannot_forget(game, board, tmp_path):
    devices_path().write_text('[[camera]]\nsource = "photos"')
    offers = game.open(wiring_from(None, [board.port], None, None)).ask("devices").json
    assert [one["fixed"] for one in offers] == ["named on the command line", "named in devices.toml"]
    assert [game.choose(None, at).status_code for at in (0, 1)] == [409, 409]


def test_a_streams_password_is_neither_listed_nor_hashed(plugged):
    def listed(password):
        devices_path().write_text(f'[[camera]]\nsource = "rtsp://me:{password}@camera.test/map"')
        return [(one.id, one.title) for one in approvals.offers(wiring_from(None, None, None, None))]

    assert listed("hunter2") == listed("swordfish") != []


def test_the_demos_wiring_has_nothing_of_the_home_folder(game, board):
    devices_path().write_text(f'ports = ["{board.port}"]')
    assert (game.open(Wiring()).ask("devices").json, game.shown("devices")) == ([], [])


@pytest.mark.parametrize(
    ("spoilt", "words"),
    [
        (b"ports = [", "not valid TOML"),
        (bytes(200), "devices.toml"),
        (b"[pins]\nbuzzer = 99", "GPIO number"),
        (b'[[camera]]\nsource = "frames"\nlens = "lost"', "no lens profile"),
    ],
    ids=["cut short", "zeroed by a power cut", "no such pin", "no such lens"],
)
def test_a_spoilt_file_is_told_of_and_stops_nothing(game, capsys, spoilt, words):
    devices_path().write_bytes(spoilt)
    wiring = wiring_from(None, None, None, None)
    assert words in capsys.readouterr().err
    assert words in game.open(wiring).shown("devices")[0]["problem"]


@pytest.mark.parametrize(
    ("path", "body"),
    [("devices", None), ("devices", {"id": "x", "use": None}), ("boards", None), ("boards", {"pin": 1})],
)
def test_a_player_has_none_of_these_routes(game, path, body):
    assert game.open().ask(path, body, "red").status_code == 403


def test_the_boards_work_with_no_hardware_and_no_player_sees_them(game):
    red = game.open().ask("view", seat="red").data
    game.ask("boards", {"pegs": [[4, 7], [6, 10], [1, 11], [1, 13]]})
    game.ask("boards", {"pin": 41})
    board = game.shown("firing_board")
    assert (board["value"], board["time"], board["lights"], game.shown("sounding_board")["value"]) == (
        2.2,
        "7:31",
        [],
        112,
    )
    assert game.ask("view", seat="red").data == red


@pytest.mark.parametrize(
    "body",
    [
        {"pegs": [[24, 0]]},
        {"pegs": None},
        {"pin": 101},
        {"pin": 1.5},
        {"lights": [{"hole": [0, n]} for n in range(9)]},
        [],
    ],
)
def test_a_change_that_no_board_could_show_is_refused(game, body):
    assert game.open().ask("boards", body).status_code == 400


def test_a_real_board_is_mirrored_with_its_doubts_until_it_is_lost(game, board):
    game.open(Wiring(ports=[board.port]))
    board.peg([(4, 7), (4, 8), (6, 10)])
    mirror = wait_for(lambda: (shown := game.shown("firing_board"))["pegs"] and shown)
    assert (mirror["real"], mirror["value"], mirror["doubtful"]) == (True, None, ["table"])
    assert game.ask("boards", {"pegs": []}).status_code == 409
    board.close()
    assert wait_for(lambda: not (shown := game.shown("firing_board"))["real"] and shown)["pegs"] == []


def test_the_board_lights_what_is_asked_for_and_the_time_that_has_been_released(game, board):
    game.open(Wiring(ports=[board.port]))
    board.peg([(6, 10)])
    game.ask("boards", {"lights": [{"hole": [11, 9], "colour": "red"}]})
    until(lambda: board.lit == {(11, 9): "red", (1, 11): "green", (1, 13): "green"})
    for command in ({"type": "hold"}, {"type": "advance", "time": "07:45"}):
        game.ask("commands", command)
    until(lambda: board.lit == {(11, 9): "red"})
    game.ask("commands", {"type": "release"})
    until(lambda: board.lit == {(11, 9): "red", (2, 11): "green", (5, 12): "green"})
