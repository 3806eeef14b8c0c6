"""A scenario in which Red has two commanders, far apart, who each know only what she sees or is told."""

import tomlkit

from companion.files.scenario import built_in
from tests.game.two_commanders import BODIES, UNITS


def write_two_commands(folder):
    picture = next(built_in()["the-crossing"].parent.glob("map.*"))
    seats = [
        {"name": "red", "title": "General"},
        {"name": "vanguard", "side": "red", "title": "Colonel"},
        {"name": "blue"},
    ]
    scenario = {
        "name": "Two commands",
        "rules": "free",
        "kit": "prussian",
        "knowledge": "commander",
        "turn_minutes": 10,
        "map": {"image": str(picture), "width_mm": 841, "scale": 8000, "terrain": "terrain.geojson"},
        "seat": seats,
        "body": BODIES,
        "unit": UNITS,
    }
    wood = "[[[700, 20], [720, 20], [720, 40], [700, 20]]]"
    (folder / "terrain.geojson").write_text(
        '{"type": "FeatureCollection", "features": [{"type": "Feature", "properties": {"kind": "wood"}, '
        f'"geometry": {{"type": "Polygon", "coordinates": {wood}}}}}]}}'
    )
    (folder / "scenario.toml").write_text(tomlkit.dumps(scenario))
    return folder / "scenario.toml"
