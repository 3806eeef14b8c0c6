from contextlib import ExitStack, closing

import pytest

from companion.game.proposing.blocks import STILL, chores
from companion.game.proposing.readings import Seen, TableReading
from companion.host.host import Host
from companion.resources import SCENARIOS
from companion.rules.free.fights.consequences import result_of
from companion.rules.free.fights.outcome import read_outcomes
from companion.sim.demo.script import read_script
from companion.sim.demo.self_play import SelfPlay
from companion.sim.demo.stage import Stage
from tests.served import Served, companion, wait_for
from tests.tabletop import Tabletop


def script_of(name):
    return read_script(SCENARIOS / name / "play.toml")


class BlankTable:
    def photograph(self, blocks):
        return b""


class ReadStage(Stage):
    """Tells the game of each change with no picture, and takes each key of `mistaken` for its value."""

    def __init__(self, host, folder, mistaken):
        super().__init__(BlankTable(), folder, host.session.state.blocks)
        self._host, self._mistaken = host, mistaken

    def _set(self, changes):
        changed = super()._set(changes)
        seen = [Seen(self._mistaken.get(key, key), one.piece, one.place, 1.0) for key, one in self.blocks.items()]
        missing = [key for key, block in changes.items() if block is None]
        self._host.call(lambda session: session.take_reading(TableReading(tuple(seen), tuple(missing))))
        return changed


def played_to_the_end(name, folder, seed, mistaken):
    table = Tabletop.of(name, seed)
    table.do("umpire", type="dice-source", source="computer")
    with ExitStack() as stack:
        host = stack.enter_context(closing(Host(table.session)))
        host.start()
        stage = stack.enter_context(closing(ReadStage(host, folder, mistaken)))
        play = stack.enter_context(closing(SelfPlay(host, stage, script_of(name), to_read_s=0)))
        play.playing = True
        wait_for(lambda: not play.playing)

    assert play.finished, play.caption
    assert list(chores(table.world, table.state.blocks)) == []
    for key, block in stage.blocks.items():
        assert table.world.units[key].position.distance_mm(block.place) < STILL[0]
    return table


@pytest.mark.parametrize(("seed", "mistaken"), [(1, {}), (2, {}), (3, {"r3": "r7", "r7": "r3"})])
def test_the_script_plays_to_its_end_whatever_the_dice_and_the_camera_say(tmp_path, seed, mistaken):
    table = played_to_the_end("the-crossing", tmp_path, seed, mistaken)
    assert table.view("red")["time"] == "09:48"
    rulings = table.view("umpire")["rulings"]
    assert {ruling["procedure"] for ruling in rulings} == {"fire", "melee"}
    assert [line for ruling in rulings for line in ruling["working"] if "no effect" in line["text"]] == []


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_in_the_free_game_all_four_players_write_and_every_ruling_follows_its_die(tmp_path, seed):
    view = played_to_the_end("the-convoy", tmp_path, seed, {}).view("umpire")
    assert view["time"] == "08:00"
    assert {report["from"] for report in view["reports"]} >= {"red", "red-vanguard", "blue", "blue-escort"}
    fights = [fight for turn in script_of("the-convoy") for fight in turn.fights]
    for fight, ruling in zip(fights, view["rulings"], strict=True):
        words = fight.success if ruling["result"]["favoured"] == "attacker" else fight.failure
        assert ruling["result"].items() >= result_of(read_outcomes(words)).items()


@pytest.mark.parametrize(
    ("rules", "name"), [("reisswitz", "The Crossing at Ellerbrück"), ("free", "The Convoy for Ilmen")]
)
def test_each_rule_set_is_shown_by_its_scripted_scenario(tmp_path, rules, name):
    with Served(tmp_path / "game", "--rules", rules, verb="demo") as demo:
        assert demo.get("umpire", "/api/setup")["name"] == name


def test_self_play_marches_through_the_camera_and_a_throw_comes_over_the_wire(tmp_path):
    with Served(tmp_path / "game", verb="demo") as demo:
        assert demo.ask("red", "/api/demo")[0] == 403
        assert demo.ask("umpire", "/api/demo", {"type": "play", "playing": True})[0] == 200
        wait_for(lambda: demo.get("red")["time"] == "09:32")
        demo.ask("umpire", "/api/demo", {"type": "play", "playing": False})
        assert demo.get("umpire")["picture"] is not None
        for move in script_of("the-crossing")[0].moves:
            unit = demo.unit(move.unit)
            assert (unit["x_mm"], unit["y_mm"]) == pytest.approx(move.xy, abs=2)

        demo.do("umpire", type="rule", procedure="fire", unit="b12", target="r1")
        wait_for(lambda: demo.get("umpire")["rulings"])
        roll = demo.get("umpire")["rolls"][-1]
        assert (roll["source"], roll["used"]) == ("tray", True)


def test_a_game_with_no_demo_is_refused_in_words():
    ended = companion("demo", "--rules", "chess")
    assert ended.returncode == 2
    assert "no demo of 'chess'" in ended.stderr
