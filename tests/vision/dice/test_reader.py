import cv2
import numpy as np
import pytest

from companion.sim.dice_picture import Make, Shot, ThrownDie, dice_picture
from companion.vision.dice import read_dice, read_throw

SIZE_PX = (800, 600)
WHITE, YELLOW = Make(), Make(body=(40, 200, 230))
RED = Make(body=(40, 35, 190), ink=(240, 240, 240))
BLACK = Make(body=(30, 30, 30), ink=(235, 235, 235))
BONE = Make(body=(170, 205, 225), pip_radius=0.07, corner_radius=0.3)


def picture(dice, **shot):
    return dice_picture(dice, Shot(**{"size_px": SIZE_PX, **shot}))


def sure_faces(frame):
    """From left to right."""
    throw = read_throw(frame)
    assert throw.doubt is None
    assert not any(die.doubtful for die in throw.dice)
    return [die.value for die in sorted(throw.dice, key=lambda die: die.centre_px)]


def one_of_each(make=WHITE):
    return [ThrownDie(value, (28 * value - 98, 30 * (-1) ** value), 23 * value, make=make) for value in range(1, 7)]


@pytest.mark.parametrize("make", [WHITE, RED, BLACK, BONE, Make(large_red_one_and_four=True)])
def test_every_face_is_read_on_dice_of_any_make(make):
    assert sure_faces(picture(one_of_each(make))) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("shot", [{"light": 0.3}, {"glare": 0.8}, {"slant_deg": 6}, {"floor": (120, 160, 195)}])
def test_dim_light_glare_a_slight_slant_or_a_pale_floor_changes_nothing(shot):
    assert sure_faces(picture(one_of_each(), **shot)) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("values", [(1,), (1, 2), (2, 1, 2), (5, 3, 4)])
def test_dark_dice_that_fall_in_a_pattern_do_not_turn_the_tray_into_a_sure_die(values):
    places = np.linspace((-45, -32), (45, 32), len(values)) if len(values) > 1 else [(0, 0)]
    frame = picture([ThrownDie(value, tuple(at), 30, 19, BLACK) for value, at in zip(values, places, strict=True)])
    assert sure_faces(frame) == list(values)


def test_dice_that_touch_are_read_apart():
    row = [ThrownDie(value, (16.1 * place, 0)) for place, value in enumerate((2, 6, 5, 3), -2)]
    assert sure_faces(picture(row)) == [2, 6, 5, 3]


def test_touching_dice_under_pixels_that_are_not_square_are_not_taken_for_one_on_its_edge():
    frame = picture([ThrownDie(5, (-8.1, 0)), ThrownDie(3, (8.1, 0))])
    assert sure_faces(cv2.resize(frame, None, fx=0.75, fy=1, interpolation=cv2.INTER_AREA)) == [5, 3]


@pytest.mark.parametrize("turn_deg", [25, 57, 115, 147])
def test_the_pips_of_a_side_do_not_make_a_four_a_six(turn_deg):
    fours = [ThrownDie(4, (x, y), turn_deg, 19, YELLOW) for x, y in ((-76, 52), (-60, -50), (60, 45), (76, -52))]
    assert [die.value for die in read_dice(picture(fours, size_px=(640, 480), slant_deg=5))] == [4, 4, 4, 4]


@pytest.mark.parametrize(("large", "small"), [(1, 6), (6, 1), (3, 3), (2, 5)])
def test_the_large_die_comes_first_wherever_it_lies(large, small):
    side = 1 if large > small else -1
    throw = read_throw(
        picture([ThrownDie(small, (-60 * side, 20), 10, 12), ThrownDie(large, (55 * side, -30), 50, 19)])
    )
    assert [die.value for die in throw.dice] == [large, small]
    assert throw.sizes_differ
    assert throw.dice[0].size_px / throw.dice[1].size_px == pytest.approx(19 / 12, rel=0.1)


def test_like_dice_are_not_called_large_and_small():
    throw = read_throw(picture([ThrownDie(1, (-60, 20)), ThrownDie(6, (10, 0), 30)]))
    assert len(throw.dice) == 2
    assert not throw.sizes_differ


def test_places_and_sizes_are_in_the_pixels_of_the_frame():
    frame = picture([ThrownDie(5)])
    (die,), (enlarged,) = read_dice(frame), read_dice(cv2.resize(frame, None, fx=4, fy=4))
    assert die.centre_px == pytest.approx((400, 300), abs=2)
    assert enlarged.centre_px == pytest.approx((1600, 1200), abs=8)
    assert enlarged.size_px == pytest.approx(4 * die.size_px, rel=0.05)


@pytest.mark.parametrize("glare", [0, 1])
def test_an_empty_tray_holds_no_dice_and_no_doubt(glare):
    assert sure_faces(picture([], glare=glare)) == []


def test_a_shadow_beside_a_die_is_not_its_side():
    frame = picture([ThrownDie(4)], floor=(110, 110, 100))
    cv2.ellipse(frame, (400, 258), (22, 14), 0, 0, 360, (25, 25, 25), cv2.FILLED, cv2.LINE_AA)
    assert sure_faces(frame) == [4]


def test_a_hand_over_one_die_puts_the_other_in_doubt():
    throw = read_throw(picture([ThrownDie(4, (-60, -40)), ThrownDie(2, (20, 55))], fingertips_mm=(20, -20)))
    assert [(die.value, die.doubtful) for die in throw.dice] == [(4, True)]
    assert "other than dice" in throw.doubt


def test_a_hand_alone_is_a_doubt_and_no_dice():
    throw = read_throw(picture([], fingertips_mm=(0, -10)))
    assert not throw.dice
    assert throw.doubt


@pytest.mark.parametrize(("cocked_deg", "turn_deg"), [(35, 20), (40, 80), (45, 0), (45, 45)])
def test_a_cocked_die_is_one_doubtful_die(cocked_deg, turn_deg):
    throw = read_throw(picture([ThrownDie(6, (-70, -40)), ThrownDie(4, (0, 0), turn_deg, cocked_deg=cocked_deg)]))
    assert len(throw.dice) == 2
    assert throw.doubt


def test_a_die_cut_by_the_edge_of_the_picture_leaves_a_doubt():
    assert read_throw(picture([ThrownDie(3, (-50, 0)), ThrownDie(6)])[:, :410]).doubt


def printed_page():
    page = np.full((600, 800, 3), 235, np.uint8)
    for line in range(8):
        cv2.putText(page, "i.e. 10:08; o: 6.0 ...", (20, 60 + 70 * line), cv2.FONT_HERSHEY_SIMPLEX, 2, (0, 0, 0), 5)
    return page


def spotted_cloth():
    cloth = np.full((600, 800, 3), 230, np.uint8)
    for x, y in np.random.default_rng(0).integers(0, (800, 600), (60, 2)).tolist():
        cv2.circle(cloth, (x, y), 7, (20, 20, 20), cv2.FILLED, cv2.LINE_AA)
    return cloth


def noise():
    return np.random.default_rng(0).integers(0, 256, (480, 640, 3), np.uint8)


@pytest.mark.parametrize("other", [printed_page, spotted_cloth, noise])
def test_a_picture_of_something_else_gives_no_sure_die(other):
    assert all(die.doubtful for die in read_dice(other()))


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (4000, 3), (480, 640)])
@pytest.mark.parametrize("level", [0, 255])
def test_a_blank_frame_of_any_shape_holds_no_dice(shape, level):
    assert read_dice(np.full((*shape, 3), level, np.uint8)) == []
