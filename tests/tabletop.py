"""A game in memory, played through the same session as a served one."""

import json
import random

from companion import rules as rule_sets
from companion.files.kit import find_kit, read_kit
from companion.files.scenario import find_scenario, read_scenario
from companion.game.field.roster import forces
from companion.game.knowing.fog.overrides import KnowBy
from companion.game.referee import opening
from companion.game.seats import Seat
from companion.game.setup import Game, Setup
from companion.host.session import Session
from companion.host.timer import Timer
from companion.store.log import Log


def unit(name, side, x_mm=None, y_mm=None, piece="half-battalion", **more):
    """A scenario's entry for a unit. Red faces east and blue west."""
    entry = {"id": name, "name": f"Name of {name}", "side": side, "piece": f"{side}-{piece}"}
    place = {} if x_mm is None else {"x_mm": x_mm, "y_mm": y_mm, "facing_deg": 90 if side == "red" else 270}
    return entry | place | more


def square(x_mm, y_mm, half_mm, kind="wood", **properties):
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)]
    ring = [[x_mm + half_mm * dx, y_mm + half_mm * dy] for dx, dy in corners]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"kind": kind, **properties}, "geometry": geometry}


class Tabletop:
    """By default an A1 map at 1:8000 with the prussian kit. `now` is the timer's clock, in seconds."""

    def __init__(
        self, units=(), terrain=(), rules="reisswitz", bodies=(), kit="prussian", tables=None, seed=0, **setup
    ):
        more_seats, apart = setup.pop("more_seats", {}), setup.pop("apart", False)
        rule_set = rule_sets.load(rules, tables)
        keeper = "umpire" if rule_set.info.umpired else "table"
        seats = [
            Seat(name=keeper, role=keeper),
            *(Seat(name=side, role="player", side=side) for side in ("red", "blue")),
            *(Seat(name=name, role="player", side=side, title=name.title()) for name, side in more_seats.items()),
        ]
        terms = {"name": "Test", "rules": rules, "start_minute": 480, "width_mm": 841, "height_mm": 594, "scale": 8000}
        pieces = tuple(read_kit(find_kit(kit)).pieces.values())
        game = Game(Setup(**terms | setup, seats=seats, pieces=pieces, terrain=terrain), rule_set)
        self._begin(game, opening(game, forces(game, bodies, units), [KnowBy(by="commander")] * apart), seed)

    @classmethod
    def of(cls, scenario, seed=0):
        """A built-in scenario, or a scenario file."""
        read = read_scenario(find_scenario(str(scenario)))
        return cls.begun(read.game, read.opening, seed)

    @classmethod
    def begun(cls, game, first_record, seed=0):
        table = cls.__new__(cls)
        table._begin(game, first_record, seed)
        return table

    def _begin(self, game, first_record, seed):
        self._game, self.now, self._chance = game, 0.0, random.Random(seed)
        self.log = Log.create(":memory:", game.setup, first_record)
        self.restart()

    def take_the_dice_of(self, other):
        self._chance.setstate(other._chance.getstate())

    def restart(self):
        """Opens the game again from its log."""
        self.session = Session(
            self._game, self.log, lambda sides: self._chance.randint(1, sides), Timer(lambda: self.now)
        )

    @property
    def game(self):
        return self.session.game

    @game.setter
    def game(self, game):
        self._game = game

    @property
    def state(self):
        return self.session.state

    @property
    def world(self):
        return self.state.world

    def do(self, seat, /, **command):
        self.session.submit(self.game.seats[seat], json.loads(json.dumps(command)))

    def place(self, name, x_mm, y_mm, **more):
        self.do("umpire", type="place", unit=name, x_mm=x_mm, y_mm=y_mm, **more)

    def wait(self, seconds):
        self.now += seconds
        self.session.keep_time()

    def show(self, reading):
        """Takes a reading of the table, and gives the proposals."""
        self.session.take_reading(reading)
        return self.view(self.game.keeper.name)["proposals"]

    def raw_view(self, seat):
        return self.session.view(self.game.seats[seat])

    def view(self, seat):
        return json.loads(self.raw_view(seat))

    def enemies(self, seat):
        return [one for one in self.view(seat)["units"] if one["side"] != self.game.seats[seat].side]
