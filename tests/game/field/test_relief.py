import math

import numpy as np
import pytest

from companion.game.field.relief import Heights, height_m, slope_deg, steepest_deg
from companion.game.field.terrain import Feature, Terrain
from companion.game.truth.world import Ground
from tests.ground import HILL, contour, ring


def ground(*features, **more):
    return Ground(841, 594, 8000, Terrain(map(Feature.of, features)), **more)


def along(land, xs, y=300):
    return [height_m(land, (x, y)) for x in xs]


def test_a_map_with_no_heights_is_flat():
    assert (height_m(ground(), (5, 5)), slope_deg(ground(), (0, 0), (9, 9))) == (0, 0)


def test_the_ground_slopes_evenly_between_rings_and_is_level_outside_the_ring_at_nought():
    assert along(ground(*HILL), (100, 350, 361.5, 374, 386, 414, 800)) == pytest.approx(
        [0, 0, 5, 15, 25, 25, 0], abs=0.3
    )


def test_a_summit_rises_a_little_above_its_ring_and_a_hollow_sinks_below():
    crater = ground(ring(60, 10), ring(40, 20), ring(30, 20), ring(15, 10))
    assert 30 < height_m(ground(*HILL), (400, 300)) < 35
    assert 5 < height_m(crater, (400, 300)) < 10
    assert along(crater, (100, 365)) == pytest.approx([0, 20], abs=0.1)


@pytest.mark.parametrize(
    ("rings", "plain_m", "middle_m"),
    [
        ([(20, 30)], 0, 32.5),
        ([(20, -10)], 0, -12.5),
        ([(40, 110), (20, 120)], 100, 122.5),
        ([(40, 50), (20, 40)], 50, 37.5),
    ],
)
def test_hills_and_hollows_lie_in_a_plain(rings, plain_m, middle_m):
    assert along(ground(*(ring(*one) for one in rings)), (50, 400)) == pytest.approx([plain_m, middle_m], abs=0.3)


def test_the_plain_does_not_rise_from_a_low_hill_to_a_high_one():
    land = ground(ring(20, 10, x_mm=150), ring(20, 30, x_mm=650))
    assert along(land, (150, 400, 650)) == pytest.approx([12.5, 0, 32.5], abs=0.3)


@pytest.mark.parametrize("ends", [(0, 594), (200, 400)])
def test_a_lone_line_is_a_ridge_too_gentle_to_hinder(ends):
    land = ground(contour(20, (400, ends[0]), (400, ends[1])))
    assert along(land, (300, 400, 500)) == pytest.approx([0, 20, 0], abs=0.5)
    assert 3 < steepest_deg(land, (300, 300), (500, 300)) < 5


@pytest.mark.parametrize("ends", [(0, 594), (250, 350)])
def test_open_lines_make_a_hillside_that_is_level_beyond_the_last(ends):
    land = ground(*(contour(10 * n, (400 + 10 * n, ends[0]), (400 + 10 * n, ends[1])) for n in range(4)))
    assert along(land, (100, 405, 415, 425, 800)) == pytest.approx([0, 5, 15, 25, 30], abs=1)
    degrees = round(math.degrees(math.atan(10 / 80)), 1)
    assert [slope_deg(land, (405, 300), end) for end in ((425, 300), (402, 300), (405, 320))] == [degrees, -degrees, 0]
    assert steepest_deg(land, (800, 300), (100, 300)) == degrees


def test_a_ring_in_the_low_ground_beside_a_hillside_is_a_knoll_and_one_on_it_a_hollow():
    slope = contour(10, (400, 0), (400, 594)), contour(20, (600, 0), (600, 594))
    assert along(ground(*slope, ring(20, 10, 300), ring(20, 10, 500)), (300, 500)) == pytest.approx(
        [12.5, 7.5], abs=0.3
    )


def test_a_ring_that_a_hand_did_not_quite_close_is_still_a_hill():
    land = ground(contour(20, (380, 282), (380, 320), (420, 320), (420, 280), (382, 280)))
    assert along(land, (100, 400)) == pytest.approx([0, 22.5], abs=0.3)


@pytest.mark.parametrize(
    "features",
    [
        [contour(0, (1, 1), (9, 9))],
        [contour(10, (1, 1), (9, 9)), contour(20, (20, 20), (30, 30))],
        [ring(20, 10), ring(20, 20), ring(20, 20)],
        [ring(20, 1e300), ring(0.001, -1e300)],
        [contour(10, (0, 0), (50, 50), (50, 0), (0, 50), (0, 0)), contour(5, (-1e5, 9), (1e5, 9))],
        [contour(10, (0, 0), (50, 0), (20, 0), (0, 0))],
    ],
)
def test_contours_that_make_no_sense_still_give_heights(features):
    assert np.isfinite(along(ground(*features), range(-100, 1000, 50))).all()


def test_a_height_image_prevails_over_contours_and_survives_being_stored():
    heights = Heights.model_validate(Heights.of(np.array([[0, 1], [0, 0.5]]), 100, 200).plain())
    land = ground(*HILL, heights=heights)
    assert along(land, (0, 420.5, 841), y=0) + along(land, [841], y=594) == pytest.approx(
        [100, 150, 200, 150], abs=0.01
    )
