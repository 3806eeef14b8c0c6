"""Every route that the demo's server has, which is every route that there is, asked by everybody."""

import re
from contextlib import closing, contextmanager

import pytest
from flask import Flask
from werkzeug.test import Client

from companion import api
from companion.history.exports import FORMATS
from companion.host.wired.wiring import Wiring
from companion.server.access import limits
from companion.server.routes import machine as machine_routes
from companion.server.routes import teach as teach_routes
from companion.server.serving import serving
from companion.sim.demo import demo
from companion.store.folder import GameFolder
from tests.access import who_may
from tests.history.played import readable

FOREIGN = [
    {"Origin": "https://elsewhere.example"},
    {"Origin": "http://localhost:8080"},
    {"Origin": "http://localhost.elsewhere.example"},
    {"Sec-Fetch-Site": "cross-site"},
]


class Room:
    def __init__(self, server, game):
        self.server, self.game, self._client = server, game, Client(server)
        self.tokens = {"no token": None, "wrong token": "x" * len(game.keepers_token), "owner": server.owner_token}
        self.umpired = "umpire" in game.gate.tokens
        if self.umpired:
            for name, role in [("deputy", "umpire"), ("spectator", "spectator"), ("revoked", "umpire")]:
                self.do("umpire", type="add-seat", name=name, role=role)
            self.tokens |= {"revoked": game.gate.tokens["revoked"], "handed over": game.gate.tokens["deputy"]}
            self.do("umpire", type="revoke-seat", seat="revoked")
            self.do("umpire", type="hand-over-seat", seat="deputy")
        self.tokens |= {name: token for name, token in game.gate.tokens.items() if name in who_may.SEATS}

    def do(self, seat, /, **command):
        self.game.host.submit(self.game.host.session.game.seats[seat], command)

    def routes(self):
        """A URL for each method and path."""
        apps = [self.game.app, *(one for one in vars(self.server).values() if isinstance(one, Flask))]
        return {
            (method, re.sub(r"<[^>]*:", "<", rule.rule)): re.sub(r"<([^>]*)>", _sample, rule.rule)
            for app in apps
            for rule in app.url_map.iter_rules()
            for method in rule.methods - {"HEAD", "OPTIONS"}
        }

    def ask(self, who, method, url, headers=None, body=b"{}"):
        """The status, the headers and the body; of a stream, its first event."""
        signed = {"Authorization": f"Bearer {self.tokens[who]}"} if self.tokens[who] else {}
        data = body if method == "POST" else None
        with closing(self._client.open(url, method=method, headers=signed | (headers or {}), data=data)) as reply:
            is_stream = reply.mimetype == "text/event-stream"
            return reply.status_code, dict(reply.headers), next(reply.iter_encoded()) if is_stream else reply.data


def _sample(variable):
    choice = re.match(r"any\((\w+)", variable[1])
    return choice[1] if choice else "0" if variable[1].startswith("int:") else "red"


@contextmanager
def opened(rules, home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COMPANION_HOME", str(home))
        patch.setattr(limits, "BURST", 10**6)
        patch.setattr(machine_routes, "shut_down", lambda: None)
        patch.setattr(teach_routes, "apart", lambda *_: {})
        with demo(rules, None, "127.0.0.1", 0) as (server, game):
            server.hall.wiring = Wiring()  # Or the quick start would close the game, to have its camera.
            patch.setattr(game.apparatus.eye, "read_cameras", lambda: None)
            room = Room(server, game)
            paused = room.ask(game.host.session.game.keeper.name, "POST", "/api/demo", body=_PAUSE)
            assert paused[0] == 200
            yield room


_PAUSE = b'{"type": "play", "playing": false}'


@pytest.fixture(scope="module", params=["reisswitz", "hellwig"])
def room(request, tmp_path_factory):
    with opened(request.param, tmp_path_factory.mktemp("home")) as room:
        yield room


def test_every_route_is_listed(room):
    assert room.routes().keys() == who_may.routes().keys()


def test_each_route_lets_in_those_listed_and_gives_no_token_away(room):
    wrong = []
    for (method, path), url in room.routes().items():
        may = (who_may.routes() | ({} if room.umpired else who_may.WITH_NO_UMPIRE))[method, path]
        for who in room.tokens:
            status, headers, body = room.ask(who, method, url)
            is_unknown = who in who_may.STRANGERS or (who == "owner" and not path.startswith("/api/home/"))
            if status not in ((200, 400, 404, 409) if who in may else (401,) if is_unknown else (403,)):
                wrong.append((who, method, path, status, body[:100]))
            told = {name for name, token in room.tokens.items() if token and token.encode() in body + b"%a" % headers}
            if told and not (path in who_may.GIVE_TOKENS and who in may and not told & {"owner", *who_may.STRANGERS}):
                wrong.append((who, method, path, told))
            assert headers["Referrer-Policy"] == "no-referrer" and "Set-Cookie" not in headers
    assert not wrong


def test_the_table_is_given_no_players_link_outside_the_demo(room):
    body = room.ask(room.game.host.session.game.keeper.name, "GET", "/api/seats")[2]
    assert (room.tokens["red"].encode() in body) == room.umpired


def test_no_route_serves_another_site_even_with_a_good_token(room):
    for (method, path), url in room.routes().items():
        if not path.startswith("/api/"):
            continue
        who = min(who_may.routes()[method, path] & room.tokens.keys(), default="red")
        for headers in FOREIGN:
            assert room.ask(who, method, url, headers)[0] == 403, (path, headers)
        preflight = FOREIGN[0] | {"Access-Control-Request-Method": method}
        for headers in (preflight, preflight | {"Origin": "null"}):
            assert "Access-Control" not in str(room.ask("no token", "OPTIONS", url, headers)[1])
        token = room.tokens[who]
        form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": "null", "Cookie": f"token={token}"}
        assert room.ask("no token", method, f"{url}?token={token}", form, f"token={token}")[0] == 401, path


def test_no_export_holds_a_token(room):
    asks = [("red", "red"), *([("umpire", "umpire")] if room.umpired else [("table", "table")])]
    for name in FORMATS:
        for who, seat in asks:
            status, _, body = room.ask(who, "GET", f"/api/export?format={name}&seat={seat}")
            assert status == 200
            text = readable(name, body)
            assert not any(token in text for token in room.tokens.values() if token)


def test_a_secret_act_changes_no_byte_that_the_enemy_or_a_spectator_can_fetch(room):
    urls = [url for (method, path), url in room.routes().items() if method == "GET" and path.startswith("/api/")]
    urls += [f"/api/export?format={name}&seat=red" for name in FORMATS]
    urls += ["/api/export?seat=blue", "/api/export?seat=spectator", "/api/picture-of/spectator"]

    def fetched():
        return {
            (who, url): room.ask(who, "GET", url)[::2] for who in {"red", "spectator"} & {*room.tokens} for url in urls
        }

    before = fetched()
    room.do("blue", type="note", text="By the north road.", to=["umpire"] if room.umpired else None)
    if room.umpired:
        room.do("blue", type="mark", x_mm=10, y_mm=10, text="Ambush")
        room.do("umpire", type="add-seat", name="reserve", side="blue")
        room.do("umpire", type="add", units=[{"name": "Hidden", "side": "blue", "kind": "infantry"}])
        room.do("umpire", type="brief", seat="blue", text="Hold the ford.")
        room.do("umpire", type="throw")
    else:
        room.do("blue", type="plan", text="By the left.")
    after = fetched()
    assert [key for key in before if before[key] != after[key]] == []
    assert max(status for status, _ in after.values()) < 500


def test_the_table_gets_no_picture_of_armies_behind_a_screen(tmp_path):
    api.new_game("border-fort", tmp_path / "game")
    with serving("127.0.0.1", 0, Wiring()) as server:
        room = Room(server, server.hall.open(GameFolder(tmp_path / "game")))

        def statuses():
            paths = "pictures/straightened", "pictures/overlay", "camera/picture?id=0"
            return {room.ask("table", "GET", f"/api/{path}")[0] for path in paths}

        assert statuses() == {409}
        room.do("red", type="deployed")
        room.do("blue", type="deployed")
        assert statuses() == {404}
