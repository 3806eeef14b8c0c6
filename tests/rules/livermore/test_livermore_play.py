import pytest

from companion.errors import BadInput, Refused
from tests.rules.livermore.field import Field, blue, red
from tests.tabletop import square


def conditions(field, unit="r", target="b"):
    return set(field.rule("fire", unit, target, [1]).args["with"])


def test_two_companies_of_skirmishers_at_500_yards_are_the_standard_case():
    fire = Field().rule("fire", "r", "b", [1])
    assert (fire.args["range"], fire.args["with"], fire.result["casualties"]) == (500, [], 0.45)


def test_the_map_gives_the_conditions_of_the_worked_example():
    field = Field(
        red(piece="infantry", companies=4, posture="standing"),
        blue(x_mm=210, piece="infantry", companies=8, formation="column"),
    )
    field.umpire("indices", unit="b", to=[110, 100], gait="double")
    field.umpire("indices", unit="r", target="b", rate="rapid")
    assert field.rule("fire", "r", dice=[6]).result["casualties"] == 160
    assert field.attrs("r")["spent"] == 2


@pytest.mark.parametrize(
    ("firer", "terrain", "wanted"),
    [
        ("skirmishers", [square(209, 100, 12, "village")], {"target-covered"}),
        ("skirmishers", [square(100, 100, 12, "village")], {"rest"}),
        ("artillery", [square(209, 100, 12, "wood")], {"indirect"}),
        ("artillery", [square(209, 100, 20, "marsh"), square(100, 100, 20, "marsh")], {"swamp-case", "soft-ground"}),
        ("artillery", [square(150, 100, 12, "wood")], {"indirect"}),
        ("cavalry", [], set()),
    ],
)
def test_the_ground_gives_conditions(firer, terrain, wanted):
    assert conditions(Field(red(piece=firer), blue(), terrain=terrain)) == wanted


def test_table_two_takes_time_from_fire():
    field = Field(
        red(piece="cavalry"),
        red("guns", y_mm=140, piece="artillery", limbered=True),
        red("line", y_mm=60, piece="infantry"),
        blue(),
    )
    field.umpire("route", unit="line", points=[[180, 60]])
    assert [field.rule("fire", one, "b", [1]).args["minutes"] for one in ("r", "guns", "line")] == [0.5, 0, 0]
    field.turns()
    assert [field.rule("fire", one, "b", [1]).args["minutes"] for one in ("r", "guns")] == [1, 1]


def test_ammunition_runs_out_and_a_wagon_makes_it_good():
    field = Field(red(), blue(companies=50), red("wagon", 60, kind="wagon"), turn_minutes=20)
    assert [field.rule("fire", "r", "b", [1]).args["minutes"] for _ in range(3)] == [20, 5, 0]
    assert "out of ammunition" in field.view("red")["units"][0]["condition"]
    assert field.rule("supply", "wagon", "r").result["left"] == 20_000 - 25 * 384
    assert "spent" not in field.attrs("r")


def test_troops_fire_as_they_began_the_turn():
    field = Field()
    field.rule("fire", "r", "b", [1], base=11)
    assert field.rule("fire", "b", "r", [1]).args["scores"] == 0
    field.turns()
    assert field.rule("fire", "b", "r", [1]).args["scores"] == 2


def test_unanswered_fire_comes_first_and_in_each_part_that_on_and_by_artillery():
    field = Field(red(), red("r2", y_mm=140), red("guns", y_mm=180, piece="artillery"), blue(), blue("b2", y_mm=140))
    for unit, target in (("r", "b"), ("b", "r"), ("r2", "b"), ("guns", "b"), ("b2", "guns")):
        field.umpire("indices", unit=unit, target=target)
    assert [task["units"][0] for task in field.tasks("fire")] == ["b2", "guns", "r2", "r", "b"]


def test_the_whole_field_follows_the_arrows():
    field = Field(red(), blue(), blue("far", 300, 200))
    field.umpire("indices", unit="r", target="far")
    field.umpire("rule", procedure="fire", lines="all", dice="auto")
    assert [one.targets for one in field.world.rulings if one.units == ("r",)] == [("far",)]


def test_guns_that_change_target_must_find_the_range():
    field = Field(red(piece="artillery"), blue(), blue("other", y_mm=160))
    field.rule("fire", "r", "b", [1])
    field.turns()
    field.umpire("indices", unit="r", target="other")
    assert [task["ruling"] for task in field.tasks("fire")] == ["ranging"]
    field.rule("ranging", "r", "other", [1, 2])
    field.turns(2)
    assert field.tasks("fire") == []
    field.turns()
    assert [task["ruling"] for task in field.tasks("fire")] == ["fire"]


def test_a_wooden_house_falls_after_five_battery_minutes():
    field = Field(red(piece="artillery"), blue(companies=20), terrain=[square(209, 100, 12, "village")])
    assert ["target-covered" in conditions(field) for _ in range(6)] == [True] * 5 + [False]


def test_each_score_is_tested_once_and_permanent_dispersal_removes_the_block():
    field = Field()
    field.rule("fire", "r", "b", [1], base=7)
    assert field.rule("dispersal", "b", dice=[6, 6]).args["lost"] == 5
    assert [task["ruling"] for task in field.tasks("results")] == ["fire"] and field.attrs("b")["markers"] == [
        "minute-mark"
    ]
    field.rule("fire", "r", "b", [1], base=4)
    assert [task["ruling"] for task in field.tasks("results")] == ["dispersal", "fire"]
    field.rule("dispersal", "b", dice=[1, 1])
    assert field.chores() == ["Take Name of b off the map"]
    assert field.view("blue")["reports"][-1]["text"] == "Name of b: dispersed for the day."


def test_reserves_that_fail_the_test_halt():
    field = Field(red(lost=15), red("reserve", 60), blue())
    field.umpire("route", unit="reserve", points=[[90, 100]])
    assert field.rule("reserves", "reserve", "r", [1, 2]).args["lost"] == 15
    assert "route" not in field.attrs("reserve")


@pytest.mark.parametrize(("fast", "counters"), [([True] * 10, 1), ([True, False, False, False] * 11, 0)])
def test_ten_fast_minutes_cost_a_counter_and_one_in_four_nothing(fast, counters):
    field = Field(red(x_mm=20, y_mm=500), blue(x_mm=800, y_mm=20), width_mm=2000)
    for hurry in fast:
        field.umpire("route", unit="r", points=[[1900, 500]], pace="double" if hurry else "walk")
        field.turns()
    assert field.attrs("r").get("markers", []) == ["counter"] * counters
    field.umpire("route", unit="r")
    field.turns(10)
    assert "fatigue" not in field.attrs("r")


def test_guns_limber_before_they_march_and_a_line_rallies_after_a_forest():
    field = Field(
        red(piece="artillery"), red("line", 100, 300, "infantry"), blue(x_mm=800), terrain=[square(100, 300, 15)]
    )
    for name in ("r", "line"):
        field.umpire("route", unit=name, points=[[400, field.world.units[name].place.y_mm]])
    field.turns()
    assert field.world.units["r"].place.x_mm == 100
    field.turns()
    assert field.world.units["r"].place.x_mm == pytest.approx(120, abs=0.1)
    edge = field.world.units["line"].place
    field.turns(2)
    assert edge.x_mm > 115 and field.world.units["line"].place == edge


def test_a_charge_leads_through_melee_and_rout_to_pursuit():
    field = Field(
        red(x_mm=180, piece="infantry", companies=2), red("near", 190, 130, "infantry"), blue(piece="infantry")
    )
    field.umpire("route", unit="r", points=[[200, 100]])
    assert field.tasks("crises")
    field.umpire("advance", phase="charges")
    charge = field.rule("charge", "r", "b", [6, 3])
    assert (charge.args["attacker"], charge.result["winner"]) == (192, "attacker")
    for sequel, dice in (("melee", [3, 3]), ("rout", [4]), ("pursuit", [])):
        task = field.tasks("charges")[0]
        assert task["ruling"] == sequel
        field.rule(sequel, task["units"], task["targets"] or None, dice)
    assert (field.attrs("b")["lost"], field.attrs("r")["lost"]) == (3 + 7.5, 3)
    assert field.attrs("b")["out_until"] == 480 + 43 and field.world.units["b"].place.x_mm > 250
    assert [task["ruling"] for task in field.tasks("charges")] == ["dispersal"]


def test_cavalry_does_no_harm_to_lying_skirmishers_and_surprises_from_a_wood():
    field = Field(red(x_mm=170, piece="cavalry"), blue(), terrain=[square(170, 100, 12)])
    field.place("r", 198, 100)
    charge = field.rule("charge", "r", "b")
    assert charge.result["winner"] is None and charge.args["with"] == ["surprise", "defender-skirmishing"]


def test_a_trench_is_dug_as_the_clock_goes_and_then_protects():
    field = Field()
    field.rule("engineering", "b", work="shelter-trench")
    field.umpire("advance", turns=19)
    assert "19 of 20 minutes" in field.tasks("engineers")[0]["text"] and conditions(field) == set()
    field.turns()
    assert conditions(field) == {"target-entrenched"}


def test_a_pontoon_bridge_opens_a_river():
    field = Field(red(piece="engineers", companies=3), blue(x_mm=800), terrain=[square(120, 100, 6, "water")])
    assert field.rule("engineering", "r", work="pontoon-bridge").result["minutes"] == 15
    field.umpire("advance", turns=15)
    field.umpire("route", unit="r", points=[[150, 100]])
    field.turns(3)
    assert field.world.units["r"].place.x_mm == 150


def test_the_tallies_follow_the_game_and_no_player_gets_them():
    field = Field(red(), blue(companies=8), start_minute=451)
    field.rule("fire", "r", "b", [1], base=160)
    panels = field.view("umpire")["panels"]
    assert panels["tally_of_time"] == {"hour": 7, "twenties": 20, "minutes": 11}
    [row] = [one for one in panels["tally_of_losses"] if one["lost"]]
    assert {key: count for key, count in row["pegs"].items() if count} == {"companies": 2, "scores": 6, "men": 2}
    assert field.view("red")["panels"] == {}


@pytest.mark.parametrize("entry", [{"lost": 65}, {"weapon": "3-inch"}, {"formation": "square"}])
def test_an_impossible_unit_is_refused(entry):
    with pytest.raises(BadInput, match="Unit `r`"):
        Field(red(**entry))


def test_troops_that_cease_fire_march_on():
    field = Field()
    field.umpire("indices", unit="r", target="b", to=[150, 100], rushes=True)
    assert field.view("red")["actions"] == []
    (action,) = field.view("umpire")["actions"]
    field.do("umpire", **action["command"])
    assert (field.tasks("fire"), len(field.tasks("movement"))) == ([], 1)
    with pytest.raises(Refused, match="no order to fire"):
        field.do("umpire", **action["command"])


def test_a_firefight_is_reported_when_it_opens_and_when_the_losses_grow():
    field = Field()
    for hole in (33, 33, 33, 52, 33):  # 0.45 men, but for one minute of 4.
        field.rule("fire", "r", "b", [1], pegged=hole)
        field.turns()
    red_hears, blue_hears = ([one["text"] for one in field.view(seat)["reports"]] for seat in ("red", "blue"))
    assert red_hears == ["Name of r: firing on the enemy."]
    assert blue_hears == [
        "Name of b: under rifle fire, with slight losses.",
        "Name of b: still under rifle fire, with considerable losses in all.",
    ]


def test_a_commander_is_told_why_her_troops_have_left_the_map():
    field = Field()
    for hole in (33, 90):
        field.rule("fire", "r", "b", [1], pegged=hole)
        field.turns()
    assert field.view("blue")["reports"][-1]["text"] == "Name of b: under rifle fire, with the loss of every man."


@pytest.mark.parametrize(
    ("ends", "minutes"), [("08:30", 30), ("8.05", 5), ("1:00 PM", 300), ("07:00", 23 * 60), ("08:00", 24 * 60)]
)
def test_the_umpire_alone_is_told_when_the_time_is_up(ends, minutes):
    field = Field(options={"ends": ends})
    field.umpire("advance", turns=1)
    field.umpire("turn-length", minutes=minutes - 2)
    for up in (False, True):
        field.umpire("advance", turns=1)
        field.umpire("turn-length", minutes=1)
        assert field.view("umpire")["panels"]["time_is_up"] is up
    assert "ends_at" not in str(field.view("red"))


def test_running_on_stops_at_the_end_of_the_problem():
    field = Field(options={"ends": "08:30"})
    field.umpire("run-on")
    assert field.view("umpire")["time"] == "08:30"


@pytest.mark.parametrize("ends", ["soon", "24:00", 8.3, True])
def test_an_end_that_is_no_time_of_day_is_refused(ends):
    with pytest.raises(BadInput, match="`ends` is a time of day"):
        Field(options={"ends": ends})


def test_a_commander_hears_why_an_arrow_has_lapsed():
    field = Field(red(), blue(companies=50), turn_minutes=30)
    field.umpire("indices", unit="r", target="b", minutes=60)
    field.rule("fire", "r", "b", [1])
    field.turns(2)
    assert [one["text"] for one in field.view("red")["reports"]][1:] == ["Name of r: out of ammunition."]


def due(field, phase):
    return [task["ruling"] for task in field.tasks(phase) if not task.get("optional")]


def test_horsemen_who_ride_over_skirmishers_are_not_sent_at_them_again():
    field = Field(red(piece="cavalry", x_mm=150), blue())
    field.place("r", 190, 100)
    assert due(field, "charges") == ["charge"]
    assert field.rule("charge", "r", "b").result["winner"] is None
    assert field.tasks("charges") == []


def test_troops_that_only_pass_an_enemy_need_not_charge():
    field = Field(red(piece="cavalry", x_mm=170, y_mm=140), blue())
    field.place("r", 205, 140)
    assert (due(field, "charges"), [task["ruling"] for task in field.tasks("charges")]) == ([], ["charge"])


def test_each_of_two_fights_with_the_same_troops_is_ruled_to_its_end():
    field = Field(red(x_mm=195, companies=4), red("r2", 223, companies=4), blue(companies=2))
    for attacker in ("r", "r2"):
        field.rule("charge", attacker, "b", [6, 6], alone=True)
    for attacker in ("r", "r2"):
        field.rule("melee", attacker, "b", [1, 1])
    assert due(field, "charges") == ["rout", "rout"]


def test_a_charge_is_at_the_enemy_ahead_though_another_is_nearer():
    field = Field(red(piece="cavalry", x_mm=170, y_mm=135), blue(), blue("ahead", 245, 135))
    field.place("r", 205, 135)
    assert [(task["targets"], task.get("optional")) for task in field.tasks("charges")] == [(["ahead"], None)]


def test_table_one_gives_each_of_two_fights_its_own_minutes_and_losses():
    field = Field(red(x_mm=195, companies=4), red("r2", 223, companies=4), blue(companies=2))
    field.rule("charge", "r", "b", [6, 6], alone=True)
    field.rule("charge", "r2", "b", [6, 2], alone=True)
    melees = []
    while due(field, "charges"):
        task = next(one for one in field.tasks("charges") if not one.get("optional"))
        dice = [1, 1] if task["ruling"] == "melee" else [3]
        made = field.rule(task["ruling"], task["units"], task["targets"] or None, dice)
        melees += [(*task["units"], made.args["minutes"])] if task["ruling"] == "melee" else []
    assert melees == [("r", 0), ("r2", 4)]
    assert field.attrs("r2")["lost"] > field.attrs("r")["lost"]


@pytest.mark.parametrize("aside_mm", [0, 12, 20, -26])
def test_a_front_that_meets_part_of_the_enemys_charges(aside_mm):
    field = Field(red(x_mm=170, y_mm=100 + aside_mm), blue())
    field.place("r", field.world.units["b"].position.x_mm - 10, 100 + aside_mm)
    assert due(field, "charges") == ["charge"]


def test_troops_dragged_sideways_at_an_enemy_charge_him():
    field = Field(red(x_mm=209, y_mm=160), blue())
    field.umpire("shift", units=["r"], dy_mm=-32)
    assert due(field, "charges") == ["charge"]


def test_horsemen_who_have_ridden_over_skirmishers_can_be_charged():
    field = Field(red(piece="cavalry", x_mm=150), blue(), blue("horse", 300, piece="cavalry"))
    field.place("r", 190, 100)
    field.rule("charge", "r", "b")
    field.place("horse", 205, 100)
    assert [(task["units"], task["targets"]) for task in field.tasks("charges")] == [(["horse"], ["r"])]


def test_a_want_of_ammunition_is_not_reported_at_every_turn_of_a_march():
    field = Field(red(x_mm=40), blue(x_mm=400))
    field.rule("fire", "r", "b", [1], minutes=25)
    field.umpire("indices", unit="r", target="b", to=[200, 100])
    field.turns(4)
    assert sum("out of ammunition" in one["text"] for one in field.view("red")["reports"]) <= 1
