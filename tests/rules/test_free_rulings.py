import pytest

from companion import api
from companion.errors import BadInput, Refused
from companion.rules.free.fights.outcome import in_words, read_outcomes
from tests.rules.reisswitz.field import MM_A_PACE, Field, says, strip
from tests.tabletop import unit

BRIGADE = {"id": "brigade", "name": "Blue Brigade", "side": "blue"}
every_umpired_game = pytest.mark.parametrize("rules", ["free", "reisswitz", "totten"])


def duel(rules="free", **more):
    return Field(unit("r", "red", 300, 300, men=600), unit("b", "blue", 330, 300, men=300), rules=rules, **more)


def brigade(*strengths, **more):
    blocks = [unit(f"b{n}", "blue", 330, 280 + 20 * n, parent="brigade", **one) for n, one in enumerate(strengths)]
    return Field(unit("r", "red", 300, 290), *blocks, bodies=[BRIGADE], rules="free", **more)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("Falls back, 20 men", "falls back, loses 20 men"),
        ("ROUT -2 steps", "routs, loses 2 steps"),
        ("retires 150 yards and loses one step", "falls back 183 paces, loses 1 step"),
        ("Shaken (12,5)", "loses 12.5 men"),
        ("1,200 men", "loses 1200 men"),
        ("holds / 10%", "holds, loses 10%"),
        ("10 men lost by the attacker", "attacker loses 10 men"),
        ("attacker holds and defender routs, 5 men", "attacker holds; defender routs, loses 5 men"),
        ("both lose a step", "attacker loses 1 step; defender loses 1 step"),
        ("does not rout; pinned for 2 turns", ""),
        ("breaks through", ""),
        ("D2", ""),
    ],
)
def test_words_are_understood_and_read_back_the_same(typed, understood):
    assert in_words(read_outcomes(typed)) == understood
    assert read_outcomes(understood) == read_outcomes(typed)


@pytest.mark.parametrize(
    "typed", ["falls back 20", "10-20 men", "1/2", "d6 men", "3 hits", "attacker routs defender", "120%"]
)
def test_words_that_could_mean_two_things_are_refused(typed):
    with pytest.raises(BadInput):
        read_outcomes(typed)


@pytest.mark.parametrize(("odds", "faces"), [("1:9", 1), ("1:2", 2), ("1:1", 3), ("3:2", 4), ("2 to 1", 4), ("5:1", 5)])
def test_the_odds_share_out_the_faces(odds, faces):
    field = duel()
    thrown = [field.rule("free", "r", "b", [face], odds=odds, outcome="holds") for face in range(1, 7)]
    assert [one.result["favoured"] for one in thrown] == ["defender"] * (6 - faces) + ["attacker"] * faces


def test_after_the_throw_he_answers_in_his_own_words():
    field = duel()
    field.do("umpire", type="rule", procedure="free", unit="r", target="b", args={"odds": "2:1"}, dice=[6])
    assert field.view("umpire")["pending"]["question"]["options"][0] == "defender routs"
    assert field.view("red")["question"] is None
    with pytest.raises(BadInput, match="is no outcome"):
        field.do("umpire", type="answer", choice="fals bak")
    field.do("umpire", type="answer", choice="falls back, 40 men; attacker 10 men")
    assert (field.lost("r"), field.lost("b"), field.world.rulings[-1].dice) == (10, 40, (6,))


@every_umpired_game
def test_troops_that_fall_back_go_straight_away_from_the_enemy_and_their_block_must_follow(rules):
    field = duel(rules)
    field.rule("free", "r", "b", outcome="falls back, 30 men")
    place = field.world.units["b"].place
    assert (place.x_mm, place.y_mm, place.facing_deg) == (pytest.approx(330 + 250 * MM_A_PACE, abs=0.01), 300, 270)
    assert [(one["unit"], one["kind"]) for one in field.view("umpire")["chores"]] == [("b", "move")]
    assert field.lost("b") == 30
    assert field.condition("b").startswith("shaken" if rules == "totten" else "falling back")
    field.do("umpire", type="undo")
    assert (field.lost("b"), field.view("umpire")["chores"]) == (0, [])


@every_umpired_game
def test_a_side_hears_of_its_own_troops_alone_and_no_figure(rules):
    heard = []
    for outcome in ("holds", "routs, 123 men"):
        field = duel(rules)
        field.rule("free", "r", "b", outcome=outcome)
        heard.append(field.reports("red"))
    assert heard == [["Name of r: in action, with no losses."]] * 2
    assert field.reports("blue")[0].startswith("Name of b: routed, and in flight, with ")
    assert "123" not in field.reports("blue")[0]


def test_routed_troops_turn_about_and_stay_routed_until_they_are_rallied():
    field = duel()
    field.rule("free", "r", "b", outcome="routs, 2 steps")
    field.advance(30)
    assert (field.world.units["b"].place.facing_deg, field.condition("b")) == (90, "routed, crippling losses")
    field.rule("free", "b", outcome="rallies")
    assert field.condition("b") == "crippling losses"


def test_falling_back_passes_with_time_and_ends_a_route():
    field = duel()
    field.do("umpire", type="route", unit="b", points=[[100, 300]])
    field.rule("free", "b", outcome="falls back 80 paces")
    field.advance(5)
    assert (field.condition("b"), field.world.units["b"].place.x_mm) == ("fresh", 337.5)


def test_water_stops_a_retreat():
    field = duel(terrain=[strip("water", 345, 360)])
    assert says(field.rule("free", "r", "b", outcome="routs"), "as far as the water")
    assert 340 < field.world.units["b"].place.x_mm < 345


def test_troops_go_on_through_a_block_that_stands_where_they_would_stop():
    field = Field(unit("r", "red", 300, 300), unit("b", "blue", 330, 300), unit("reserve", "blue", 353, 300))
    field.rule("free", "r", "b", outcome="falls back")
    assert 0 < field.world.units["b"].outline.distance(field.world.units["reserve"].outline) < 2
    assert field.world.units["b"].place.x_mm > 353


@pytest.mark.parametrize(("face", "suggested"), [(6, "holds"), (1, "falls back")])
def test_troops_named_alone_hold_if_the_die_favours_them(face, suggested):
    field = duel()
    field.do("umpire", type="rule", procedure="free", unit="r", args={"odds": "1:1"}, dice=[face])
    assert field.state.pending.question.options[0] == suggested


def test_a_body_shares_men_by_strength_and_is_reported_as_one():
    field = brigade({"men": 400}, {"men": 200})
    field.rule("free", "r", "brigade", outcome="falls back, 100 men")
    assert (field.lost("b0"), field.lost("b1")) == (67, 33)
    assert field.world.units["b1"].place.y_mm - field.world.units["b0"].place.y_mm == 20
    assert field.reports("blue") == ["Blue Brigade: falling back, with considerable losses."]


def test_steps_fall_whole_and_troops_with_none_left_leave_the_map():
    field = brigade({"steps": 1}, {"steps": 3})
    assert says(field.rule("free", "r", "brigade", outcome="2 steps"), "has 2 of 3 steps left")
    assert (field.condition("b0"), field.condition("b1")) == ("no longer fit to fight", "heavy losses")
    assert [(one["unit"], one["kind"]) for one in field.view("umpire")["chores"]] == [("b0", "take-off")]


def test_in_reisswitz_a_step_is_an_exchange_piece_or_a_gun_and_a_rout_recovers_by_the_book():
    field = Field(unit("r", "red", 300, 300), unit("b", "blue", 330, 300, piece="battery"))
    field.rule("free", "r", "b", outcome="attacker routs, 1 step; defender 1 step")
    assert (field.lost("r"), field.attr("r", "beaten"), field.attr("b", "guns_lost")) == (75, "defeated", 1)
    field.advance(10)
    assert field.world.units["r"].piece != "red-half-battalion"
    assert field.attr("r", "beaten") is None


@pytest.mark.parametrize("rules", ["livermore", "totten"])
def test_a_game_in_yards_rules_in_yards(rules):
    free = api.rule(rules, "free", {"outcome": "falls back 150 yards"})
    assert free["summary"] == "Falls back 150 yards"

    table = "d6; to 100 yards; to 300 yards\n1-6; routs 200 yards; holds"
    ruled = api.rule(rules, "table", {"text": table, "column": "to 100 yards"}, dice=[1])
    assert ruled["working"][-1]["text"].endswith(": routs 200 yards")
    with pytest.raises(Refused, match="beyond the table's 300"):
        api.rule(rules, "table", {"text": table, "range": 400}, dice=[1])
