import pytest

from companion.errors import BadInput, Refused
from tests.tabletop import Tabletop, unit


def clock(table):
    view = table.view("umpire")
    return view["time"], view["turn"]


def test_going_on_to_a_time_is_the_same_as_passing_its_turns_and_can_be_undone():
    by_time, by_turns = (Tabletop([unit("r1", "red", 100, 100, lost=200)]) for _ in range(2))
    by_time.do("umpire", type="advance", time="8:20")
    by_turns.do("umpire", type="advance", turns=10)
    assert by_time.view("umpire") == by_turns.view("umpire")
    by_time.do("umpire", type="undo")
    assert clock(by_time) == ("08:00", 1)


@pytest.mark.parametrize(
    ("start", "time", "minute", "turn"),
    [
        (480, "08:01", 481, 2),
        (480, "07:31", 451, 1),
        (1430, "00:10", 1450, 11),
        (1450, "23:50", 1430, 1),
        (10, "23:50", 1430, 711),
    ],
)
def test_the_clock_goes_to_the_nearest_such_time_since_the_game_began(start, time, minute, turn):
    table = Tabletop([unit("r1", "red", 100, 100)], start_minute=start)
    table.do("umpire", type="advance", time=time)
    table.restart()
    assert (table.world.clock.minute, clock(table), table.view("red")["time"]) == (minute, (time, turn), time)


@pytest.mark.parametrize("time", ["24:00", "7:60", "7.31", "", "7:31 pm", 731])
def test_what_is_no_time_of_day_is_refused(time):
    with pytest.raises(BadInput, match="time"):
        Tabletop().do("umpire", type="advance", time=time)


@pytest.mark.parametrize("scenario", ["the-narrows", "two-bridges"])
def test_a_game_with_no_umpire_keeps_its_own_time(scenario):
    with pytest.raises(Refused, match="follows the turns"):
        Tabletop.of(scenario).do("table", type="advance", time="11:00")
