"""No name in an upload, an archive or a backup reads or writes outside its game."""

import io
import json
import re
import stat
from contextlib import closing, suppress
from urllib.parse import quote
from zipfile import ZipFile, ZipInfo

import pytest
from hypothesis import given
from PIL import Image
from werkzeug.test import Client

from companion.errors import BadInput, Unavailable
from companion.game.truth.events import AttributesSet
from companion.game.truth.sources import PICTURES
from companion.history.exports import FORMATS
from companion.history.importing import import_archive
from companion.history.past import Past, opened
from companion.host.wired.wiring import Wiring
from companion.server.serving import serving
from companion.store import unzip
from companion.store.folder import GameFolder
from companion.store.home import home_path
from companion.store.restore import restore
from tests.access import bombs
from tests.access.mangling import examples, mangled, only_plain_errors
from tests.history.played import exported, readable, stored
from tests.tabletop import Tabletop, square, unit

WAYS_OUT = ["../" * n + "private.jpg" for n in (3, 4, 5, 6)] + [
    *("..\\..\\..\\..\\private.jpg", "{outside}/private.jpg", "a/../../../../../private.jpg"),
    *("C:\\private.jpg", "C:private.jpg", "\\\\?\\C:\\private.jpg"),
]


@pytest.fixture(scope="module")
def table():
    table = Tabletop([unit("r1", "red", 100, 300), unit("b1", "blue", 700, 300)], [square(300, 50, 20)])
    table.do("red", type="note", text="Forward.", to=["umpire"])
    table.do("umpire", type="advance", turns=1)
    return table


@pytest.fixture(scope="module")
def entries(table, tmp_path_factory):
    archive = ZipFile(io.BytesIO(exported(stored(table, tmp_path_factory.mktemp("old") / "game"), "archive")))
    return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def ways_out(tmp_path):
    Image.new("RGB", (9, 9)).save(tmp_path / "private.jpg", comment="PRIVATE")
    before = (tmp_path / "private.jpg").read_bytes()
    yield [name.format(outside=tmp_path) for name in WAYS_OUT]
    assert (tmp_path / "private.jpg").read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} <= {"private.jpg", "home"}


def zipped(entries):
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return file


def test_an_entrys_name_leads_nowhere_else_and_no_link_is_made(entries, ways_out, tmp_path):
    for top, read in [("notes/", import_archive), ("maps/", restore)]:
        link = ZipInfo(f"{top}link")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        for more in [
            *({prefix + name: "x"} for name in ways_out for prefix in ("", top)),
            *(
                {link: str(tmp_path)},
                {link: str(tmp_path), f"{top}link/private.jpg": "x"},
                {top + "a/" * 2000 + "b": ""},
            ),
        ]:
            with suppress(BadInput):
                read(zipped(entries | more))
    assert list(home_path().rglob("link")) and not any(path.is_symlink() for path in home_path().rglob("*"))


@pytest.mark.parametrize("name", ["CON", "nul.jpg", "Com1 .txt", "aux/a.jpg", "C:/a.jpg", "a.jpg:hidden", "CONOUT$"])
def test_on_windows_no_entry_names_a_device_a_drive_or_a_stream(name, monkeypatch):
    monkeypatch.setattr(unzip, "_UNSAFE", re.compile(unzip.UNSAFE_ON_WINDOWS))
    assert restore(zipped({"maps/convoy.jpg": "x", "games/con-1/a": "x"})).added
    with pytest.raises(BadInput, match="unsafe name"):
        restore(zipped({f"maps/{name}": "x"}))


def test_no_kit_in_a_zip_names_a_picture_outside_it(entries, ways_out):
    album = {"digitising/album.json": '{"kit": "a/b.jpg"}'}
    for name in ways_out:
        kit = entries["game-kit/kit.toml"].replace(b'"face-1.png"', f"'{name}'".encode())
        for game in ({"game-kit/kit.toml": kit}, album | {"digitising/a/b.jpg": kit}):
            with pytest.raises(BadInput, match="outside"):
                import_archive(zipped(entries | game))
            with pytest.raises(BadInput, match="outside"):
                restore(zipped({f"games/a/{path}": data for path, data in game.items()}))
        with pytest.raises(BadInput, match="outside"):
            restore(zipped({"kits/tin/kit.toml": kit}))


def test_a_backup_cannot_send_the_players_to_another_server():
    restore(zipped({"games/a/server.address": "http://elsewhere.example", "games/a/map.original": "x"}))
    assert [path.name for path in (home_path() / "games" / "a").iterdir()] == ["map.original"]


def test_an_imported_log_publishes_no_picture_from_outside(table, entries, ways_out):
    *records, last = table.log.records()
    pictures = [{"name": "a", "sha256": "0", "taken": None, "file": name} for name in ways_out]
    event = AttributesSet(unit=None, attrs={PICTURES: {"turn": 2, "pictures": pictures}})
    log = "".join(
        f"{one.model_dump_json(by_alias=True)}\n" for one in (*records, last.but(events=(*last.events, event)))
    )
    made = import_archive(zipped(entries | {"log.jsonl": log}))
    past = Past.of(made)
    assert len(past.record["turns"][-1]["pictures"]) == len(ways_out) and past.pictures() == {}
    assert not any("PRIVATE" in readable(name, exported(made, name)) for name in FORMATS)


def test_an_imported_picture_of_too_many_pixels_is_never_decoded(entries):
    with pytest.raises(BadInput, match="too large"):
        import_archive(zipped(entries | {"map.page.jpg": bombs.jpeg(15_000)}))
    with pytest.raises(Unavailable, match="damaged"):
        opened(bombs.jpeg(7000))


def test_a_spoilt_log_or_set_up_is_refused_or_makes_a_game_that_can_be_read(entries, tmp_path_factory):
    setup, log = json.loads(entries["setup.json"]), [json.loads(line) for line in entries["log.jsonl"].splitlines()]
    small = {name: data for name, data in entries.items() if not name.startswith("game-kit/")}
    small |= {"game-kit/kit.toml": entries["game-kit/kit.toml"].split(b"\n\n")[1]}
    small |= {"game-kit/face-1.png": entries["game-kit/face-1.png"]}
    assert import_archive(zipped(small))

    @examples(60)
    @given(mangled([setup | {"pieces": setup["pieces"][:1]}, *log]))
    def check(lines):
        spoilt = {"setup.json": json.dumps(lines[0]), "log.jsonl": "\n".join(map(json.dumps, lines[1:]))}
        with only_plain_errors:
            made = import_archive(zipped(small | spoilt), GameFolder(tmp_path_factory.mktemp("made")))
            assert exported(made, "json") and exported(made, "csv")

    check()


def test_a_name_in_a_request_leads_nowhere_else(ways_out):
    with serving("127.0.0.1", 0, Wiring()) as server:

        def ask(path, **body):
            headers = {"Authorization": f"Bearer {server.owner_token}"}
            with closing(Client(server).open(path, method="POST" if body else "GET", headers=headers, **body)) as reply:
                assert b"PRIVATE" not in reply.data
                return reply.status_code, reply.get_json(silent=True)

        for name in ways_out:
            album, named = ask("/api/home/digitise", json={"name": name[-200:]})[1]["id"], quote(name, safe="")
            assert ask(f"/api/home/digitise/{album}/files?name={named}&size=1", data=b"x")[0] == 200
            for path, body in [
                *((f"{top}/{named}", {}) for top in ("/static", "/api/home/start/files")),
                (f"/api/home/digitise/{album}/previews/{named}", {}),
                (f"/api/home/games/{named}/map", {}),
                (f"/api/home/digitise/{album}/kit", {"json": {"name": name}}),
                ("/api/home/games", {"json": {"scenario": name}}),
                ("/api/home/start/corners", {"json": {"photo": name}}),
            ]:
                assert ask(path, **body)[0] in (308, 400, 404, 409), path
