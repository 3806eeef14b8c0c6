import pytest

from companion.host.eye import DiceWatch
from companion.host.eye.messages import DiceLook, SeenDie
from companion.vision.dice.throw import Die, Throw

FIVE, THREE, TWO = SeenDie(5, 60, (100, 100)), SeenDie(3, 40, (300, 200)), SeenDie(2, 40, (500, 90))


class Tray:
    def __init__(self):
        self.request, self.ordered, self.throws = (None, 0), False, []
        self.watch = DiceWatch("0", lambda: self.request, self.throws.append, lambda: self.ordered)
        self.watch.begin(())

    def ask(self, name, dice, ordered=False):
        self.request, self.ordered = (name, dice), ordered
        self.watch.nothing_new()

    def shows(self, *dice, doubtful=False):
        """The throws that this picture makes."""
        self.throws.clear()
        self.watch.see("0", DiceLook(dice, doubtful, b""))
        return [(throw.values, throw.answers, throw.doubtful) for throw in self.throws]


@pytest.fixture
def tray():
    return Tray()


def test_a_throw_answers_what_was_asked_before_it_with_the_large_die_first(tray):
    tray.ask("fire", 2)
    assert tray.shows(FIVE, THREE) == [((5, 3), "fire", False)]


def test_dice_that_were_at_rest_before_the_asking_answer_nothing(tray):
    tray.request = "fire", 1
    assert tray.shows(FIVE) == [((5,), None, False)]


def test_the_wrong_number_of_dice_answers_nothing(tray):
    tray.ask("fire", 1)
    assert tray.shows(FIVE, THREE) == [((5, 3), None, False)]


def test_dice_left_lying_never_count_again(tray):
    tray.watch.begin([FIVE])
    tray.ask("fire", 1)
    assert tray.shows(SeenDie(5, 60, (103, 98))) == []
    assert tray.shows(FIVE, THREE) == [((3,), "fire", False)]


def test_a_hand_that_hides_a_die_for_a_while_does_not_throw_it(tray):
    tray.shows(FIVE)
    tray.ask("fire", 1)
    assert tray.shows(doubtful=True) + tray.shows(FIVE) == []


def test_the_same_face_in_the_same_place_counts_once_the_tray_has_been_empty(tray):
    tray.shows(FIVE)
    tray.shows()
    tray.ask("fire", 1)
    assert tray.shows(FIVE) == [((5,), "fire", False)]


def test_a_doubtful_throw_is_offered_once_and_answers_its_own_request_when_it_is_seen_clearly(tray):
    tray.ask("fire", 1)
    assert tray.shows(TWO, doubtful=True) == [((2,), "fire", True)]
    assert tray.shows(TWO, doubtful=True) == []
    tray.ask("melee", 1)
    assert tray.shows(TWO) == [((2,), "fire", False)]


def test_the_large_die_comes_first_though_one_left_lying_is_like_the_small(tray):
    large = SeenDie(6, 60, (700, 100))
    tray.watch.begin([TWO])
    tray.ask("charge", 2, ordered=True)
    assert tray.shows(THREE, TWO, large) == [((6, 3), "charge", False)]


@pytest.mark.parametrize("ordered", [True, False])
def test_like_dice_are_doubtful_only_where_the_order_matters_and_are_offered_once(tray, ordered):
    tray.ask("charge", 2, ordered)
    assert tray.shows(THREE, TWO) + tray.shows(THREE, TWO) == [((3, 2), "charge", ordered)]


@pytest.mark.parametrize("size_px", range(46, 55))
def test_dice_are_told_apart_just_where_the_reader_tells_them_apart(tray, size_px):
    large = SeenDie(6, size_px, (700, 100))
    read = Throw(tuple(Die(one.value, False, one.size_px, one.centre_px) for one in (large, THREE)))
    tray.ask("charge", 2, ordered=True)
    assert tray.shows(large, THREE) == [((6, 3), "charge", not read.sizes_differ)]
