"""A few of Livermore's troops on a map whose millimetre is five yards."""

from companion import rules
from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from companion.game.ruling.reckoning import reckon
from tests.tabletop import Tabletop, unit

SCALE = 4572
RULES = rules.load("livermore")


def ruling(procedure, dice=(), rule_set=RULES, **args):
    args = {key.rstrip("_"): value for key, value in args.items()}
    return reckon(rule_set, procedure, args, dice, None)


def result(procedure, dice=(), **args):
    return ruling(procedure, dice, **args)["result"]


def red(name="r", x_mm=100, y_mm=100, piece="skirmishers", **more):
    return unit(name, "red", x_mm, y_mm, piece, **more)


def blue(name="b", x_mm=209, y_mm=100, piece="skirmishers", **more):
    """By default 500 yards from red."""
    return unit(name, "blue", x_mm, y_mm, piece, **more)


def marker(piece, x_mm, y_mm=100, facing_deg=90, doubt=None):
    return Seen(None, piece, Place(x_mm=x_mm, y_mm=y_mm, facing_deg=facing_deg), 1.0, doubt)


class Field(Tabletop):
    def __init__(self, *units, kit="livermore", **more):
        super().__init__(units or (red(), blue()), rules="livermore", kit=kit, scale=SCALE, **more)

    def umpire(self, kind, /, **fields):
        self.do("umpire", type=kind, **fields)

    def rule(self, procedure, unit=None, target=None, dice=(), **args):
        self.umpire("rule", procedure=procedure, unit=unit, target=target, args=args, dice=dice)
        assert self.state.pending is None
        return self.world.rulings[-1]

    def attrs(self, name):
        return self.world.units[name].attrs

    def turns(self, count=1):
        for _ in range(count):
            self.umpire("advance", turns=1)

    def picture(self, *markers, **faces):
        """Every block where it was last confirmed, with these markers, and these units' blocks turned."""
        blocks = [Seen(key, faces.get(key, one.piece), one.place, 1.0) for key, one in self.state.blocks.items()]
        return self.show(TableReading((*blocks, *markers)))

    def chores(self):
        return [one["text"] for one in self.view("umpire")["chores"]]

    def tasks(self, phase):
        return next(step["tasks"] for step in self.view("umpire")["panels"]["steps"] if step["phase"] == phase)
