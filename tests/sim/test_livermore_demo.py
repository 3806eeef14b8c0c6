from contextlib import ExitStack, closing

import pytest

from companion.game.proposing.readings import Seen, TableReading
from companion.host.host import Host
from companion.sim.demo.self_play import SelfPlay
from companion.sim.demo.stage import Stage
from tests.served import wait_for
from tests.sim.test_demo import BlankTable, script_of
from tests.tabletop import Tabletop


class MarkedStage(Stage):
    """Tells the game of each change with no picture. As to a camera, a marker is a piece with no id."""

    def __init__(self, host, folder):
        super().__init__(BlankTable(), folder, host.session.state.blocks)
        self._host, self._units = host, set(self.blocks)

    def _set(self, changes):
        changed = super()._set(changes)
        seen = [Seen(key if key in self._units else None, one.piece, one.place, 1) for key, one in self.blocks.items()]
        missing = [key for key, block in changes.items() if block is None and key in self._units]
        self._host.call(lambda session: session.take_reading(TableReading(tuple(seen), tuple(missing))))
        return changed


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_indices_drive_the_demo_to_its_end_whatever_the_dice(tmp_path, seed):
    table = Tabletop.of("the-rear-guard", seed)
    table.do("umpire", type="dice-source", source="computer")
    with ExitStack() as stack:
        host = stack.enter_context(closing(Host(table.session)))
        host.start()
        stage = stack.enter_context(closing(MarkedStage(host, tmp_path)))
        play = stack.enter_context(closing(SelfPlay(host, stage, script_of("the-rear-guard"), to_read_s=0)))
        play.playing = True
        wait_for(lambda: not play.playing)

    assert play.finished, play.caption
    assert table.view("red")["time"] == "07:33"
    assert {one.procedure for one in table.world.rulings} >= {"fire", "dispersal", "charge"}
    assert all(table.world.units[one].attrs["lost"] > 0 for one in ("r3-4", "r3-3", "b5-1", "b-k"))
