import pytest

from companion.errors import Refused
from companion.game.knowing.fog.words import counted
from companion.game.post.drafting import Wanted, draft
from tests.game.two_commanders import Field
from tests.tabletop import Tabletop, square, unit


def test_each_commander_sees_from_her_own_place():
    table = Field()
    before = table.raw_view("red")
    table.place("b1", 600, 100)
    assert len(table.enemies("vanguard")) == 1
    assert table.raw_view("red") == before


def test_her_own_distant_troops_stay_where_she_last_knew_them():
    table = Field()
    table.go_on(10)
    before = table.raw_view("red")
    table.place("hussars", 520, 200)
    table.umpire("amend", unit="van", name="Rearguard")
    assert table.raw_view("red") == before
    assert table.known("red", "hussars").items() >= {"x_mm": 510, "y_mm": 100, "time": "08:00"}.items()
    table.place("hussars", 200, 100)
    assert "time" not in table.known("red", "hussars")


def test_troops_that_are_disbanded_far_away_are_still_believed_in():
    table = Field()
    table.umpire("disband", units=["hussars"])
    assert table.known("red", "hussars") and not table.known("vanguard", "hussars")


def test_a_side_that_knows_together_can_be_parted_and_joined_again():
    table = Field(apart=False)
    table.place("b1", 600, 100)
    assert table.enemies("red")
    table.umpire("knowledge", by="commander")
    assert not table.enemies("red") and table.known("red", "hussars")["time"] == "08:00"
    table.umpire("knowledge", by="side")
    assert table.enemies("red") and "time" not in table.known("red", "hussars")


def test_a_commander_rides_with_the_troops_that_she_is_stationed_with():
    table = Field()
    table.place("b1", 150, 500)
    assert not table.enemies("red")
    table.umpire("station", seat="red", unit="picket")
    assert table.enemies("red") and table.view("red")["place"] == [100, 500]
    with pytest.raises(Refused, match="not of her side"):
        table.umpire("station", seat="red", unit="b1")


def hussars_at(x_mm):
    squadrons = [unit(f"b{n}", "blue", x_mm, 290 + 10 * n, piece="squadron", troops="hussars") for n in range(3)]
    return Tabletop([unit("r1", "red", 100, 300), *squadrons], rules="free")


@pytest.mark.parametrize(
    ("x_mm", "kind", "words"),
    [(280, "troops", "troops"), (200, "cavalry", "cavalry"), (140, "cavalry", "three squadrons of hussars")],
)
def test_detail_falls_with_distance(x_mm, kind, words):
    table = hussars_at(x_mm)
    assert {one["kind"] for one in table.enemies("red")} == {kind}
    assert [group["text"] for group in table.view("red")["groups"]] == [words]
    assert (b"hussars" in table.raw_view("red")) == ("hussars" in words)


def test_far_off_horse_and_foot_give_the_same_bytes():
    def far(piece):
        return Tabletop([unit("r1", "red", 100, 300), unit("b1", "blue", 280, 300, piece)]).raw_view("red")

    assert b'"troops"' in far("squadron") == far("half-battalion")


def test_nouns_are_counted_by_their_head():
    assert counted(3, "squadron of hussars") == "three squadrons of hussars"
    assert counted(2, "half-battery") == "two half-batteries"
    assert counted(1, "officer") == "an officer"


def test_night_shortens_sight_until_it_is_lifted():
    table = hussars_at(200)
    table.do("umpire", type="visibility", paces=300)
    assert not table.enemies("red") and len(table.view("red")["sightings"]) == 3
    table.do("umpire", type="visibility")
    assert len(table.enemies("red")) == 3


def test_the_umpire_blurs_and_hides_until_he_says_otherwise():
    table = hussars_at(140)
    table.do("umpire", type="show", seat="red", units=["b0"], how="blur")
    table.do("umpire", type="show", seat="red", units=["b1"], how="hide")
    table.place("b0", 141, 280)
    table.place("b1", 141, 300)
    assert sorted(one["kind"] for one in table.enemies("red")) == ["cavalry", "troops"]
    table.do("umpire", type="show", seat="red", units=["b0", "b1"])
    assert [one["kind"] for one in table.enemies("red")] == ["cavalry"] * 3


def test_what_is_revealed_is_lost_again_when_it_moves():
    table = Field()
    table.umpire("hold")
    table.umpire("show", seat="red", units=["b1"], how="reveal")
    assert [one["suggested"] for one in table.news("red", "sighting")] == [True]
    assert not table.enemies("red")
    table.umpire("release")
    assert [one["x_mm"] for one in table.enemies("red")] == [800] and not table.enemies("vanguard")
    table.place("b1", 700, 550)
    assert not table.enemies("red") and [one["x_mm"] for one in table.view("red")["sightings"]] == [800]


def test_undoing_a_hidden_step_leaves_a_sighting_of_her_own_troops():
    table = Field()
    table.umpire("hold")
    table.place("hussars", 200, 100)
    table.place("b1", 700, 550)
    table.umpire("release")
    table.umpire("hold")
    table.umpire("undo")
    table.place("hussars", 600, 300)
    table.umpire("release")
    assert table.known("red", "hussars")["x_mm"] == 200


def account(table, seat="red", **wanted):
    return draft(table.game, table.state, Wanted(seat=seat, **wanted))["text"]


def test_the_account_tells_what_she_will_see_and_not_what_is_withheld():
    table = Field([square(230, 130, 5, "village", name="Aue")])
    table.umpire("hold")
    table.place("b2", 200, 100)
    assert "You see the enemy: cavalry about 1,100 paces to the east, near Aue." in account(table)
    assert "You see no enemy." in account(table, show=())
    assert table.state.held


def test_guns_are_heard_and_dust_is_seen_where_troops_are_not():
    column = [unit(f"b{n}", "blue", 700, 300 + 10 * n, piece="squadron") for n in range(3)]
    guns = [unit("r2", "red", 100, 560, piece="battery"), unit("b9", "blue", 160, 560)]
    table = Tabletop([unit("r1", "red", 100, 300, piece="commander"), *column, *guns], apart=True)
    assert "hear" not in account(table) and "Dust" not in account(table)
    table.do("umpire", type="shift", units=["b0", "b1", "b2"], dx_mm=-370)
    table.do("umpire", type="rule", procedure="fire", unit="r2", target="b9", dice=[3])
    assert account(table).endswith("You hear gunfire to the south. Dust rises to the east.")


def test_marks_are_her_own():
    table = Field()
    others = [table.raw_view(seat) for seat in ("vanguard", "blue")]
    table.do("red", type="mark", kind="cavalry", x_mm=300, y_mm=200, text="Perhaps")
    table.do("red", type="mark", x_mm=10, y_mm=20, text="Ford")
    table.do("red", type="mark", n=1, kind="cavalry", x_mm=350, y_mm=200)
    table.do("red", type="unmark", n=2)
    table.restart()
    assert [(one["n"], one["x_mm"]) for one in table.view("red")["marks"]] == [(1, 350)]
    assert [table.raw_view(seat) for seat in ("vanguard", "blue")] == others
    with pytest.raises(Refused, match="no such mark"):
        table.do("vanguard", type="unmark", n=1)


def test_what_was_disbanded_does_not_come_back_when_commanders_are_parted():
    table = Field(apart=False)
    table.umpire("disband", units=["hussars"])
    table.umpire("knowledge", by="commander")
    assert not table.known("red", "hussars")


def test_she_is_told_of_troops_that_are_given_to_her_and_not_of_their_patrols():
    table = Field()
    table.place("hussars", 600, 300)
    table.umpire("hand-over", units=["hussars"], seat="red")
    assert table.known("red", "hussars").items() >= {"x_mm": 600, "time": "08:00"}.items()
    before = table.raw_view("red")
    table.umpire("detach", unit="hussars")
    table.umpire("form", units=["picket"], name="Outposts")
    table.place("hussars", 650, 300)
    assert table.raw_view("red") == before


def test_losing_her_own_block_does_not_widen_her_sight():
    table = Field()
    table.place("b1", 150, 500)
    table.umpire("remove", unit="chief")
    assert not table.enemies("red")


@pytest.mark.parametrize(("defender", "y_mm", "asked"), [("guard", 100, True), ("picket", 500, False)])
def test_she_is_asked_only_about_troops_that_she_can_see(defender, y_mm, asked):
    table = Field(rules="reisswitz")
    table.place("b1", 128, y_mm, facing_deg=270)
    table.umpire("rule", procedure="melee", unit="b1", target=defender, args={"response": "ask"})
    assert bool(table.view("red")["question"]) == asked and not table.view("vanguard")["question"]
