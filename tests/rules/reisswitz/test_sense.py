"""What must hold whatever the figures are."""

import random
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import rules
from companion.errors import BadInput, CompanionError
from companion.game.ruling.working import INVENTED
from companion.rules.reisswitz import figures
from tests.rules.reisswitz.field import RULES, Field, pick, result, ruling, strip, stroke
from tests.tabletop import square, unit

FACES = range(1, 7)
firers = st.sampled_from(["half-battalion", "skirmishers", "jaegers-in-cover", "12-pounder", "6-pounder", "howitzer"])
ranges, strengths = st.integers(0, 2200), st.integers(1, 24)


def mean_points(**args):
    return sum(result("fire", [face], **args)["points"] for face in FACES) / 6


def chance_of_the_attacker(**args):
    made = [ruling("melee", [face, 4], **args) for face in FACES]
    if retires := made[0]["result"]["retires"]:
        return Fraction(retires == "defender")
    winners = [one["result"]["winner"] for one in made if len(one["dice"]) == 1]
    return Fraction(winners.count("attacker"), len(winners))


@given(firers, ranges, ranges)
def test_fire_is_no_better_from_further_off(firer, one, other):
    assert mean_points(firer=firer, range=min(one, other)) >= mean_points(firer=firer, range=max(one, other))


@given(firers, ranges)
def test_cover_and_bad_effect_never_help_the_firer(firer, paces):
    fire = {"firer": firer, "range": paces}
    assert max(mean_points(**fire, with_="cover"), mean_points(**fire, effect="bad")) <= mean_points(**fire)


@given(strengths, strengths, st.sampled_from(["infantry", "cavalry,infantry"]))
def test_more_men_or_a_step_never_hurt_the_attacker(attacker, defender, arms):
    fight = {"attacker": attacker, "defender": defender, "arms": arms}
    more_men, a_step = (chance_of_the_attacker(**fight | help) for help in ({"attacker": attacker + 1}, {"shift": 1}))
    assert min(more_men, a_step) >= chance_of_the_attacker(**fight)


@given(strengths, strengths, st.sampled_from([0.1, 0.3, 1 / 3, 450]))
def test_the_die_depends_on_the_ratio_alone(attacker, defender, factor):
    def die(scale):
        sides = {"attacker": str(attacker * scale), "defender": str(defender * scale)}
        return pick(result("melee", [4], **sides), "die", "retires")

    assert die(figures.exact(factor)) == die(1)


@pytest.mark.parametrize("shift", range(5))
def test_the_faces_give_the_odds_that_the_ruling_states(shift):
    wins, losses = map(int, result("melee", [4], attacker=1, defender=1, shift=shift)["odds"].split(":"))
    assert chance_of_the_attacker(attacker=1, defender=1, shift=shift) == Fraction(wins, wins + losses)


@pytest.mark.parametrize("effect", ["good", "bad"])
def test_the_spread_is_the_six_pounders_first_row(effect):
    row = [result("fire", [face], firer="6-pounder", range=1, effect=effect)["points"] for face in FACES]
    assert result("spread", effect=effect, best=60)["scores"] == sorted(row, reverse=True)


def test_code_and_tables_cite_the_same_sources_and_the_editions_are_second_hand():
    cited = {(figure.source, figure.caveat) for figure in RULES.tables.values()}
    in_code = (figures.ARTICLE, figures.EDITION_E, figures.EDITION_J, INVENTED)
    assert cited == {(one.source, one.caveat) for one in in_code}
    assert all((one.mark == "reconstructed") == (one.source == INVENTED.source) for one in RULES.tables.values())


def test_a_clubs_figure_is_used_and_marked_as_its_own():
    club = rules.load("reisswitz", {"fire": {"half-battalion": {"band-4": [1, 2, 3, 4, 5, 7]}}})
    made = ruling("fire", [6], club, firer="half-battalion", range=350)
    assert made["result"]["points"] == 7
    assert {step["caveat"] for step in made["working"] if step["label"] in ("Table", "Die")} == {"house rule"}


def test_a_die_that_is_all_blanks_is_refused():
    with pytest.raises(BadInput, match="for ever"):
        rules.load("reisswitz", {"faces": {"II": ["-"] * 6}})


def extreme(value, figure, chance):
    """Any value that a club's file may hold in place of this one."""
    if isinstance(value, dict):
        return {key: extreme(one, figure, chance) for key, one in value.items()}
    if isinstance(value, list):
        return [extreme(one, figure, chance) for one in value]
    if isinstance(value, bool | str):
        return chance.choice(figure.words[1:]) if getattr(figure, "words", None) else value
    return chance.choice([figure.least, figure.least, figure.least + 2.5, 1e7])


def any_arguments(form, chance):
    values = {
        "number": lambda field: chance.choice([0, 1, 2, 3, 12, 250]),
        "text": lambda field: "Fog comes down.",
        "switch": lambda field: chance.random() < 0.5,
        "choice": lambda field: chance.choice([one for one in field["options"] if one != "ask"]),
        "choices": lambda field: chance.sample(field["options"], 2),
    }
    shown = [field for field in form if field["group"] != "hidden"]
    wanted = [field for field in shown if chance.random() < (0.6 if field["required"] else 0.12)]
    return {field["name"]: values[field["control"]](field) for field in wanted}


def brawl(chance, tables=None):
    """Every procedure with any troops and any arguments. Only a clear refusal may stop one."""
    pieces = ("half-battalion", "half-battalion", "exchange", "squadron", "battery", "skirmishers", "commander")
    units = [
        unit(f"{side}{n}", side, chance.uniform(90, 150), chance.uniform(280, 320), piece)
        | {"name": f"{side}-{'abcdefg'[n]}"}
        for side in ("red", "blue")
        for n, piece in enumerate(pieces)
    ]
    terrain = [square(95, 285, 10), strip("water", 118, 122), stroke("bridge", (116, 300), (124, 300))]
    field, made = Field(*units, terrain=terrain, tables=tables), set()
    for procedure in chance.sample(RULES.procedures * 4, 4 * len(RULES.procedures)):
        ids = list(field.world.units)
        chosen = {
            key: chance.sample(ids, chance.choice([1, 1, 2])) for key in ("unit", "target") if chance.random() < 0.9
        }
        args = any_arguments(procedure.arguments.form(), chance)
        with suppress(CompanionError):
            field.do("umpire", type="rule", procedure=procedure.name, args=args, dice="auto", **chosen)
            made.add(procedure.name)
        mover, x_mm = chance.choice(ids), chance.uniform(90, 150)
        if mover in field.world.units and chance.random() < 0.3:
            field.remark(mover, x_mm)
            field.place(mover, x_mm, 300)
        if chance.random() < 0.15:
            field.advance(chance.choice([1, 1, 20]))
    return field, made


@pytest.mark.parametrize("seed", range(4))
def test_reports_and_conditions_hold_no_figures_and_name_no_enemy(seed):
    field, made = brawl(random.Random(seed))
    assert len(made) > 15
    for side, enemy in (("red", "blue"), ("blue", "red")):
        words = field.reports(side) + [one.get("condition", "") for one in field.view(side)["units"]]
        assert not re.search(rf"{enemy}-|(?<!\()\d", " ".join(words))


@pytest.mark.parametrize("seed", range(4))
def test_no_figure_that_a_club_may_write_breaks_a_rule(seed):
    chance = random.Random(seed)
    # Each figure has its own dice, so that a new one does not change the others.
    club = {
        path: {"value": extreme(figure.value, figure, random.Random(f"{seed} {path}"))}
        for path, figure in RULES.tables.items()
    }
    _, made = brawl(chance, club)
    assert len(made) > 10
