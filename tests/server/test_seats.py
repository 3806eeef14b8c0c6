"""Tokens that change in mid-game, and photos of paper notes."""

import io
import json

import pytest
from PIL import Image

from tests.served import Served, companion


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seats") / "game"
    assert companion("new", "the-convoy", "--data", folder).returncode == 0
    with Served(folder) as server:
        server.folder = folder
        yield server


def listed(served):
    return {one["seat"]: one for one in json.loads(companion("seats", "--data", served.folder, "--json").stdout)}


def test_a_seat_that_is_handed_over_loses_its_old_link_and_its_stream(served):
    before = served.get("blue-escort")
    with served.open("blue-escort", "/api/stream") as stream:
        assert stream.readline().startswith(b"data: ")
        served.do("umpire", type="hand-over-seat", seat="blue-escort")
        served.do("umpire", type="note", to=["blue-escort"], text="For the new holder")
        assert b"new holder" not in stream.read()
    assert served.ask("blue-escort", "/api/view")[0] == 401
    served.seats = listed(served)
    assert served.get("blue-escort")["units"] == before["units"]


def test_a_spectator_only_looks_and_a_revoked_one_not_even_that(served):
    served.do("umpire", type="add-seat", name="wall", role="spectator")
    served.seats |= listed(served)
    assert served.get("wall")["units"] == []
    assert [one["seat"] for one in served.get("wall", "/api/setup")["seats"]] == ["umpire", "wall"]
    assert "wall" not in json.dumps(served.get("red", "/api/setup")["seats"])
    for path, body in [
        ("seats", None),
        ("seats/red/view", None),
        ("drafts", {"seat": "red"}),
        ("commands", {"type": "ready"}),
    ]:
        assert served.ask("wall", f"/api/{path}", body)[0] == 403
    served.do("umpire", type="revoke-seat", seat="wall")
    assert served.ask("wall", "/api/view")[0] == 401 and "wall" not in listed(served)


def test_a_photo_of_a_note_is_its_readers_only_once_it_has_come(served):
    picture, exif = io.BytesIO(), Image.Exif()
    exif[0x010E] = "Taken in the umpire's kitchen"
    Image.new("RGB", (3000, 2000), "ivory").save(picture, "JPEG", exif=exif)
    assert served.ask("red", "/api/notes", picture.getvalue())[0] == 403
    assert served.ask("umpire", "/api/notes", b"not a picture")[0] == 400
    photo = json.loads(served.ask("umpire", "/api/notes", picture.getvalue())[1])["photo"]
    served.do("umpire", type="post", to="red-vanguard", paper=True, photo=photo, **{"from": "red"})
    unknown = served.ask("red-vanguard", f"/api/notes/{'0' * 32}")
    assert served.ask("red-vanguard", f"/api/notes/{photo}") == unknown and unknown[0] == 404
    served.do("umpire", type="advance", turns=6)
    status, jpeg = served.ask("red-vanguard", f"/api/notes/{photo}")
    assert status == 200 and b"kitchen" not in jpeg and Image.open(io.BytesIO(jpeg)).width == 1600
    assert served.ask("blue", f"/api/notes/{photo}") == unknown


def test_pasted_troops_can_be_given_to_a_seat_that_was_added_in_play(served):
    served.do("umpire", type="add-seat", name="reserve", side="red")
    status, body = served.ask("umpire", "/api/forces", {"text": "Side,Name,Kind,Seat\nRed,Guards,infantry,reserve"})
    assert status == 200, body
    assert json.loads(body)["units"][0]["seat"] == "reserve"
