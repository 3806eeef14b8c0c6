import pytest

from companion.errors import BadInput
from companion.game.field.units import Unit
from tests.rules.reisswitz.field import RULES, Field, pick, result
from tests.shared import SHARED, needs_shared
from tests.tabletop import unit

RED = unit("r", "red", 100, 300)


def mustered(kind, **given):
    return RULES.muster(None, Unit(id="u", name="u", side="red", kind=kind), given).attrs


@pytest.mark.parametrize(
    ("kind", "given", "expected"),
    [
        ("infantry", {}, {"troops": "infantry", "men": 450, "lost": 0}),
        ("exchange", {}, {"troops": "infantry", "men": 450, "lost": 75}),
        ("exchange", {"lost": 160}, {"lost": 160}),
        ("cavalry", {}, {"troops": "light-cavalry", "men": 150}),
        ("cavalry", {"troops": "Cuirassiers", "men": 120}, {"troops": "heavy-cavalry", "men": 120}),
        ("artillery", {}, {"troops": "foot-artillery", "guns": "6-pounder", "gun_count": 4}),
        (
            "artillery",
            {"troops": "horse artillery", "guns": "howitzer"},
            {"troops": "horse-artillery", "guns": "howitzer"},
        ),
        ("skirmishers", {}, {"troops": "skirmishers", "men": 150}),
        ("commander", {}, {"troops": "officer"}),
        ("locomotive", {}, {"troops": "infantry"}),
    ],
)
def test_the_kind_of_piece_decides_what_the_scenario_leaves_out(kind, given, expected):
    assert mustered(kind, **given).items() >= expected.items()


def test_a_marker_is_no_troops():
    assert mustered("arrow") == {}


@pytest.mark.parametrize(
    ("given", "cause"),
    [({"troops": "husars"}, "did you mean `hussars`"), ({"guns": "howitzer"}, "has guns"), ({"men": 0}, "`men`")],
)
def test_a_faulty_entry_names_its_cause(given, cause):
    with pytest.raises(BadInput, match=cause):
        mustered("infantry", **given)


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"quick-recovry": True}, "did you mean `quick-recovery`"), ({"slow_patrols": "yes"}, "switch")],
)
def test_a_faulty_option_is_refused(options, cause):
    with pytest.raises(BadInput, match=cause):
        Field(RED, options=options)


@pytest.mark.parametrize(
    ("target", "points", "expected"),
    [("two-ranks", 3, (10, None)), ("cavalry", 1, (1.5, None)), ("artillery", 12.5, (None, 1))],
)
def test_points_cost_men_or_guns(target, points, expected):
    assert pick(result("losses", points=points, target=target), "men", "guns") == expected


@pytest.mark.parametrize(
    ("block", "lost", "expected"),
    [
        ("half-battalion", 74.9, ("full", 125)),
        ("half-battalion", 149.9, ("five-sixths", 100)),
        ("half-battalion", 150, ("two-thirds", 75)),
        ("half-battalion", 225, ("removed", None)),
        ("squadron", 89.9, ("full", None)),
        ("squadron", 90, ("removed", None)),
        ("half-battery", 3.9, ("full", None)),
        ("half-battery", 4, ("removed", None)),
    ],
)
def test_losses_call_for_a_piece(block, lost, expected):
    assert pick(result("strength", unit=block, lost=lost), "piece", "frontage") == expected


def test_the_box_and_the_scale_are_as_in_the_book():
    assert pick(result("block", unit="half-battalion"), "men", "frontage", "depth", "per_side") == (450, 125, 75, 52)
    assert result("scale", paces=100, scale=10_000) == {"metres": 75, "mm": 7.5}


def pieces_after(field, *points):
    for loss in points:
        field.rule("losses", "r", points=loss)
        field.advance()
        yield field.world.units["r"].place and field.world.units["r"].piece


def test_a_half_battalion_takes_each_exchange_piece_in_turn():
    expected = ["red-half-battalion", "red-exchange", "red-exchange-small", None]
    assert list(pieces_after(Field(RED), 14, 1, 15, 15)) == expected


@needs_shared
def test_a_kit_with_one_exchange_piece_uses_it_for_both():
    field = Field(RED, kit=str(SHARED / "scenes/kits/prussian/kit.toml"))
    assert list(pieces_after(field, 15, 15)) == ["red-exchange"] * 2


def test_a_whole_battalion_on_one_block_bears_twice_the_losses():
    assert list(pieces_after(Field(RED | {"men": 900}), 29, 1)) == ["red-half-battalion", "red-exchange"]


def test_the_edition_keeps_a_half_battalion_to_its_last_man():
    field = Field(RED, options={"fight-to-the-last": True})
    assert list(pieces_after(field, 89, 1)) == ["red-exchange-small", None]


def test_a_unit_mustered_with_losses_keeps_the_piece_that_it_was_given():
    field = Field(RED | {"lost": 160})
    field.advance()
    assert (field.world.units["r"].piece, field.condition("r")) == ("red-half-battalion", "crippling losses")


def test_a_stack_stays_whole_when_its_top_blocks_fall_together():
    field = Field(*(unit(name, "red", 100, 300) for name in "rstu"))
    for name in "stu":
        field.do("umpire", type="stack", unit=name, target="r")
    field.rule("losses", ["r", "s"], points=90)
    field.advance()
    assert [(one.id, one.attrs.get("under")) for one in field.world.on_map()] == [("t", None), ("u", "t")]


def test_a_correction_shows_at_once_and_can_give_back_the_full_block():
    field = Field(RED)
    for lost, piece in ((150, "red-exchange-small"), (10, "red-half-battalion")):
        field.rule("correct", "r", lost=lost)
        assert (field.world.units["r"].piece, field.lost("r")) == (piece, lost)
