from contextlib import closing, contextmanager

import pytest

from companion.errors import Refused
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from companion.host.host import Host
from companion.host.wired.turn_button import FORGET_AFTER_S, TurnButton
from tests.tabletop import Tabletop, unit


def seen(name, x_mm, y_mm, doubt=None):
    return Seen(name, "red-half-battalion", Place(x_mm=x_mm, y_mm=y_mm, facing_deg=90), 0.9, doubt)


class Room:
    def __init__(self, table, host):
        self.table, self.host, self.blocks, self.readings = table, host, [], 0
        self.button = TurnButton(host, self.read, lambda: table.now)

    def read(self):
        self.readings += 1
        if self.blocks is None:
            raise Refused("The camera is unplugged.")
        self.host.call(lambda session: session.take_reading(TableReading(tuple(self.blocks))))

    def press(self, after_s=2):
        self.table.now += after_s
        self.button.press()

    def x_mm(self, name):
        return self.table.world.units[name].place.x_mm


@contextmanager
def room_of(table):
    with closing(Host(table.session)) as host:
        host.start()
        yield Room(table, host)


@pytest.fixture
def room():
    with room_of(
        Tabletop([unit("r1", "red", 100, 100), unit("r2", "red", 100, 200), unit("b1", "blue", 700, 100)])
    ) as room:
        room.blocks = [seen("r1", 650, 100)]
        yield room


def test_the_second_press_confirms_what_is_sure_and_the_sighting_waits_for_the_release(room):
    before = [room.table.raw_view(side) for side in ("red", "blue")]
    room.blocks.append(seen("r2", 150, 200, doubt="Half in shadow"))
    room.press()
    assert (room.x_mm("r1"), room.button.awaits_second_press) == (100, True)
    room.press()
    assert (room.x_mm("r1"), room.x_mm("r2"), room.readings) == (650, 100, 1)
    for _ in range(4):
        room.press()
    assert [room.table.raw_view(side) for side in ("red", "blue")] == before
    room.table.do("umpire", type="release")
    assert room.table.enemies("blue")


def test_a_block_that_moves_between_the_presses_is_not_confirmed_unseen(room):
    room.press()
    room.blocks = [seen("r1", 600, 100)]
    room.read()
    room.press()
    assert (room.x_mm("r1"), room.table.state.held) == (100, False)
    assert "changed since the first press" in room.button.problem
    room.press()
    room.press()
    assert (room.x_mm("r1"), room.button.problem) == (600, None)


def test_a_move_dismissed_on_the_page_is_left_out(room):
    room.blocks.append(seen("r2", 150, 200))
    room.press()
    room.table.do("umpire", type="dismiss", proposals=[room.table.session.proposals[1].id])
    room.press()
    assert (room.x_mm("r1"), room.x_mm("r2")) == (650, 100)


def test_a_press_that_follows_at_once_confirms_nothing(room):
    room.press()
    room.press(after_s=0.4)
    assert (room.x_mm("r1"), room.button.awaits_second_press) == (100, True)


def test_a_first_press_is_forgotten_in_time_and_at_a_new_turn(room):
    room.press()
    room.press(after_s=FORGET_AFTER_S)
    room.table.do("umpire", type="advance", turns=1)
    room.press()
    assert (room.x_mm("r1"), room.readings) == (100, 3)


def test_the_lamp_does_not_tell_whether_anything_moved(room):
    room.blocks = []
    room.press()
    assert room.button.awaits_second_press


def test_a_reading_that_fails_is_explained_and_no_press_then_confirms(room):
    room.read()
    room.blocks = None
    room.press()
    room.press()
    assert (room.x_mm("r1"), room.button.problem) == (100, "The button read nothing. The camera is unplugged.")


def test_in_a_game_with_no_umpire_it_confirms_for_the_table():
    with room_of(Tabletop.of("two-bridges")) as room:
        mover = room.table.world.clock.phase
        action = next(one for one in room.table.view(mover)["actions"] if one["at"])
        piece = room.table.world.units[action["unit"]].piece
        room.blocks = [Seen(action["unit"], piece, Place(**action["at"]), 0.9)]
        room.press()
        room.press()
        assert room.table.world.units[action["unit"]].place.xy == Place(**action["at"]).xy
