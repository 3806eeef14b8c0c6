import json
from base64 import b64encode

import pytest

from companion import api
from companion.files.home import home_path
from companion.game.field.geometry import Place
from companion.sim.table import SimulatedTable
from tests.machine.home_server import HomeServer
from tests.vision.teaching import (
    A4_MM,
    MAP,
    MAP_WIDTH_MM,
    PLAIN_BLOCKS,
    SECRET,
    WHITE,
    jpeg,
    laid_out,
    plain_kit,
    sheet_table,
    with_metadata,
)

SCENARIO = """name = "Bought blocks"
rules = "reisswitz"
kit = "wooden"
map = { image = "valley", scale = 8000 }
unit = [{ id = "h", side = "red", piece = "red-plain", kind = "cavalry", x_mm = 200, y_mm = 150, facing_deg = 200 }]
"""


@pytest.fixture
def server():
    with HomeServer() as server:
        yield server


def data_url(picture):
    return f"data:image/jpeg;base64,{b64encode(picture).decode()}"


def step(server, name, /, **request):
    status, body = server.ask("owner", f"/api/home/teach/{name}", request)
    assert status == 200, body
    return json.loads(body)


def test_plain_blocks_on_a_photographed_map_take_kind_and_facing_from_their_unit(server, tmp_path):
    blocks = plain_kit(tmp_path / "bought", PLAIN_BLOCKS)
    photo = data_url(jpeg(sheet_table(tmp_path, blocks, WHITE).frame(laid_out([*PLAIN_BLOCKS][:2], columns=2))))
    found = step(server, "pieces", photo=photo, corners=step(server, "corners", photo=photo)["corners"], sheet_mm=A4_MM)
    pieces = [{"specimen": one["specimen"], "answers": one["answers"]} for one in found["groups"]]
    assert step(server, "kits", name="Wooden", pieces=pieces) == {"name": "wooden"}

    table = SimulatedTable(MAP, MAP_WIDTH_MM, blocks)
    photo = data_url(with_metadata(table.frame([])))
    corners = step(server, "corners", photo=photo)["corners"]
    made = step(server, "straighten", photo=photo, corners=corners, width_mm=MAP_WIDTH_MM)
    assert server.get("owner", "/api/home/teach")["maps"] == []
    step(server, "maps", name="valley", picture=made["picture"], width_mm=MAP_WIDTH_MM, approved=True)

    (tmp_path / "ours.toml").write_text(SCENARIO)
    api.new_game(tmp_path / "ours.toml", home_path() / "games" / "ours")
    server.resume("ours")
    moved = table.photograph([("red-long", Place(x_mm=190, y_mm=175, facing_deg=30))])
    assert server.ask("umpire", "/api/frames", moved)[0] == 200
    server.do("umpire", type="confirm")
    [unit] = server.get("red")["units"]
    assert unit["kind"] == "cavalry"
    assert (unit["x_mm"], unit["y_mm"], unit["facing_deg"]) == pytest.approx((190, 175, 210), abs=2)


def test_a_map_is_kept_only_with_approval_under_a_plain_name_and_as_bare_pixels(server, tmp_path):
    picture = data_url(with_metadata(sheet_table(tmp_path, plain_kit(tmp_path / "kit", PLAIN_BLOCKS)).frame([])))
    good = {"name": "valley", "picture": picture, "width_mm": 300, "approved": True}
    for fault in ({"approved": False}, {"name": "../valley"}, {"picture": "data:,?"}):
        assert server.ask("owner", "/api/home/teach/maps", good | fault)[0] == 400
    assert not list(tmp_path.rglob("map.jpg"))
    assert [server.ask("owner", "/api/home/teach/maps", good)[0] for _ in range(2)] == [200, 409]
    assert SECRET not in (home_path() / "maps" / "valley" / "map.jpg").read_bytes()


def test_the_umpire_may_teach_and_a_player_may_not(server):
    server.play("the-ford")
    assert [server.ask(seat, "/api/home/teach")[0] for seat in (None, "red", "umpire")] == [401, 403, 200]
    assert [server.ask(seat, "/api/home/teach/corners", b"{")[0] for seat in (None, "red", "umpire")] == [401, 403, 400]
