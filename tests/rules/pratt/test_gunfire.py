import pytest

from companion.errors import Refused
from tests.rules.pratt.waters import abeam, attrs, go_to, next_move, order, sheet, steam, told

ONE_GUN = {"guns": "1x4.7"}


def puncture(table, x_mm, y_mm, firer="r1", target="b1", **more):
    order(table, firer, "salvo", target=target, x_mm=x_mm, y_mm=y_mm, **more)


def enter(table, *hits, firer="r1", target="b1"):
    order(table, firer, "salvo", target=target, hits=[{"section": one, "place": place} for one, place in hits])


@pytest.mark.parametrize(
    ("point", "damage"),
    [
        ((0, -0.1), {"fires": {"amidships": 1}}),
        ((0, 0), {"leaks": {"amidships": 1}}),
        ((40, -3), {"fires": {"forward": 1}}),
        ((-40, 3), {"leaks": {"aft": 1}}),
        ((37.8, -9), {"mounts_out": [0]}),
        ((0, 6), {}),
    ],
)
def test_where_the_puncture_is_decides_the_damage(point, damage):
    table = abeam(red=ONE_GUN, gunnery="pistol")
    puncture(table, *point)
    assert {key: one for key, one in attrs(table, "b1").items() if key in ("fires", "leaks", "mounts_out")} == damage


@pytest.mark.parametrize(("hole", "holes"), [(1, [[0, -2], [12, -7]]), (2, [[-12, 3], [0, -2]])])
def test_the_agreed_hole_of_the_pattern_lies_on_the_puncture(hole, holes):
    table = abeam(red={"guns": "2x4.7"}, gunnery="pistol", hole=hole)
    puncture(table, 0, -2)
    assert [one[:2] for one in attrs(table, "b1")["holes"]["at"]] == holes


@pytest.mark.parametrize(("belt", "fires"), [(5.4, {"amidships": 1}), (5.5, None)])
def test_a_hit_that_does_not_pierce_does_nothing(belt, fires):
    table = abeam(red=ONE_GUN, blue={"belt": belt}, gunnery="pistol")
    puncture(table, 0, -2)
    assert attrs(table, "b1").get("fires") == fires


@pytest.mark.parametrize(("reading", "salvos"), [("by-calibre", 5), ("all-guns", 2)])
def test_a_ship_has_only_so_many_salvos(reading, salvos):
    table = abeam(gunnery="pistol", salvo=reading)
    for _ in range(salvos):
        order(table, "r1", "salvo", target="b1", miss=True)
    with pytest.raises(Refused, match="no salvo left"):
        order(table, "r1", "salvo", target="b1", miss=True)


def test_five_fires_amidships_do_what_the_article_says_and_the_wireless_returns():
    table = abeam(gunnery="pistol")
    enter(table, *[("amidships", "above")] * 5)
    hurt = sheet(table, "b1")
    assert (hurt["guns"], hurt["knots"], hurt["wireless"]) == ("2 × 4.7-inch", 30, False)
    assert hurt["repair_points"] == round(35 * 168.36 - 30 * 124.18)
    next_move(table, "first-half", turns=3)
    with pytest.raises(Refused, match="makes 1,500"):
        steam(table, "b1", 471, 405)
    assert not sheet(table, "b1")["wireless"]
    next_move(table)
    assert sheet(table, "b1")["wireless"]


def test_damage_beyond_an_end_passes_amidships_and_knots_lost_add_up():
    table = abeam(gunnery="pistol")
    enter(table, *[("aft", "above")] * 7, ("forward", "waterline"))
    assert attrs(table, "b1")["fires"] == {"aft": 5, "amidships": 2}
    assert (sheet(table, "b1")["knots"], sheet(table, "b1")["turn_deg"]) == (31, 0)


def test_both_ships_shoot_at_once_so_a_sinking_ship_still_fires():
    table = abeam(gunnery="pistol")
    enter(table, *[("amidships", "waterline")] * 7)
    go_to(table, "damage")
    enter(table, *[("forward", "above")] * 4, firer="b1", target="r1")
    go_to(table, "second-half")
    assert attrs(table, "r1")["fires"] == {"forward": 2}
    assert told(table)[-2:] == ["A Blue destroyer is sunk.", "Red wins: Blue has no ship left."]
    with pytest.raises(Refused, match="battle is over"):
        table.do("table", type="advance")
    assert table.session.timer.countdown is None


@pytest.mark.parametrize(
    ("way", "fields"),
    [
        ("pistol", {}),
        ("screen", {"dice": [3, 4, 3, 4]}),
        ("screen", {"hits": []}),
        ("dice", {"x_mm": 0, "y_mm": 0}),
    ],
)
def test_a_player_shoots_only_in_the_agreed_way(way, fields):
    with pytest.raises(Refused, match="have agreed"):
        order(abeam(gunnery=way), "r1", "salvo", target="b1", **fields)


def test_a_player_cannot_choose_the_computers_dice():
    def thrown(**fields):
        table = abeam()
        order(table, "r1", "salvo", target="b1", **fields)
        return table.world.rulings[-1].dice

    assert thrown(thrown=[6, 6, 6, 6]) == thrown() != (6, 6, 6, 6)


def test_the_dice_scatter_a_shot_by_its_range():
    table = abeam(red=ONE_GUN, gunnery="dice")
    order(table, "r1", "salvo", target="b1", dice=[6, 5, 1, 2])
    assert attrs(table, "b1")["holes"]["at"] == [[30.1, -14.3, False]]


def test_the_target_is_set_up_at_the_firers_bearing():
    views = [
        abeam(blue={"facing_deg": facing}).view("red")["panels"]["batteries"]["r1"][0]["targets"][0]["view"]
        for facing in (0, 90, 180)
    ]
    assert views == ["bow", "broadside", "stern"]


def test_guns_do_not_reach_beyond_their_range():
    table = abeam(red={"guns": "1x0.1", "x_mm": 800})
    with pytest.raises(Refused, match="those guns reach 4,200"):
        order(table, "r1", "salvo", target="b1")


def test_in_1940_a_ship_loses_speed_and_guns_in_proportion():
    table = abeam(blue={"x_mm": 300}, edition=1940)
    assert table.view("red")["panels"]["batteries"]["r1"][0]["targets"] == []
    order(table, "r1", "estimate", bearing_deg=180, yards=2800)
    order(table, "r1", "estimate", bearing_deg=180, yards=3050, step_yards=25)
    hurt, worth = sheet(table, "b1"), 27.5 * 168.36 + 1350
    assert attrs(table, "b1")["points"] == 4 * 520
    assert (hurt["knots"], hurt["guns"]) == (pytest.approx(35 * (1 - 2080 / worth), abs=1e-3), "3 × 4.7-inch")


def test_sayres_reading_keeps_the_old_formula_in_1940():
    assert sheet(abeam(edition=1940, formula=1932), "b1")["value"] == round(35 * 168.36 + 1350)
