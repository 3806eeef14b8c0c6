"""`companion.api`, by the programs in its manual."""

import pytest

from companion import api
from tests.test_manual import blocks
from tests.vision.tables import WIDTH_MM, at, printed_map, saved, table_of


def test_the_manuals_programs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = table_of(saved(printed_map(), tmp_path / "map.png"))
    (tmp_path / "table.jpg").write_bytes(table.photograph([("red-half-battalion", at(100, 120))]))
    scope = {}
    for program in blocks("docs/reference/python.md", "python"):
        exec(program, scope)
    assert [(one["type"], round(one["x_mm"]), round(one["y_mm"])) for one in scope["pieces"]] == [
        ("red-half-battalion", 100, 120)
    ]
    with pytest.raises(api.BadInput, match=r"report\.pdf"):
        api.scan("report.pdf", map="map.png", map_width_mm=WIDTH_MM, kit="prussian")
    assert scope["again"].turns() == scope["game"].turns() and scope["what_if"].name.endswith("(from turn 1)")


def test_changing_one_turn_changes_no_other(tmp_path):
    api.new_game("the-ford", tmp_path)
    record = api.open_game(tmp_path).record()
    record["turns"][0]["units"][0]["x_mm"] = -1
    assert record["opening"]["units"][0]["x_mm"] != -1


def test_a_folder_with_no_game_is_a_plain_error(tmp_path):
    with pytest.raises(api.BadInput, match="no game"):
        api.open_game(tmp_path)
