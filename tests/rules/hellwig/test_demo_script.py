from contextlib import ExitStack, closing

from companion.game.proposing.blocks import chores
from companion.host.host import Host
from companion.sim.demo.self_play import SelfPlay
from tests.rules.hellwig.boards import record
from tests.served import wait_for
from tests.sim.test_demo import ReadStage, script_of
from tests.tabletop import Tabletop


def test_the_demos_opening_is_read_from_the_blocks_as_it_was_meant(tmp_path):
    table = Tabletop.of("the-frontier")
    with ExitStack() as stack:
        host = stack.enter_context(closing(Host(table.session)))
        host.start()
        stage = stack.enter_context(closing(ReadStage(host, tmp_path, {})))
        play = stack.enter_context(closing(SelfPlay(host, stage, script_of("the-frontier"), to_read_s=0)))
        play.playing = True
        wait_for(lambda: not play.playing, 300)

    assert play.finished, play.caption
    assert chores(table.world, table.state.blocks) == []
    assert record(table)[-3:] == [
        "3. Blue: Corps 23:25-21:25 wheels right; Inf 28:20 entrenches",
        "4. Red: LCav 35:7 to 35:21",
        "4. Blue: Inf 36:22 x LCav 35:21",
    ]
