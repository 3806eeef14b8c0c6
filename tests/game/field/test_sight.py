import pytest

from tests.tabletop import Tabletop, square, unit

# At 1:8000, 2,000 paces are 187.5 mm and 100 are 9.375. Two facing half-battalions are 9 mm nearer than their centres.


def sees(red, blue, terrain=(), **setup):
    table = Tabletop([unit("r1", "red", *red), unit("b1", "blue", *blue)], terrain, rules="free", **setup)
    return bool(table.enemies("red"))


@pytest.mark.parametrize(("x_mm", "seen"), [(296.4, True), (296.6, False)])
def test_sight_reaches_2000_paces_between_nearest_edges(x_mm, seen):
    assert sees((100, 100), (x_mm, 100)) is seen


def test_a_scenario_can_shorten_sight():
    assert sees((100, 100), (150, 100))
    assert not sees((100, 100), (150, 100), sight_paces=400)


@pytest.mark.parametrize(("kind", "seen"), [("wood", False), ("village", False), ("water", True), ("marsh", True)])
def test_woods_and_villages_stop_sight(kind, seen):
    assert sees((100, 100), (200, 100), [square(150, 100, 10, kind)]) is seen


def test_sight_passes_beside_a_wood():
    assert sees((100, 80), (200, 80), [square(150, 100, 10)])


@pytest.mark.parametrize(("x_mm", "seen"), [(132, True), (130, False)])
def test_troops_in_cover_show_at_100_paces(x_mm, seen):
    assert sees((x_mm, 100), (150, 100), [square(150, 100, 10)]) is seen


@pytest.mark.parametrize(("x_mm", "seen"), [(175, True), (150, False)])
def test_troops_see_out_from_the_edge_of_a_wood_but_not_from_its_heart(x_mm, seen):
    assert sees((x_mm, 100), (260, 100), [square(150, 100, 30)]) is seen


def test_woods_that_touch_are_one_wood():
    assert sees((141, 100), (155, 100), [square(140, 100, 10), square(160, 100, 10)])


def test_troops_in_cover_show_when_they_fire_and_hide_again_later():
    table = Tabletop([unit("r1", "red", 100, 100), unit("b1", "blue", 135, 100)], [square(140, 100, 10)])
    assert not table.enemies("red")
    table.do("umpire", type="rule", procedure="fire", unit="b1", target="r1", dice=[6])
    assert table.enemies("red")
    table.do("umpire", type="advance", turns=2)
    assert not table.enemies("red")


def test_a_side_sees_what_any_of_its_units_sees():
    units = [unit("r1", "red", 100, 100), unit("r2", "red", 200, 200), unit("b1", "blue", 200, 100)]
    assert Tabletop(units, [square(150, 100, 10)], rules="free").enemies("red")
