"""What the tests of Reisswitz's rules share."""

from companion import rules
from companion.game.field.geometry import Place
from companion.game.ruling.reckoning import reckon
from tests.tabletop import Tabletop

RULES = rules.load("reisswitz")
MM_A_PACE = 0.75 / 8
"""At 1:8000."""


def ruling(procedure, dice=(), rule_set=RULES, **args):
    """As `companion rule` makes it. `with_` stands for `with`."""
    return reckon(rule_set, procedure, {key.rstrip("_"): value for key, value in args.items()}, dice, None)


def result(procedure, dice=(), **args):
    return ruling(procedure, dice, **args)["result"]


def pick(found, *keys):
    return tuple(found[key] for key in keys)


def east_of(x_mm, paces, depths_mm=(9, 9)):
    """Where a block stands whose front is so many paces from that of a block at `x_mm`."""
    return x_mm + sum(depths_mm) / 2 + paces * MM_A_PACE


def stroke(kind, *points, **properties):
    geometry = {"type": "LineString", "coordinates": [list(point) for point in points]}
    return {"type": "Feature", "properties": {"kind": kind, **properties}, "geometry": geometry}


def strip(kind, west_mm, east_mm, **properties):
    """An area that runs from the top of the map to the bottom."""
    ring = [[west_mm, 0], [east_mm, 0], [east_mm, 594], [west_mm, 594], [west_mm, 0]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {"type": "Feature", "properties": {"kind": kind, **properties}, "geometry": geometry}


class Field(Tabletop):
    def __init__(self, *units, **more):
        super().__init__(units=units, **more)

    def rule(self, procedure, unit=None, target=None, dice=(), **args):
        """Makes the ruling, which must need no more dice than these, and gives it."""
        args = {key.rstrip("_"): value for key, value in args.items()}
        thrown = {"dice": list(dice)} if dice else {}
        self.do("umpire", type="rule", procedure=procedure, unit=unit, target=target, args=args, **thrown)
        assert self.state.pending is None
        return self.world.rulings[-1]

    def advance(self, turns=1):
        self.do("umpire", type="advance", turns=turns)

    def attr(self, name, key):
        return self.world.units[name].attrs.get(key)

    def lost(self, name):
        return self.attr(name, "lost")

    def condition(self, name):
        return self.game.rules.describe(self.world, self.world.units[name])

    def remark(self, name, x_mm, y_mm=300):
        return self.game.rules.interpret(self.world, self.world.units[name], Place(x_mm=x_mm, y_mm=y_mm)).remark

    def reports(self, seat):
        return [report["text"] for report in self.view(seat)["reports"]]


def says(made, words):
    return any(words in step.text for step in made.working)
