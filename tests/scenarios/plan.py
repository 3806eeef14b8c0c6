"""A built-in scenario and its script as plain geometry, with none of the rules."""

from functools import cache

import shapely
from shapely import LineString
from shapely.geometry import shape

from companion.files.kit import find_kit, read_kit
from companion.files.text import read_json, read_toml
from companion.game.field.geometry import Place, footprint
from companion.resources import SCENARIOS

PACE_MM = 750


class Plan:
    def __init__(self, name):
        folder = SCENARIOS / name
        scenario, script = read_toml(folder / "scenario.toml"), folder / "play.toml"
        self.map_path, self.width_mm = folder / "map.jpg", scenario["map"]["width_mm"]
        self.paces_per_mm = scenario["map"]["scale"] / PACE_MM
        self.kit = read_kit(find_kit(scenario["kit"]))
        self.units = {unit["id"]: unit for unit in scenario["unit"] if "piece" in unit}
        # A script of steps leaves the moves to the rules, and its own game's tests play it.
        self.turns = [one for one in read_toml(script)["turn"] if "moves" in one] if script.exists() else []
        self._features = read_json(folder / "terrain.geojson")["features"]

    def ground(self, *kinds):
        wanted = [one for one in self._features if one["properties"]["kind"] in kinds]
        return shapely.union_all([shape(one["geometry"]) for one in wanted])

    def places_after(self, turn):
        rows = self.units | {move["unit"]: move for played in self.turns[:turn] for move in played["moves"]}
        return {
            key: Place(x_mm=row["x_mm"], y_mm=row["y_mm"], facing_deg=row["facing_deg"]) for key, row in rows.items()
        }

    def size_of(self, unit):
        return self.kit.pieces[self.units[unit]["piece"]].footprint_mm

    def blocks_after(self, turn):
        return {unit: footprint(place, self.size_of(unit)) for unit, place in self.places_after(turn).items()}

    def marches(self, turn):
        before, after = self.places_after(turn - 1), self.places_after(turn)
        return {
            key: LineString([before[key].xy, after[key].xy]) for key in self.units if before[key].xy != after[key].xy
        }

    def fights(self, procedure):
        return [
            (turn, fight["unit"], fight["target"])
            for turn, played in enumerate(self.turns, 1)
            for fight in played.get("fights", ())
            if fight["procedure"] == procedure
        ]


plan_of = cache(Plan)
