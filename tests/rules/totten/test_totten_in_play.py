import pytest

from companion.errors import Refused
from companion.game.referee import opening
from tests.rules.totten.field import MM_A_YARD, Field, piece
from tests.tabletop import Tabletop, square

ALWAYS = {1: [], 3: [], 4: [], 14: []}


def apart(yards, red="half-regiment", blue="half-regiment", more=(), red_has=None, **blue_has):
    """Two pieces, front to front at about that range."""
    reds, blues = (
        piece("r", 100, piece=red, **red_has or {}),
        piece("b", 110 + yards * MM_A_YARD, piece=blue, **blue_has),
    )
    return Field(reds, blues, terrain=more)


def touching(**more):
    field = Field(piece("r", 90), piece("b", 110), **more)
    field.place("r", 100, 100)
    return field


def test_each_piece_has_the_strength_of_its_kind():
    names = ("half-regiment", "division", "company", "battalion", "squadron", "battery", "half-battery", "engineers")
    field = Field(
        *(piece(f"r{n}", piece=name) for n, name in enumerate(names)), piece("b", piece="battery", weapon="gatling")
    )
    assert [one.attrs["men"] for one in field.world.units.values()] == [500, 200, 100, 400, 100, 96, 48, 150, 96]
    assert [(field.attrs(one)["guns"], field.attrs(one)["horses"]) for one in ("r5", "r6", "b")] == [
        (6, 115),
        (3, 58),
        (6, 62),
    ]


def test_the_map_fills_in_a_fire_and_the_losses_go_on_table_w():
    field = apart(450, blue="battery", red_has={"men": 200, "formation": "heavy-skirmish"})
    ruling = field.rule("fire", "r", "b", grade="ineffectual", minutes=5)
    assert (ruling.args["with"], ruling.result["casualties"]) == (["heavy-skirmish", "cannoneers"], 8)
    assert field.panel("table_w")["blue"] == {"killed": 1, "wounded": 7, "captured": 0, "horses": 76, "guns": 0}
    assert field.heard("blue") == ["Name of b: under rifle fire, with light losses."]
    assert field.view("blue")["panels"] == {}


@pytest.mark.parametrize(
    ("field", "conditions"),
    [
        (lambda: apart(300, facing_deg=0), {"two-ranks", "enfilade"}),
        (lambda: apart(300, facing_deg=315), {"two-ranks", "oblique"}),
        (lambda: apart(300, formation="column", facing_deg=0), {"two-ranks", "target-column"}),
        (lambda: apart(300, "squadron", "company"), {"carbines", "mounted", "target-skirmishers"}),
        (lambda: apart(300, "company", "squadron", red_has={"morale": "shaken"}), {"shaken", "target-cavalry"}),
        (lambda: apart(300, "company", more=[square(144, 100, 8)]), {"target-wood"}),
        (lambda: apart(300, "company", more=[square(144, 100, 8, "village")]), {"target-wall"}),
        (lambda: apart(300, "battery", "battery", limbered=True), {"cannoneers", "unlimbering"}),
    ],
)
def test_the_map_gives_table_r(field, conditions):
    assert set(field().rule("fire", "r", "b", grade="ordinary").args["with"]) == conditions


def test_a_piece_is_removed_at_half_but_a_battery_serves_on_and_leaves_guns_when_it_moves():
    field = Field(piece("r", 100, piece="battery"), piece("b", 160, piece="company"))
    field.rule("fire", "r", "b", casualties=49)
    assert field.world.units["b"].place
    field.rule("pencil", "r", lost=72, horses_lost=96)
    assert field.rule("fire", "r", "b", grade="ordinary").args["efficiency"] == 0.5
    assert field.world.units["b"].place is None
    field.place("r", 92, 100)
    field.go_on()
    assert field.panel("table_w")["red"]["guns"] == 2
    field.rule("pencil", "r", horses_lost=112)
    assert "too few horses" in field.game.rules.remark(
        field.world, field.world.units["r"], field.world.units["r"].place.shifted(9)
    )


def test_the_whole_field_fires_as_things_stood_and_limbered_guns_do_not():
    field = Field(
        piece("r", 100, piece="company"),
        piece("b", 115, piece="company"),
        piece("r2", 60, 140, "battery", limbered=True),
    )
    field.do("umpire", type="rule", procedure="fire", lines="all", dice=[6] * 6)
    assert [one.units for one in field.world.rulings[:-1]] == [("b",), ("r",)]
    assert [field.attrs(one)["lost"] for one in "rb"] == [75, 75]


def test_the_checklist_skips_what_does_not_apply():
    field = Field(piece("r", 50), piece("b", 550))
    assert field.steps() == ALWAYS
    assert field.panel("table_a")["minutes"] == 5
    field.place("r", 500, 100)
    assert field.steps() == ALWAYS | {8: [None]}


def test_an_advance_under_fire_is_doubtful_and_one_that_fails_is_taken_back():
    field = apart(600)
    field.rule("fire", "b", "r", casualties=30)
    assert field.steps()[13] == ["duration"]
    field.rule("duration", "r", dice=[1])
    assert (field.attrs("r")["morale"], 13 in field.steps()) == ("somewhat-shaken", False)
    field.go_on()
    field.place("r", 110, 100)
    assert (field.steps()[2], field.steps()[5]) == ([None], ["possibility"])
    assert not field.rule("possibility", "r", "b", dice=[1]).result["succeeds"]
    assert (field.world.units["r"].place.x_mm, 5 in field.steps()) == (100, False)


def test_a_fight_goes_through_its_steps_and_the_beaten_piece_lies_face_down_until_it_rallies():
    field = touching()
    assert field.steps()[9] == ["ending"]
    assert field.rule("ending", "r", "b", dice=[1]).args["blue_with"] == ["defends-against-infantry"]
    assert (field.steps()[12], 11 in field.steps()) == (["melee"], False)
    assert field.rule("melee", "r", "b", dice=[6, 1], in_turn=False).result["winner"] is None
    assert (field.attrs("r")["lost"], field.attrs("b")["lost"], 12 in field.steps()) == (30, 5, False)

    field.go_on()
    assert field.steps()[10] == ["ending"]
    field.rule("ending", "r", "b", dice=[4])
    assert field.steps()[11] == ["melee"]
    field.rule("melee", "r", "b", dice=[5, 3], in_turn=False)
    red = field.world.units["r"]
    assert (red.piece, red.attrs["morale"], red.place.x_mm < 80) == ("red-half-regiment-face-down", "disordered", True)
    assert (field.panel("table_u")["ratio"], len(field.panel("table_u")["combats"])) == ("3:2", 1)

    field.go_on()
    field.go_on(6)
    assert (field.attrs("r")["morale"], field.attrs("r")["beaten"]) == ("badly-shaken", True)
    field.go_on(3)
    assert (field.attrs("r")["morale"], field.world.units["r"].piece) == ("shaken", "red-half-regiment")


def test_fresh_troops_make_a_new_phase_whose_odds_multiply_the_first():
    field = Field(piece("r", 100), piece("b", 110), piece("r2", 110, 200, facing_deg=0))
    field.rule("ending", "r", "b", dice=[1])
    field.place("r2", 116, 116)
    args = field.rule("ending", ["r", "r2"], "b", dice="auto").args
    assert (args["phases"], args["ratios"], args["red_with"]) == (["3:2"], ["1:2"], ["flank"])


def test_troops_that_come_out_of_hiding_surprise():
    field = Field(piece("r", 70, piece="squadron"), piece("b", 110, formation="column"), terrain=[square(60, 100, 22)])
    field.place("r", 99, 100)
    args = field.rule("ending", "r", "b", dice="auto").args
    assert (args["red_with"], args["blue_with"]) == (["surprises-column"], ["column-against-cavalry"])


@pytest.mark.parametrize(
    ("dice", "captured", "stays"), [([1, 4], 119, True), ([1, 5], 235, False), ([1, 6], 465, False)]
)
def test_troops_that_run_are_taken_if_they_are_pursued(dice, captured, stays):
    field = touching()
    field.rule("melee", "r", "b", dice=dice, in_turn=False)
    assert field.steps()[13] == ["pursuit"]
    field.rule("pursuit", "r", "b")
    assert (field.panel("table_w")["blue"]["captured"], bool(field.world.units["b"].place)) == (captured, stays)
    assert field.panel("table_u")["leads"] == "red"


def test_routes_go_by_table_f_and_stop_at_water_until_it_is_bridged():
    field = Field(piece("r", 100, piece="engineers"), piece("b", 700), terrain=[square(130, 100, 3, "water")])
    field.do("umpire", type="route", unit="r", points=[[200, 100]])
    field.go_on()
    assert field.world.units["r"].place.x_mm == pytest.approx(100 + 88 * MM_A_YARD, abs=0.01)
    field.go_on(5)
    assert field.world.units["r"].place.x_mm < 127
    field.rule("time", "r", task="bridge", yards=80)
    field.go_on(60)
    field.do("umpire", type="route", unit="r", points=[[200, 100]])
    field.go_on(10)
    assert field.world.units["r"].place.x_mm == 200


def test_a_trench_takes_twenty_minutes_and_then_gives_cover():
    field = apart(600)
    field.rule("time", "b")
    field.go_on(19)
    assert "target-entrenched" not in field.rule("fire", "r", "b", grade="ineffectual").args["with"]
    field.go_on()
    assert "target-entrenched" in field.rule("fire", "r", "b", grade="ineffectual").args["with"]
    assert field.panel("table_b") == {
        "start": {"day": 1, "hour": 8, "minute": 0},
        "now": {"day": 1, "hour": 8, "minute": 20},
    }


def test_an_enemy_is_a_bare_presence_until_he_is_nearer():
    assert [apart(yards).enemies("red")[0]["kind"] for yards in (1600, 1400)] == ["troops", "infantry"]


def test_a_courier_rides_three_hundred_yards_a_minute():
    field = Field(piece("r", 100, piece="general"), piece("r2", 100 + 1150 * MM_A_YARD), piece("b", 800))
    field.do("red", type="dispatch", unit="r2", text="Advance.")
    assert field.view("umpire")["dispatches"][0]["due"] == "08:04"


def test_the_referee_names_the_winner_to_both_sides():
    field = apart(600)
    field.do("umpire", type="name-winner", side="red", reason="The hill is taken.")
    assert field.heard("blue") == field.heard("red") and "Red has won. The hill" in field.heard("red")[0]


def test_guns_and_rifles_do_not_fire_in_one_ruling():
    field = Field(piece("r", 100), piece("r2", 100, 130, "battery"), piece("b", 160))
    with pytest.raises(Refused, match="different tables"):
        field.rule("fire", ["r", "r2"], "b", dice="auto")


def test_units_that_have_only_men_losses_and_a_morale_play_on():
    new = Field(piece("r", 100, piece="battery"), piece("b", 160))
    bare = [
        one.but(attrs={"men": one.attrs["men"], "lost": 9, "morale": "running"}) for one in new.world.units.values()
    ]
    first = opening(new.game, bare)
    kept = tuple(one for one in first.events if one.event != "attributes-set")
    table = Tabletop.begun(new.game, first.but(events=kept))
    table.do("umpire", type="advance", turns=45)
    table.do("umpire", type="rule", procedure="fire", unit="b", target="r", args={"grade": "ordinary"})
    assert table.world.units["r"].attrs["horses_lost"] > 0 and "morale" not in table.world.units["r"].attrs
    assert table.view("umpire")["panels"]["table_b"]["start"] is None


@pytest.mark.parametrize(("gap_mm", "hinders"), [(1, True), (3, False)])
def test_pieces_that_touch_are_left_out_of_distant_fire(gap_mm, hinders):
    depth_mm = Field(piece("r", 100)).world.units["r"].size_mm[1]
    field = Field(piece("r", 100), piece("b", 100 + depth_mm + gap_mm))
    fire = field.rule("fire", "r", "b", grade="ineffectual")
    assert any(step.hinders for step in fire.working) == hinders


def test_fire_that_goes_on_and_hits_nobody_is_not_reported_again():
    field = apart(450)
    for casualties in (0, 0, 3):
        field.rule("fire", "r", "b", grade="ordinary", casualties=casualties)
        field.go_on()
    assert field.heard("blue") == [
        "Name of b: under rifle fire, with no losses.",
        "Name of b: under rifle fire, with light losses.",
    ]


def test_troops_that_are_moved_on_to_a_marching_enemy_are_the_attackers():
    field = Field(piece("r", 60), piece("b", 160, piece="squadron"))
    field.do("umpire", type="route", unit="r", points=[[200, 100]])
    field.go_on()
    field.place("b", field.world.units["r"].position.x_mm + 8, 100)
    (item,) = field.panel("table_a")["steps"][8]["items"]
    assert (item["units"], item["targets"]) == (["b"], ["r"])
