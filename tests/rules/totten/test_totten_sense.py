"""The sense of the rules, whatever their figures."""

from fractions import Fraction
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from companion import rules
from companion.game.ruling.reckoning import reckon, reckon_chances
from companion.rules.totten.fire.arguments import Condition
from companion.rules.totten.forces.morale import STATES, after_rest, rank, worse_of

TOTTEN = rules.load("totten")
quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)
dice = st.lists(st.integers(1, 6), min_size=3, max_size=3)


def two(low, high):
    return st.tuples(st.integers(low, high), st.integers(low, high)).map(sorted)


def result(procedure, faces=(), **args):
    return reckon(TOTTEN, procedure, args, faces, None)["result"]


def chance(procedure, outcome, **args):
    [case] = reckon_chances(TOTTEN, procedure, args)["cases"]
    return sum(Fraction(one["chance"]) for one in case["outcomes"] if one["text"].startswith(outcome))


@quick
@given(
    st.sampled_from(["infantry", "gatling", "12-pounder", "3-inch", "hotchkiss"]),
    *(two(0, 4500), two(0, 600), two(0, 10)),
    st.lists(st.sampled_from(get_args(Condition)), max_size=3),
    dice,
)
def test_more_fire_never_does_less_harm(weapon, yards, size, minutes, conditions, faces):
    def hit(n):
        args = {"range": yards[1 - n], "men" if weapon == "infantry" else "guns": size[n], "minutes": minutes[n]}
        return result("fire", faces, weapon=weapon, **args, **{"with": conditions})

    less, more = hit(0), hit(1)
    assert all((less[key] or 0) <= (more[key] or 0) for key in ("casualties", "killed", "wounded", "horses"))


@quick
@given(two(0, 100))
def test_more_loss_never_steadies_a_unit(lost):
    holding = [chance("duration", "They keep", lost=one) for one in lost]
    advancing = [chance("possibility", "They succeed", case="advance-under-light-fire", lost=one) for one in lost]
    assert holding[0] >= holding[1] and advancing[0] >= advancing[1]


@quick
@given(two(0, 120), two(0, 130), st.sampled_from([3, 6]))
def test_more_loss_never_mends_a_battery(men, horses, guns):
    less, more = (result("strength", unit="battery", guns=guns, lost=men[n], horses_lost=horses[n]) for n in (0, 1))
    assert less["efficiency"] >= more["efficiency"] and less["mobile"] >= more["mobile"]
    assert less["guns_lost"] <= more["guns_lost"] <= guns and less["caissons_lost"] <= more["caissons_lost"]


@quick
@given(two(1, 300), st.integers(1, 30))
def test_better_odds_never_win_less_often(blue, red):
    worse, better = (chance("odds", "Blue", ratios=f"{one}:{red}") for one in blue)
    assert worse <= better


@quick
@given(st.sampled_from(STATES), st.sampled_from(STATES[3:]), two(0, 50))
def test_a_setback_never_lifts_morale_and_rest_never_lowers_it(state, setback, minutes):
    assert rank(worse_of(state, setback)) >= max(rank(state), rank(setback))
    short, long = (abs(rank(after_rest(state, one, TOTTEN.tables)[0])) for one in minutes)
    assert abs(rank(state)) >= short >= long
