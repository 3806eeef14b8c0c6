import pytest

from companion.errors import BadInput
from tests.printing.paper import blots_mm, grey, printed, sized, words


def test_a_card_has_the_ships_value_and_tracks_and_the_charts_mark_what_is_invented(tmp_path):
    pages = [words(page) for page in printed(tmp_path, "ships", "the-narrows")]
    assert f"Halcyon, a Red cruiser Value {31 * (8 * 36 + 4 * 16 + 20 + 90 + 4 + 25) + 7000:,}" in pages[0]
    assert pages[0].count("00 0 1 2 3 4 5 6 7") == 2
    assert "Destroyer 0.5 * 1 2 4 * 6 * 6-7 leaks, 2 fires Leader 0.5 * 1 † 2 †" in pages[-1]


def test_a_target_is_printed_as_large_as_the_rules_take_it(tmp_path):
    pages = printed(tmp_path, "targets", "the-narrows")
    assert (len(pages), "Salvo pattern" in words(pages[6])) == (7, True)
    assert len(sized(blots_mm(grey(pages[0]) < 128), 200.15, 26.15)) == 1


def test_a_land_battle_has_no_ships_papers(tmp_path):
    with pytest.raises(BadInput, match="has no ships"):
        printed(tmp_path, "ships", "the-ford")


def test_a_floors_models_and_measures_are_enlarged_alike(tmp_path):
    assert "red-cruiser: 60 × 200 × 20 mm" in " ".join(map(words, printed(tmp_path, "kit", "pratt", enlarge=5)))
    assert "strip 1,334 mm long" in " ".join(map(words, printed(tmp_path, "ships", "the-open-floor", enlarge=5)))
