"""The sense of the rules, over any values."""

from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules.livermore.fire.arguments import Condition
from companion.rules.livermore.forces.record import Weapon
from tests.rules.livermore.field import result

seeded = settings(derandomize=True, deadline=None, max_examples=150)
faces = st.integers(1, 6)
throws = st.tuples(faces, faces)
factors = st.lists(st.floats(0.1, 10), max_size=3)
STEADINESS = ["permanent", "temporary", "holds"]


def two(numbers):
    return st.tuples(numbers, numbers).map(sorted)


@seeded
@given(
    st.sampled_from(get_args(Weapon)),
    st.lists(st.sampled_from(get_args(Condition)), max_size=4),
    two(st.floats(0, 5000)),
    two(st.floats(0.1, 50)),
    two(st.floats(0, 30)),
    two(st.floats(0, 6)),
    two(faces),
)
def test_more_fire_never_does_less_harm(weapon, conditions, ranges, units, minutes, scores, pips):
    less, more = (
        result(
            "fire",
            [pips[n]],
            weapon=weapon,
            with_=conditions,
            range=ranges[1 - n],
            units=units[n],
            minutes=minutes[n],
            scores=scores[1 - n],
        )
        for n in (0, 1)
    )
    assert less["casualties"] <= more["casualties"]


@seeded
@given(two(st.floats(0, 64)), factors, throws)
def test_more_loss_never_steadies_a_unit(lost, own, dice):
    less, more = (result("dispersal", dice, lost=men, factors=own) for men in lost)
    assert STEADINESS.index(more["outcome"]) <= STEADINESS.index(less["outcome"])
    assert result("strength", lost=lost[1])["efficiency"] <= result("strength", lost=lost[0])["efficiency"]


@seeded
@given(two(st.floats(1, 2000)), st.floats(1, 2000), st.sampled_from(["infantry", "cavalry"]), factors, throws)
def test_more_attackers_never_lose_what_fewer_win(attackers, defender, arm, own, dice):
    fewer, more = (result("charge", dice, attacker=men, defender=defender, arm=arm, factors=own) for men in attackers)
    order = ["defender", "draw", "attacker"]
    assert order.index(fewer["winner"]) <= order.index(more["winner"])


@seeded
@given(st.floats(1, 10), st.lists(st.floats(0.5, 2), max_size=5))
def test_the_board_strays_from_arithmetic_by_at_most_half_a_hole_a_move(start, own):
    peg = result("peg", start=start, factors=own)
    allowed = 10 ** ((len(own) + 1) / 40) * 1.06
    assert 1 / allowed <= peg["value"] / peg["exact"] <= allowed


@seeded
@given(st.sampled_from(["infantry", "cavalry"]), two(st.floats(0, 60)), st.sampled_from([1, -1]))
def test_a_steeper_slope_is_never_quicker(troops, slopes, way):
    gentle, steep = (result("march", troops=troops, slope=way * slope)["yards"] for slope in slopes)
    assert steep <= gentle
