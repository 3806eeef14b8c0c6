import pytest

from companion.errors import BadInput
from companion.files.scenario import built_in, read_scenario
from companion.game.truth.world import minute_of_day
from tests.scenario_files import SCENARIO, write_scenario
from tests.tabletop import Tabletop, square


def read(tmp_path, *text, **more):
    scenario = read_scenario(write_scenario(tmp_path, *text, **more))
    return scenario.game.setup, scenario.opening


def test_the_least_scenario_has_three_seats_and_takes_its_height_from_the_picture(tmp_path):
    table = Tabletop.of(write_scenario(tmp_path))
    assert (list(table.game.seats), table.game.setup.height_mm) == (["umpire", "red", "blue"], 400)
    assert [(one["name"], one["y_mm"]) for one in table.view("red")["units"]] == [("1. Bataillon Möllendorf", 200.5)]


@pytest.mark.parametrize("name", built_in())
def test_every_built_in_scenario_gives_each_side_troops(name):
    table = Tabletop.of(name)
    assert {"red", "blue"} <= {one.side for one in table.world.on_map()}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SCENARIO, "utf-8-sig"),
        (SCENARIO, "utf-16"),
        (SCENARIO, "cp1252"),
        (SCENARIO.replace("\n", "\r\n"), "utf-8"),
        (SCENARIO.replace("maps/new.png", r"maps\new.png"), "utf-8"),
        (SCENARIO.replace("maps/new.png", "Maps/NEW.PNG"), "utf-8"),
        (SCENARIO.replace("x_mm", "X_mm").replace("[map]", "[Map]").replace('"red', '"Red'), "utf-8"),
        (SCENARIO.replace("scale = 8000", 'scale = "1:8000"'), "utf-8"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, text, encoding):
    assert read(tmp_path / "theirs", text, encoding=encoding) == read(tmp_path / "clean")


@pytest.mark.parametrize(
    ("start", "minute"), [('"9:30"', 570), ("14:05:00", 845), ('"12:10 am"', 10), ('"2.15 pm"', 855)]
)
def test_the_start_is_a_time_of_day(tmp_path, start, minute):
    assert read(tmp_path, f"start = {start}\n{SCENARIO}")[0].start_minute == minute


@pytest.mark.parametrize("ends", ['"14:05"', "14:05:00", '"2.05 PM"'])
def test_the_end_is_written_as_the_start_is(tmp_path, ends):
    text = SCENARIO.partition("[[unit]]")[0].replace('"reisswitz"', '"totten"') + f"[options]\nends = {ends}\n"
    setup = read(tmp_path, text)[0]
    assert minute_of_day(setup.options["ends"]) == 14 * 60 + 5


def test_a_scenario_may_name_its_own_seats(tmp_path):
    seats = '[[seat]]\nname = "van"\nside = "red"\n[[seat]]\nname = "rear"\nside = "blue"\nbriefing = "Hold."\n'
    assert [(one.name, one.side) for one in read(tmp_path, SCENARIO + seats)[0].seats] == [
        ("umpire", None),
        ("van", "red"),
        ("rear", "blue"),
    ]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"reisswitz"', '"reiswitz"', "did you mean `reisswitz`"),
        ('kit = "prussian"', 'kit = "mine/kit.toml"', "no kit at"),
        ("new.png", "old.png", "old.png"),
        ("width_mm = 600", "", "`map.width_mm` is missing"),
        ("width_mm = 600", "width_mm = 0.6", "width_mm"),
        ("width_mm = 600", "width_mm = nan", "width_mm"),
        ("y_mm = 200.5", "y_mm = 200,500", "Write 200500 or, with a decimal point, 200.500"),
        ('"Hidden reserve"', "“Hidden reserve", "straight quotes"),
        ('"b1"', '"r1"', "used twice"),
        ('"b1"', '"enemy#1"', "leave out the `#`"),
        ('side = "blue"', 'side = "bleu"', "did you mean `blue`"),
        ('"red-half-battalion"', '"red-half-batallion"', "did you mean `red-half-battalion`"),
        ("x_mm = 500", "x_mm = 5000", "beyond the map"),
        ("x_mm = 500", "", "both `x_mm` and `y_mm`"),
        ("facing_deg = 270", "facing = 270", "`facing` is not known"),
        ("facing_deg = 270", 'parent = "r1"', "no \\[\\[body\\]\\]"),
        ("facing_deg = 270", '[[body]]\nid = "x"\nside = "red"\nparent = "x"', "contains itself"),
        ("facing_deg = 270", "a = " + "[" * 5000 + "]" * 5000, "nested too deeply|not valid TOML"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_scenario_is_refused_with_its_cause(tmp_path, old, new, said):
    with pytest.raises(BadInput, match=said):
        read(tmp_path, SCENARIO.replace(old, new))


def feature(geometry_type, coordinates, **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": geometry_type, "coordinates": coordinates},
    }


def test_terrain_may_have_holes_heights_parts_crossed_outlines_and_empty_features(tmp_path):
    outer, hole = (square(100, 100, half)["geometry"]["coordinates"][0] for half in (50, 10))
    features = [
        feature("MultiPolygon", [[[[*point, 7] for point in outer], hole]], Kind="Wood"),
        feature("Polygon", [[[300, 100], [340, 140], [340, 100], [300, 140], [300, 100]]], kind="village"),
        {"type": "Feature", "properties": None, "geometry": None},
        square(400, 300, 20, "contour", height_m="12.5"),
    ]
    terrain = Tabletop.of(write_scenario(tmp_path, features=features)).world.ground.terrain
    kinds = [[one.kind for one in terrain.at(xy)] for xy in [(70, 70), (100, 100), (302, 120), (338, 120)]]
    assert kinds == [["wood"], [], ["village"], ["village"]]
    assert [one.properties["height_m"] for one in terrain.along((400, 300), (450, 300))] == [12.5]


@pytest.mark.parametrize(
    ("features", "said"),
    [
        ([square(50, 50, 5, "woods")], "feature 1 has the unknown kind 'woods'; did you mean `wood`"),
        ([feature("LineString", [[0, 0], [9, 9]], kind="wood")], "must be a polygon"),
        ([feature("Polygon", [[[0, 0]]], kind="wood")], "faulty geometry"),
        ([square(50, 50, 5, "contour")], "needs `height_m`"),
        ([square(50, 50, 5), square(2500, 50, 5)], "50% of the features .* lie off the map"),
        ([square(13.4, 52.5, 0.01)], "probably in degrees"),
    ],
)
def test_faulty_terrain_is_refused_with_its_cause(tmp_path, features, said):
    with pytest.raises(BadInput, match=said):
        read(tmp_path, features=features)


def test_a_scenario_may_set_the_turn_and_brief_the_umpire(tmp_path):
    notes = '[[seat]]\nname = "umpire"\nbriefing = "The ford is too deep."\n'
    table = Tabletop.of(write_scenario(tmp_path, f"turn_minutes = 10\n{SCENARIO}{notes}"))
    assert table.view("umpire")["next_time"] == "08:10"
    assert [seat.briefing for seat in table.game.setup.seats] == ["The ford is too deep.", "", ""]
