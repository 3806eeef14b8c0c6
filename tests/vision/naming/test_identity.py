"""Which block is which, from places alone."""

import cmath
import math
import random

import pytest

from companion.game.proposing.readings import FAINT, UNSURE_IDENTITY, Expected, Seen
from companion.vision.naming.ground import Shows
from companion.vision.naming.identity import Sighting, identify
from tests.vision.tables import KIT, at

FOOT, EXCHANGE, HORSE, SKIRMISHERS = "red-half-battalion", "red-exchange", "red-squadron", "red-skirmishers"


def body(name, places, piece=FOOT):
    return [Expected(f"{name}{n}", piece, place, name) for n, place in enumerate(places)]


def column(head_mm, count=4, y_mm=100):
    return [at(head_mm - 11 * n, y_mm) for n in range(count)]


def sighting(piece, place, doubt=None):
    return Sighting((Seen(None, piece, place, 0.3 if doubt else 1, doubt),))


def read(expected, in_view, otherwise=Shows.BARE_MAP):
    """`in_view` holds sightings, or the places of half-battalions."""
    in_view = [one if isinstance(one, Sighting) else sighting(FOOT, one) for one in in_view]

    def shows(block):
        taken = any(one.readings[0].place.distance_mm(block.place) < 3 for one in in_view)
        return Shows.ANOTHER_PIECE if taken else otherwise

    return identify(in_view, expected, KIT.pieces, shows)


def ids(reading):
    return [block.id for block in reading.seen]


def doubts(reading):
    return [block.doubt for block in reading.seen if block.doubt]


@pytest.mark.parametrize("spacings", [1, 2, 3])
def test_a_column_that_marches_by_its_own_spacing_keeps_its_order(spacings):
    places = column(200, 8)
    expected = body("a", places[:3]) + body("b", places[3:])
    reading = read(expected, column(200 + 11 * spacings, 8))
    assert (ids(reading), doubts(reading)) == ([block.id for block in expected], [])


def test_a_block_that_leaves_a_column_takes_no_other_with_it():
    reading = read(body("a", column(200)), [*column(200, 3), at(170, 140)])
    assert ids(reading) == ["a0", "a1", "a2", "a3"]


def test_two_bodies_that_deploy_from_one_column_stay_apart():
    places = column(200, 8)
    expected = body("a", places[:4]) + body("b", places[4:])
    lines = [at(x_mm, 70 + 21 * n) for x_mm in (215, 165) for n in range(4)]
    reading = read(expected, lines)
    assert ([name[0] for name in ids(reading)], doubts(reading)) == ([*"aaaabbbb"], [])


@pytest.mark.parametrize("seed", range(5))
def test_bodies_are_known_by_their_make_up_after_a_long_march_and_a_wheel(seed):
    chance, expected, in_view = random.Random(seed), [], []
    make_ups = [[FOOT] * 4, [FOOT] * 3, [FOOT, EXCHANGE, FOOT], [SKIRMISHERS] * 3, [FOOT, FOOT, HORSE], [FOOT] * 2]
    homes = [complex(100 + 200 * (n % 3), 100 + 200 * (n // 3)) for n in range(len(make_ups))]
    for number, (pieces, start, end) in enumerate(zip(make_ups, homes, chance.sample(homes, len(homes)), strict=True)):
        wheel_deg = chance.uniform(-60, 60)
        for n, piece in enumerate(pieces):
            expected.append(Expected(f"{number}-{n}", piece, at(start.real + 25 * n, start.imag, 0)))
            point = end + 10 + cmath.rect(25 * n, math.radians(wheel_deg)) + chance.gauss(0, 0.5)
            in_view.append(sighting(piece, at(point.real, point.imag, wheel_deg % KIT.pieces[piece].symmetry)))
    assert ids(read(expected, in_view)) == [block.id for block in expected]


def test_a_body_is_known_by_its_make_up_though_it_has_changed_its_formation():
    expected = body("a", column(100, 3)) + body("b", column(100, 4, y_mm=200))
    reading = read(expected, [at(180, 190 + 21 * n) for n in range(3)] + [at(180, 60 + 21 * n) for n in range(4)])
    assert [name[0] for name in ids(reading)] == [*"aaabbbb"]


def test_two_like_bodies_that_could_each_be_the_other_are_doubtful():
    expected = body("a", column(200, y_mm=50)) + body("b", column(200, y_mm=250))
    assert doubts(read(expected, column(100, y_mm=150) + column(300, y_mm=150))) == [UNSURE_IDENTITY] * 8


def test_orders_tell_two_like_blocks_apart():
    expected = [Expected("a", FOOT, at(100, 100), bound_for=at(150, 200)), Expected("b", FOOT, at(100, 200))]
    reading = read(expected, [at(151, 201), at(150, 100)])
    assert (ids(reading), doubts(reading)) == (["a", "b"], [])


def test_no_march_is_too_long_to_be_matched():
    assert ids(read(body("a", [at(10, 10)]), [at(3000, 2000)])) == ["a0"]


def test_an_exchanged_block_keeps_its_id_though_a_like_one_has_left_the_table():
    expected = [Expected("worn", EXCHANGE, at(100, 100)), Expected("lost", FOOT, at(190, 100))]
    reading = read(expected, [at(100, 100)])
    assert (ids(reading), reading.missing) == (["worn"], ("lost",))


def test_a_block_under_another_is_not_missing():
    expected = [Expected("under", HORSE, at(100, 100)), Expected("top", FOOT, at(130, 100))]
    reading = read(expected, [at(100, 100)])
    assert (ids(reading), reading.missing) == (["top"], ())


@pytest.mark.parametrize("hidden", [Shows.NOTHING, Shows.SOMETHING])
def test_a_hidden_body_is_not_taken_for_a_like_one_elsewhere(hidden):
    reading = read(body("a", column(100)), column(400), otherwise=hidden)
    assert (ids(reading), reading.missing) == ([None] * 4, ())


@pytest.mark.parametrize("x_mm", [100, 130])
def test_the_block_that_was_there_settles_a_doubt_between_two_types(x_mm):
    torn = Sighting(tuple(Seen(None, piece, at(x_mm, 100), 0.3, "it may be another") for piece in (EXCHANGE, FOOT)))
    [block] = read(body("a", [at(100, 100)]), [torn]).seen
    assert (block.id, block.piece, block.doubt) == ("a0", FOOT, None)


@pytest.mark.parametrize(("x_mm", "left"), [(100.5, []), (130, [FAINT])])
def test_a_faint_block_is_doubtful_only_if_it_has_moved(x_mm, left):
    assert doubts(read(body("a", [at(100, 100)]), [sighting(FOOT, at(x_mm, 100), FAINT)])) == left


def test_bodies_stay_apart_in_a_press_that_hides_the_places_which_they_left():
    front = [*body("a", [at(324, 184), at(323.6, 205)]), Expected("a2", SKIRMISHERS, at(355, 178), "a")]
    expected = front + body("b", [at(x_mm, 205) for x_mm in (308, 296, 284, 273)])
    places = [at(347, 185), at(346.6, 206), at(327, 214), at(314.5, 207), at(302.5, 205), at(291.5, 205)]
    in_view = [*(sighting(FOOT, place) for place in places), sighting(SKIRMISHERS, at(358, 162))]
    reading = identify(
        in_view, expected, KIT.pieces, lambda block: Shows.SOMETHING if block.id in ("a1", "b0") else Shows.BARE_MAP
    )
    assert [name[0] for name in ids(reading)] == [*"aabbbba"]
