import pytest

from companion.errors import BadInput, Refused
from companion.game.knowing.release import keep_up
from companion.game.proposing.readings import TableReading
from companion.game.truth.events import ClockSet, Entered, Record
from companion.game.truth.state import apply, blank, opened
from companion.game.truth.world import Clock
from companion.rules.pratt.agreeing import WORDS
from companion.rules.pratt.terms import Terms
from tests.rules.pratt.waters import abeam, go_to, next_move, order, sheet, steam, told
from tests.tabletop import Tabletop

CRUISER, DESTROYER = 31 * 531 + 7000, 35 * 168.36 + 1350


def hurt(table):
    """Costs the Blue destroyer a knot."""
    order(table, "r1", "salvo", target="b1", hits=[{"section": "aft", "place": "waterline"}])


def winner(table):
    return table.view("blue")["facts"]["result"]["winner"]


def points(table):
    return table.view("table")["facts"]["campaign"]["points"]


def test_a_broken_off_battle_goes_to_the_side_that_has_lost_less_value():
    table = abeam(gunnery="pistol")
    hurt(table)
    table.do("blue", type="break-off")
    next_move(table)
    table.do("red", type="break-off")
    assert "result" not in table.world.attrs
    table.do("blue", type="break-off")
    assert told(table)[-1] == "Red wins: the action is broken off. Blue has lost 168, Red has lost 0."
    table.do("table", type="undo")
    table.do("red", type="break-off", concede=True)
    assert winner(table) == "blue"


def test_the_last_move_with_equal_losses_is_a_draw():
    table = abeam(moves=2)
    next_move(table, turns=5)
    assert (table.world.clock.turn, winner(table)) == (3, None)


def test_a_ship_that_reaches_her_goal_wins_and_her_loss_loses():
    table = abeam("first-half", blue={"goal": "east", "x_mm": 700})
    steam(table, "b1", 800, 405)
    go_to(table, "fire")
    assert winner(table) == "blue"
    narrows = Tabletop.of("the-narrows")
    narrows.do("table", type="confirm", proposals=[narrows.show(TableReading(missing=("r1",)))[0]["id"]])
    next_move(narrows)
    assert told(narrows)[-1] == "Blue wins: Red has lost every ship that was to get through."


def test_a_fleet_is_bought_up_to_the_agreed_total():
    table = abeam("consider", points=32_000)
    table.do("red", type="buy", kind="destroyer", name="Shearwater")
    table.do("blue", type="buy", kind="gunboat", design={"speed": 10, "tons": 500, "guns": "2x5"})
    assert points(table) == pytest.approx({"red": 32_000 - CRUISER - DESTROYER, "blue": 31_000 - DESTROYER})
    assert b"Shearwater" not in table.raw_view("blue")
    with pytest.raises(Refused, match="costs 7,243 points, and your side has 1,296"):
        table.do("red", type="buy", kind="destroyer")
    with pytest.raises(BadInput, match="more than `points`"):
        abeam(points=20_000)


def test_a_ship_bought_with_no_name_has_the_number_that_the_enemy_knows_her_by():
    table = abeam("consider", points=60_000)
    table.do("red", type="buy", kind="cruiser")
    assert told(table)[-1].startswith("Red cruiser No. 2 joins")
    assert b'"Red cruiser 2"' in table.raw_view("red")


def test_ships_at_sea_earn_points_and_a_repair_in_port_costs_the_value_lost():
    table = abeam(points=30_000, moves=1, days=2, gunnery="pistol", red_base="20, 20")
    hurt(table)
    next_move(table)
    assert told(table)[-1] == "Day 1 is over. Blue earns 0 points, Red earns 469 points."
    order(table, "b1", "repair")
    assert (points(table)["blue"], sheet(table, "b1")["knots"]) == (pytest.approx(30_000 - DESTROYER - 168.36), 35)
    next_move(table)
    assert winner(table) == "red"


def test_the_edition_is_agreed_before_a_campaign_sails_and_the_gunnery_at_any_time():
    table = abeam(points=30_000)
    table.do("table", type="terms", options={"gunnery": "dice"})
    for reason in ("while the players consider", "have sailed"):
        with pytest.raises(Refused, match=reason):
            table.do("table", type="terms", options={"edition": 1940})
        next_move(table)
    with pytest.raises(BadInput, match="did you mean `gunnery`"):
        abeam(gunery="dice")


def test_a_game_stored_with_nothing_but_speeds_plays_on():
    new = abeam("consider")
    old = [Entered(unit=one.but(attrs={"speed": 20.0, "mined": 1})) for one in new.world.units.values()]
    state = apply(opened(blank(new.game), 1, None), events := [ClockSet(clock=Clock(minute=480, phase="fire")), *old])
    first = Record(seq=1, seat="table", command={}, label=None, events=(*events, *keep_up(new.game, state)))
    table = Tabletop.begun(new.game, first)
    assert table.view("blue")["panels"]["score"]["red"] == {"value": 20 * 531 + 7000, "lost": 0}
    order(table, "r1", "salvo", target="b1")
    assert table.world.units["r1"].attrs["salvos"] == {"8x6": 1, "4x4": 3}


def test_every_change_of_terms_is_told_in_words():
    table = abeam("consider")
    table.do("table", type="terms", options={"edition": 1940, "salvo": "all-guns"})
    assert told(table) == ["The terms are changed: the rules of 1940; salvos, all guns."]
    assert WORDS.keys() == Terms.model_fields.keys()
