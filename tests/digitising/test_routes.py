import io
import json

import pytest
from PIL import Image

from companion.store.home import home_path
from tests.digitising.past_game import NAMES, photograph
from tests.machine.home_server import HomeServer
from tests.served import wait_for

ALBUM = "/api/home/digitise/ligny-1"


@pytest.fixture
def server():
    with HomeServer() as server:
        assert server.ask("owner", "/api/home/digitise", {"name": "Ligny"})[0] == 200
        yield server


def post(server, step, body=b""):
    status, answer = server.ask("owner", f"{ALBUM}/{step}", body)
    assert status == 200, answer
    return json.loads(answer)


def worked(server, step):
    post(server, step)
    return wait_for(lambda: not (album := server.get("owner", ALBUM))["job"]["running"] and album)


def test_only_the_owner_may_see_an_album_and_nobody_its_originals(server):
    server.play("tutorial")
    assert [server.ask(seat, ALBUM)[0] for seat in (None, "red", "umpire", "owner")] == [401, 403, 403, 200]
    for file in ("originals/a.jpg", "read/album.json", "read/..%2Falbum.json"):
        assert server.ask("owner", f"{ALBUM}/{file}")[0] == 404


def test_an_upload_outlasts_a_power_cut_and_a_played_game_outlasts_a_correction(server, tmp_path_factory):
    scan, photos = photograph(tmp_path_factory.getbasetemp())
    photo = (photos / NAMES[0]).read_bytes()
    send = f"files?name=a.jpg&size={len(photo)}"
    post(server, send, photo[:5000])
    server.cut_the_power()
    server.start()
    assert post(server, send, photo[:100]) == {"have": 5000}
    assert post(server, f"{send}&at=5000", photo[5000:]) == {"have": len(photo)}
    post(server, f"files?name=map.png&role=map&size={scan.stat().st_size}", scan.read_bytes())
    [picture] = worked(server, "read")["pictures"]
    assert (home_path() / "games" / "ligny-1" / "digitising" / picture["file"]).read_bytes() == photo

    assert post(server, "save") == {"id": "ligny-1"}
    assert server.ask("owner", f"{ALBUM}/discard", b"")[0] == 409
    server.resume("ligny-1")
    server.do("umpire", type="advance")
    correction = {"picture": picture["id"], "piece": "red-squadron", "at": [0.5, 0.5]}
    post(server, "edits", {"edits": [{"edit": "correct", "correction": correction}]})
    assert post(server, "save") == {"id": "ligny-2"}
    assert (server.get("umpire")["phase"], server.get("umpire")["units"]) == ("movement", [])
    server.resume("ligny-2")
    assert [one["piece"] for one in server.get("umpire")["units"]] == ["red-squadron"]


def test_marked_corners_crop_the_map_even_of_a_photo_with_no_print(server):
    photo = Image.new("RGB", (900, 600), "black")
    photo.paste("wheat", (180, 150, 720, 450))
    photo.save(file := io.BytesIO(), "PNG")
    post(server, f"files?name=a.png&size={file.tell()}", file.getvalue())
    album = worked(server, "read")
    assert "mark its corners" in album["job"]["problem"]
    outline = {"picture": album["pictures"][0]["id"], "corners": [[0.2, 0.25], [0.8, 0.25], [0.8, 0.75], [0.2, 0.75]]}
    post(server, "edits", {"edits": [{"edit": "describe", "outline": outline}]})
    [picture] = worked(server, "read")["pictures"]
    published = Image.open(io.BytesIO(server.ask("owner", f"{ALBUM}/{picture['straightened']}")[1])).convert("L")
    assert published.width / published.height == pytest.approx(1.8, abs=0.02)
    assert published.reduce(20).getextrema()[0] > 150
    post(server, "discard")
    assert not [*(home_path() / "games").iterdir()]


def test_a_bad_request_changes_nothing(server):
    before = server.get("owner", ALBUM)
    for step, body, status in [
        ("edits", {"edits": [{"edit": "describe", "width_mm": -1}]}, 400),
        ("edits", {"edits": [{"edit": "describe", "name": "Kept?"}, {"edit": "move", "picture": "0", "to": 1}]}, 409),
        ("kit", {"name": "../prussian"}, 409),
        ("log", b"\x00\x01", 400),
        ("files?name=map.jpg&role=map&size=3", b"abc", 400),
        ("save", b"", 409),
    ]:
        assert server.ask("owner", f"{ALBUM}/{step}", body)[0] == status, step
    assert server.get("owner", ALBUM) == before
