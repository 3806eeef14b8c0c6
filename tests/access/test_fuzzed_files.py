"""A spoilt file is refused in plain words, or else makes a game that opens."""

import json

import pytest
from hypothesis import example, given
from PIL import Image

from companion import rules
from companion.files.kit import read_kit
from companion.files.scenario import built_in, built_in_rules, read_scenario
from companion.files.scenario_format import MapEntry, ScenarioFile
from companion.files.terrain import read_terrain
from companion.files.text import read_toml
from companion.game.field.roster import UnitEntry
from companion.game.proposing.pieces import Piece
from companion.store.folder import write_kit
from tests.access.mangling import as_toml, examples, mangled, mangled_text, only_plain_errors
from tests.scenario_files import SCENARIO, write_scenario
from tests.tabletop import Tabletop, square

ROAD = {"properties": {"kind": "road"}, "geometry": {"type": "LineString", "coordinates": [[0, 0], [90, 90]]}}
TERRAIN = {"features": [square(300, 50, 20, dense=True), ROAD, square(99, 99, 30, "contour", height_m=10)]}
SHAPES = ("Point", "MultiPoint", "MultiLineString", "Polygon", "MultiPolygon", "GeometryCollection", "Feature")
KIT = {
    "name": "Tin",
    "piece": [{"name": "a", "side": "red", "kind": "infantry", "size_mm": [9, 9, 5], "face": "a.png"}],
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_scenario(tmp_path_factory.mktemp("fuzzed")).parent
    (folder / "a.png").write_bytes((folder / "maps" / "new.png").read_bytes())
    (folder / "terrain.json").touch()
    return folder


def opens(scenario):
    table = Tabletop.begun(scenario.game, scenario.opening)
    assert table.log.setup().name == scenario.game.setup.name
    assert all(table.view(seat)["seat"] == seat for seat in table.game.seats)


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def small(rules_name, folder):
    """A built-in scenario with a few of its units, on a tiny picture and with one face for all its pieces."""
    path = built_in()[next(name for name, played in built_in_rules().items() if played == rules_name)]
    document, scenario = read_toml(path), read_scenario(path)
    document["unit"] = [*document["unit"][:2], *document["unit"][-2:]]
    used = {one.get("piece") for one in document["unit"]}
    pieces = [one.model_dump(mode="json", exclude_defaults=True) for one in scenario.kit.pieces.values()]
    kit = {"piece": [one | {"face": "a.png"} for one in pieces if one["name"] in used]}
    setup = scenario.game.setup
    Image.new("RGB", (round(setup.width_mm / 10), round(setup.height_mm / 10))).save(folder / f"{rules_name}.png")
    document["map"] = {"image": f"{rules_name}.png", "width_mm": setup.width_mm, "scale": setup.scale}
    document["kit"] = saved(folder / f"{rules_name}.toml", as_toml(kit)).name
    document["seat"] = [{key: one[key] for key in ("name", "side") if key in one} for one in document.get("seat", ())]
    return {key: value for key, value in document.items() if key != "tables"}


@pytest.mark.parametrize("name", rules.names())
def test_scenarios(name, folder):
    sample = small(name, folder)
    opens(read_scenario(saved(folder / "one.toml", as_toml(sample))))

    @examples(40)
    @given(mangled(sample, keys=[*ScenarioFile.model_fields, *MapEntry.model_fields, *UnitEntry.model_fields]))
    def check(document):
        scenario = None
        with only_plain_errors:
            scenario = read_scenario(saved(folder / "one.toml", as_toml(document)))
        if scenario:
            opens(scenario)

    check()


@examples(100)
@given(mangled_text(SCENARIO, "a.b = [{c = 0x1f, d = 1979-05-27}]\n[[e]]\nf = '''\n'''"))
def test_toml(folder, text):
    with only_plain_errors:
        assert isinstance(read_toml(saved(folder / "one.toml", text)), dict)


@examples(150)
@given(mangled(TERRAIN, keys=["type", "geometries", "name", "height_m", "geometry"], more=SHAPES))
def test_terrain(folder, document):
    with only_plain_errors:
        terrain = read_terrain(saved(folder / "terrain.json", json.dumps(document)), 841, 594)
        assert len(Tabletop(terrain=terrain).world.ground.terrain.features) == len(terrain)


@examples(150)
@given(mangled(KIT, keys=[*Piece.model_fields]))
@example(document={"piece": [KIT["piece"][0] | {"side": " "}]})
@example(document={"piece": [KIT["piece"][0] | {"face": "a" * 5000}]})
def test_kits(folder, tmp_path_factory, document):
    kit = None
    with only_plain_errors:
        kit = read_kit(saved(folder / "kit.toml", as_toml(document)))
    if kit:
        write_kit(kit, copy := tmp_path_factory.mktemp("copy") / "kit" / "kit.toml")
        assert read_kit(copy).pieces == kit.pieces
