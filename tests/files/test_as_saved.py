"""Files as people save and type them read like clean ones."""

import json
import re
import tomllib
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given
from hypothesis import strategies as st

from companion import rules
from companion.errors import BadInput
from companion.files.devices import read_devices
from companion.files.kit import find_kit, read_kit
from companion.files.scenario import built_in, find_scenario, load_rules, read_scenario
from companion.files.terrain import read_terrain
from companion.files.text import decode_text, read_toml
from companion.files.toml_slips import mended
from companion.rules.hellwig.position.options import Landscape
from companion.rules.pratt.fleet.particulars import batteries
from tests.scenario_files import SCENARIO, write_scenario

CHECKOUT = Path(__file__).parents[2]


def saved(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("200,5", 200.5),
        ("-0,2838  # k1", -0.2838),
        ("1 200", 1200),
        ("1.200,5", 1200.5),
        ("1,200.5", 1200.5),
        ("1,200,000", 1_200_000),
        ("090", 90),
        (".5", 0.5),
        ("5;", 5),
        ("{ x = 1,5, y = 2,25 }", {"x": 1.5, "y": 2.25}),
        ("{x=1,y=True}", {"x": 1, "y": True}),
        ("[24,5]", [24, 5]),
        ("[24,5; 8; 3]", [24.5, 8, 3]),
        ("FALSE", False),
        ("Yes", True),
        ("“St John’s”  # a “church”", "St John’s"),
        ("„Höhe 304“", "Höhe 304"),
        ('"Half corrected”', "Half corrected"),
        ("\u2018St John\u2019s\u2019", "St John’s"),
        ("[“a”, “b”]", ["a", "b"]),
        ("“””\nHold the “mill”.\nx = 1,5”””", "Hold the “mill”.\nx = 1,5"),
        ('"The “Old Guard”, x = 1,5"', "The “Old Guard”, x = 1,5"),
        ('"""\nimage = "a\\nb"\n[Red]\nx = True"""', 'image = "a\nb"\n[Red]\nx = True'),
        ('{ source = "Plate „#5“" }', {"source": "Plate „#5“"}),
        ("The old mill", "The old mill"),
        ("9:30", "9:30"),
        (r'{ image = "maps\new.jpg", face = “faces\top.png” }', {"image": "maps/new.jpg", "face": "faces/top.png"}),
    ],
)
def test_a_value_is_read_as_it_was_meant(tmp_path, typed, value):
    assert read_toml(saved(tmp_path / "file.toml", f"key = {typed}\nnext = 1")) == {"key": value, "next": 1}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = 1\nx = 1,200", r"line 2.*Write 1200 or, with a decimal point, 1\.200"),
        ("name = Hill #3", "Mend this line"),
        ("ports COM3\n\nx = 1", "Mend this line"),
        ("Only words\n\n", "Mend this line"),
        ("x = 1\nX = 2", "twice"),
    ],
)
def test_what_could_mean_two_things_is_refused(tmp_path, text, said):
    with pytest.raises(BadInput, match=said):
        read_toml(saved(tmp_path / "file.toml", text))


TEXTS = st.text("ab1 ,.;=#\"'“”’\\\n[]{}\xa0", max_size=12)
VALUES = st.recursive(
    TEXTS | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.dates() | st.times(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
)


@given(st.dictionaries(TEXTS, VALUES, max_size=5))
def test_valid_toml_keeps_its_meaning(document):
    text = tomlkit.dumps(document)
    assert tomllib.loads(mended(text)) == tomllib.loads(text)


def test_the_projects_own_files_need_no_mending():
    for path in [*CHECKOUT.glob("companion/**/*.toml"), *CHECKOUT.glob("calibration/**/*.toml")]:
        assert mended(text := path.read_text("utf-8")).lower() == text.lower(), path


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Höhe 304, Château d’Œx, ¿Señor?", "cp1252"),
        ("Бородино, левый фланг", "cp1251"),
        ("Pułk Ułanów z Łodzi", "cp1250"),
        ("関ヶ原の戦い", "cp932"),
        ("Höhe", "utf-16-le"),
    ],
)
def test_the_encoding_is_found(name, encoding):
    text = SCENARIO.replace("Höhe 304", name).replace("Möllendorf", "")
    assert decode_text(text.encode(encoding), "It") == text


def as_typed_on_windows(text):
    """Everything at once. The briefings are left as they are."""

    def retyped(part):
        part = re.sub(r"^\[.*\]$|\b[a-z_]+(?= = )", lambda found: found[0].title(), part, flags=re.M)
        words = r"Rules|Kit|Side|Piece|Parent|Seat|Front|Goal|Quality|Formation|Weapon|Posture|Image|Terrain"
        part = re.sub(rf'\b((?:{words}) = )"([^"]*)"', lambda found: f"{found[1]}“{found[2].upper()}”", part)
        part = re.sub(r"(?<== )(true|false)\b", lambda found: found[0].upper(), part)
        return re.sub(r"(_Mm = \d+)\b(?!\.)", r"\1,0", part).replace("/", "\\")

    parts = text.split('"""')
    parts[::2] = map(retyped, parts[::2])
    return "Our club's scenario\n\n" + '"""'.join(parts)


@pytest.mark.parametrize("name", built_in())
def test_a_scenario_of_any_rules_retyped_on_windows_makes_the_same_game(tmp_path, name):
    clean = built_in()[name]
    for folder in clean.parents[1].iterdir():
        (tmp_path / folder.name).mkdir()
        for file in set(folder.iterdir()) - {clean}:
            (tmp_path / folder.name / file.name).symlink_to(file)
    text = as_typed_on_windows(clean.read_text("utf-8")).replace("\n", "\r\n")
    saved(tmp_path / name / "Scenario.TOML", text, "utf-16")
    theirs, ours = read_scenario(find_scenario(str(tmp_path / name.upper()))), read_scenario(clean)
    assert (theirs.game.setup, theirs.opening) == (ours.game.setup, ours.opening)


@pytest.mark.parametrize(
    ("game", "clean", "typed"),
    [
        ("reisswitz", "men = 1200", "men = 1,200"),
        ("reisswitz", "men = 1200", "men = 1.200"),
        ("reisswitz", "men = 1200\nlost = 2.5", 'men = "1 200"\nlost = "2,5"'),
        ("reisswitz", "on_table = false", "On-Table = No"),
        ("reisswitz", '[[seat]]\nname = "blue"\nunit = "b1"', '[Seat]\nname = "Blue"\nunit = "B1"'),
        ("totten", 'quality = "veterans"', 'Quality = "Veterans"'),
        ("totten", 'train = "PE"', 'train = "pe"'),
        ("livermore", '[options]\nweather = "fog"', '[OPTIONS]\nWeather = "Fog"'),
        ("livermore", "[options]\ncavalry-loses-half = true", '[options]\ncavalry-loses-half = "True"'),
    ],
)
def test_a_scenarios_keys_and_values_may_be_spelt_in_other_ways(tmp_path, game, clean, typed):
    text = SCENARIO.replace("reisswitz", game)
    ours = read_scenario(write_scenario(tmp_path / "ours", text + clean))
    text = text.replace("[[unit]]", "[[Unit]]", 1).replace("8000", "8.000")
    theirs = read_scenario(
        write_scenario(tmp_path / "theirs", text.replace("maps/", "C:\\Users\\Club\\Maps\\") + typed)
    )
    assert (theirs.game.setup, theirs.opening) == (ours.game.setup, ours.opening)


def test_squares_and_batteries_may_be_listed_with_semicolons():
    assert Landscape(water="1:8-3:8; 6:9").water == ("1:8-3:8", "6:9")
    assert batteries("9x6; 4x4") == {6: 9, 4: 4}


@pytest.mark.parametrize("game", rules.names())
def test_a_copy_of_the_standard_tables_changes_nothing(game):
    standard = dict(rules.load(game).tables)
    for path in (CHECKOUT / "companion" / "rules" / game).glob("*.toml"):
        assert dict(load_rules(game, path).tables) == standard


def test_house_rules_may_be_spelt_in_other_ways(tmp_path):
    text = '[Courier.Paces_a_Minute]\nValue = "312,5"\nMark = "Sourced"\nSource = “Our book, p. 4”\n'
    figure = load_rules("free", saved(tmp_path / "club.toml", text, "cp1252")).tables["courier.paces-a-minute"]
    assert (figure.value, figure.mark, figure.source) == (312.5, "sourced", "Our book, p. 4")


def test_a_kit_and_the_devices_may_be_too(tmp_path):
    write_scenario(tmp_path)
    piece = 'Name = "a"\nSide = Red\nKind = “Infantry”\nSize_mm = [24,5; 8; 3]\nFace = "Maps\\new.PNG"'
    saved(tmp_path / "KIT.toml", f"[[Piece]]\n{piece}")
    read = read_kit(find_kit(str(tmp_path))).pieces["a"]
    assert (read.side, read.kind, read.size_mm) == ("red", "infantry", (24.5, 8, 3))
    devices = read_devices(saved(tmp_path / "devices.toml", "Ports = COM3\r\n[Pins]\r\nBuzzer = GPIO12;", "utf-8-sig"))
    assert (devices.ports, devices.pins.buzzer) == (("COM3",), 12)


def test_terrain_may_have_other_letter_case_and_a_decimal_comma(tmp_path):
    line = {"Type": "LINESTRING", "Coordinates": [[0, 0], [90, 90]]}
    document = {"Features": [{"Geometry": line, "Properties": {"KIND": "Contour", "Height_m": "12,5"}}]}
    (feature,) = read_terrain(saved(tmp_path / "terrain.json", json.dumps(document), "utf-16"), 100, 100)
    assert feature["properties"] == {"kind": "contour", "height_m": 12.5}
