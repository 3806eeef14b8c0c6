from contextlib import ExitStack, closing

from companion.host.host import Host
from companion.sim.demo.script import read_script
from companion.sim.demo.self_play import SelfPlay
from tests.served import wait_for
from tests.sim.test_demo import ReadStage
from tests.tabletop import Tabletop

SCRIPT = """
[[turn]]
[[turn.steps]]
seat = "red"
command = { type = "note", text = "Forward", to = ["umpire"] }
[[turn.steps]]
phase = "movement"
moves = [{ unit = "r1", x_mm = 400, y_mm = 263, facing_deg = 80 }]
turn_by = { r1 = 10 }
lay = [{ id = "spare", piece = "red-exchange", x_mm = 20, y_mm = 20 }]
[[turn.steps]]
command = { type = "cancel" }
optional = true
[[turn.steps]]
phase = "fire"
command = { type = "rule", procedure = "fire", unit = "b12", target = "r1" }
[[turn.steps]]
lift = "markers"
chores = true
"""


def test_steps_are_taken_in_order_by_any_seat(tmp_path):
    (tmp_path / "play.toml").write_text(SCRIPT)
    table = Tabletop.of("the-crossing", 1)
    table.do("umpire", type="dice-source", source="computer")
    with ExitStack() as stack:
        host = stack.enter_context(closing(Host(table.session)))
        host.start()
        stage = stack.enter_context(closing(ReadStage(host, tmp_path, {})))
        play = stack.enter_context(closing(SelfPlay(host, stage, read_script(tmp_path / "play.toml"), to_read_s=0)))
        play.playing = True
        wait_for(lambda: not play.playing)

    assert play.finished, play.caption
    view = table.view("umpire")
    assert "Forward" in [report["text"] for report in view["reports"]]
    assert [ruling["procedure"] for ruling in view["rulings"]] == ["fire"]
    assert table.world.units["r1"].position.facing_deg == 90
    assert "spare" not in stage.blocks
