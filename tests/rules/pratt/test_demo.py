from contextlib import ExitStack, closing

from companion.host.host import Host
from companion.resources import SCENARIOS
from companion.sim.demo.script import read_script
from companion.sim.demo.self_play import SelfPlay
from tests.served import wait_for
from tests.sim.test_demo import ReadStage
from tests.tabletop import Tabletop


class Strangers:
    """A marker that has just been set out has no id for the camera."""

    def __init__(self, table):
        self._table = table

    def get(self, key, _):
        return key if key in self._table.state.blocks else None


def test_the_demo_plays_to_victory(tmp_path):
    table, script = Tabletop.of("the-narrows"), read_script(SCENARIOS / "the-narrows" / "play.toml")
    hurried = [turn.but(steps=tuple(step.but(wait_s=0) for step in turn.steps)) for turn in script]
    with ExitStack() as stack:
        host = stack.enter_context(closing(Host(table.session)))
        host.start()
        stage = stack.enter_context(closing(ReadStage(host, tmp_path, Strangers(table))))
        play = stack.enter_context(closing(SelfPlay(host, stage, hurried, to_read_s=0)))
        play.playing = True
        wait_for(lambda: not play.playing)
    assert play.finished, play.caption
    assert table.world.attrs["result"]["winner"] == "blue"
