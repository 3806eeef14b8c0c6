"""In the American games, what befalls troops is told only to their own commander."""

import pytest

from tests.tabletop import Tabletop, unit


@pytest.mark.parametrize(
    ("rules", "procedure", "args", "dice"),
    [
        ("livermore", "fire", {}, [6]),
        ("livermore", "charge", {}, [1, 1]),
        ("totten", "fire", {}, [5, 3, 1]),
        ("totten", "melee", {"in_turn": False}, [2, 3]),
    ],
)
def test_a_distant_commander_hears_nothing_of_a_fight(rules, procedure, args, dice):
    enemy = unit("b", "blue", 190 if procedure == "fire" else 110, 100)
    units = [unit("r", "red", 100, 100), unit("far", "red", 700, 500, seat="wing"), enemy]
    table = Tabletop(units, rules=rules, more_seats={"wing": "red"}, apart=True)
    table.do("umpire", type="station", seat="wing", unit="far")
    table.do("umpire", type="station", seat="red", unit="r")
    before = table.view("wing")
    table.do("umpire", type="rule", procedure=procedure, unit="b", target="r", args=args, dice=dice)
    table.do("umpire", type="advance", turns=1)
    assert any("Name of r:" in report["text"] for report in table.view("red")["reports"])
    assert not any("Name of r" in report["text"] for report in table.view("wing")["reports"])
    assert [one["condition"] for one in table.view("wing")["units"]] == [one["condition"] for one in before["units"]]
