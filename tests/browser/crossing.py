"""The built-in scenario's blocks on a simulated table, moved by its script and photographed."""

from companion.files.kit import find_kit, read_kit
from companion.game.field.geometry import Place
from companion.resources import SCENARIOS
from companion.sim.demo.script import read_script
from companion.sim.table import SimulatedTable

FOLDER = SCENARIOS / "the-crossing"
TURNS = read_script(FOLDER / "play.toml")


class Tabletop:
    def __init__(self, server):
        width_mm = server.get("umpire", "/api/setup")["map"]["width_mm"]
        self._table = SimulatedTable(FOLDER / "map.jpg", width_mm, read_kit(find_kit("prussian")))
        units = server.get("umpire")["units"]
        self._pieces = {unit["id"]: unit["piece"] for unit in units}
        self.places = {unit["id"]: Place(**{key: unit[key] for key in Place.model_fields}) for unit in units}

    def play(self, turn):
        self.places |= {move.unit: move.place for move in turn.moves}

    def photograph(self):
        """As a file for a page's file chooser."""
        picture = self._table.photograph((self._pieces[unit], place) for unit, place in self.places.items())
        return {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture}
