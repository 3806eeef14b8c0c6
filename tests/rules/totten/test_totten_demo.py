from contextlib import ExitStack, closing

import pytest

from companion.host.host import Host
from companion.resources import SCENARIOS
from companion.sim.demo.script import read_script
from companion.sim.demo.self_play import SelfPlay
from tests.served import wait_for
from tests.sim.test_demo import ReadStage
from tests.tabletop import Tabletop


@pytest.mark.parametrize("seed", range(3))
def test_the_demo_plays_to_its_end_whatever_the_dice(tmp_path, seed):
    table = Tabletop.of("fuchs-berg", seed)
    table.do("umpire", type="dice-source", source="computer")
    with ExitStack() as stack:
        host = stack.enter_context(closing(Host(table.session)))
        host.start()
        stage = stack.enter_context(closing(ReadStage(host, tmp_path, {})))
        script = read_script(SCENARIOS / "fuchs-berg" / "play.toml")
        play = stack.enter_context(closing(SelfPlay(host, stage, script, to_read_s=0)))
        play.playing = True
        wait_for(lambda: not play.playing)

    assert play.finished, play.caption
    assert {"fire", "possibility", "ending", "melee"} <= {one.procedure for one in table.world.rulings}
    assert table.view("red")["time"] == "07:03"
