"""Livermore's rulings on the Firing Board: a simulated one on a real port, and the one on the page."""

from contextlib import ExitStack, closing

import pytest

from companion import api, rules
from companion.devices.lines import LineReader
from companion.host.wired.boards import Boards, layout
from companion.host.wired.wiring import Wiring
from companion.sim.pegboard import SimulatedPegboard
from companion.sim.tray import SimulatedTray
from companion.sim.wire import PtyWire
from tests.served import wait_for
from tests.server.test_devices import Game

FACTORS = [4, 16, 4, 0.7, 0.8, 1.6, 0.7, 1.2]
ARTICLES_FIRE = {"type": "rule", "procedure": "fire", "args": {"base": 0.45, "factors": FACTORS}}
ARTICLES_HOLES = [33, 45, 69, 81, 78, 76, 80, 77, 79]
TIME_COLUMNS = range(10, 14)


class TappedWire(PtyWire):
    """Keeps the lights of each `LEDS` line that the host has sent with a good checksum."""

    def __init__(self):
        super().__init__()
        self._lines, self.lights = LineReader(), []

    def read(self, within_s):
        heard = super().read(within_s)
        self.lights += [fields[2] for fields in self._lines.feed(heard) if fields[0] == "LEDS"]
        return heard

    def besides_the_time(self):
        codes = [self.lights[-1][n : n + 4] for n in range(0, len(self.lights[-1]), 4)] if self.lights else []
        return [code for code in codes if int(code[2], 16) not in TIME_COLUMNS]


class Umpire(Game):
    def do(self, command):
        assert (answer := self.ask("commands", command)).status_code < 300, answer.json

    def change(self, **change):
        assert (answer := self.ask("boards", change)).status_code < 300, answer.json

    def peg(self, *holes):
        self.change(pegs=[divmod(hole, 10) for hole in holes])
        return self.stands()

    @property
    def pegging(self):
        return self.shown("firing_board")["pegging"]

    def stands(self):
        return (pegging := self.pegging) and (pegging["move"], pegging["state"], pegging["to_go"])


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def umpire(tmp_path, stack):
    api.new_game("the-rear-guard", tmp_path / "game")
    return Umpire(tmp_path / "game", stack)


@pytest.fixture
def wire():
    return TappedWire()


@pytest.fixture
def board(umpire, wire, stack):
    board = stack.enter_context(closing(SimulatedPegboard(wire)))
    board.start()
    umpire.open(Wiring(ports=[board.port]))
    wait_for(lambda: umpire.shown("firing_board")["real"])
    return board


def sends(wire, *codes):
    wait_for(lambda: wire.besides_the_time() == list(codes))


def test_the_articles_fire_is_lit_hole_for_hole_through_draft_question_and_die(umpire, board, wire):
    umpire.change(draft=ARTICLES_FIRE)
    assert [move["hole"] for move in umpire.pegging["moves"]] == ARTICLES_HOLES
    for hole in ARTICLES_HOLES:
        sends(wire, f"0{hole // 10:X}{hole % 10:X}B")
        if hole == 78:
            umpire.do(ARTICLES_FIRE)
            assert (umpire.pegging["stage"], umpire.stands()) == ("pending", (4, "to-move", -3))
        board.peg([])
        board.peg([divmod(hole, 10)])
    sends(wire)
    umpire.do({"type": "roll", "values": [6]})
    sends(wire, "084B")
    *_, factored, chance = umpire.pegging["moves"]
    assert [(one["value"], round(one["exact"])) for one in (factored, chance)] == [(90, 87), (160, 154)]


def test_a_misplaced_peg_is_lit_red_and_two_pegs_are_no_reading(umpire, board, wire):
    umpire.do(ARTICLES_FIRE)
    board.peg([(3, 3)])
    sends(wire, "045B")
    board.peg([(4, 7)])
    sends(wire, "045B", "047R")
    assert umpire.stands() == (1, "misplaced", -2)
    board.peg([(4, 5), (4, 7)])
    sends(wire, "045B")
    assert (umpire.stands(), umpire.shown("firing_board")["hole"]) == ((1, "unread", None), None)
    board.peg([(4, 5)])
    sends(wire, "069B")


@pytest.mark.parametrize("then", [{"type": "release"}, {"type": "advance", "turns": 1}, {"type": "undo"}])
def test_a_ruling_leaves_the_real_board_when_the_game_goes_on_and_its_losses_never_reach_it(umpire, board, wire, then):
    umpire.do({"type": "hold"})
    umpire.do(ARTICLES_FIRE | {"unit": "b-k", "target": "r3-4", "args": {"pegged": 60}, "dice": [1]})
    sends(wire, "060B")
    assert any(row["lost"] for row in umpire.shown("panels")["tally_of_losses"])
    umpire.do(then)
    sends(wire)
    assert umpire.pegging is None
    assert {int(lights[n : n + 2], 16) for lights in wire.lights for n in range(0, len(lights), 4)} <= set(range(12))


def test_a_closed_draft_and_a_cancelled_ruling_leave_the_board_and_no_player_is_told_of_either(umpire):
    red = umpire.open().ask("view", seat="red").data
    umpire.change(draft=ARTICLES_FIRE)
    assert (umpire.peg(33), umpire.ask("view", seat="red").data) == ((1, "to-move", 12), red)
    umpire.change(draft=None)
    assert umpire.pegging is None
    umpire.do(ARTICLES_FIRE)
    umpire.change(draft=None)
    assert umpire.open().pegging["stage"] == "pending"
    umpire.do({"type": "cancel"})
    assert umpire.pegging is None


def test_a_peg_left_from_before_is_not_misplaced_nor_is_one_that_is_put_back(umpire):
    umpire.open().peg(100)
    umpire.change(draft=ARTICLES_FIRE)
    assert [umpire.stands(), umpire.peg(32), umpire.peg(33), umpire.peg(44), umpire.peg(33), umpire.peg(79)] == [
        (0, "to-move", -67),
        (0, "misplaced", 1),
        (1, "to-move", 12),
        (1, "misplaced", 1),
        (1, "to-move", 12),
        (8, "placed", 0),
    ]


def test_a_changed_factor_takes_him_back_only_to_that_move(umpire):
    umpire.open().change(draft=ARTICLES_FIRE)
    for hole in ARTICLES_HOLES[:4]:
        umpire.peg(hole)
    umpire.change(draft=ARTICLES_FIRE | {"args": {"base": 0.45, "factors": [4, 8, 2]}})
    assert umpire.stands() == (2, "to-move", 63 - 81)


def test_moves_beyond_the_board_are_passed_over_and_never_lit(umpire):
    umpire.open().change(draft={"type": "rule", "procedure": "peg", "args": {"hole": 3, "factors": [0.1, 100, 1e9]}})
    assert [umpire.peg(3), umpire.peg(23)] == [(2, "to-move", 20), (3, "off-the-board", 180)]
    assert {light["colour"] for light in umpire.shown("firing_board")["lights"]} == {"green"}


def test_he_steps_through_an_earlier_ruling_and_may_put_its_light_out(umpire):
    umpire.open().do(ARTICLES_FIRE | {"dice": [6]})
    umpire.do({"type": "advance", "turns": 1})
    assert [umpire.ask("boards", body).status_code for body in ({"move": 0}, {"ruling": 1})] == [409, 400]
    for move, lit in [(2, [[6, 9]]), (9, [[8, 4]]), (None, [])]:
        umpire.change(ruling=0, move=move)
        assert [one["hole"] for one in umpire.shown("firing_board")["lights"] if one["colour"] == "blue"] == lit
    for body in ({"move": 10}, {"move": -1}, {"draft": {"type": "hold"}}, {"draft": {"procedure": "nothing"}}):
        assert umpire.ask("boards", body).status_code in (400, 404, 409)


def test_the_trays_first_pocket_is_the_large_die(umpire, stack):
    tray = stack.enter_context(closing(SimulatedTray()))
    tray.start()
    umpire.open(Wiring(ports=[tray.port]))
    umpire.do({"type": "rule", "procedure": "dispersal", "args": {"lost": 5}})
    assert umpire.shown("pending")["question"]["ordered"]
    wait_for(lambda: tray.wanted == 2)
    for thrown in range(5):  # A throw that crosses the request on the wire answers nothing.
        if umpire.shown("pending"):
            tray.throw([2, 5])
            wait_for(lambda thrown=thrown: len(umpire.shown("rolls")) > thrown)
    assert umpire.shown("rulings")[0]["dice"] == [2, 5]


def test_the_board_bears_the_figures_and_numerals_of_the_games_tables():
    tables = rules.load("livermore").tables
    assert Boards.printed_by(tables).printed == Boards().printed
    clubs = {**tables, "board.printed.50": tables["board.printed.50"].but(value=3.0)}
    assert [hole["value"] for hole in layout(clubs)["tracks"]["table"][10::20]] == [0.03, 0.3, 3, 30, 300, 3000]
    assert (len(layout(tables)["numerals"]), layout(rules.load("reisswitz").tables)["numerals"]) == (12, [])
