"""A field for Totten's game, measured in yards."""

from companion import api
from tests.tabletop import Tabletop, unit

MM_A_YARD = 914.4 / 8000


def ruled(procedure, dice=(), **args):
    return api.rule("totten", procedure, {key.rstrip("_"): value for key, value in args.items()}, dice=dice)["result"]


def piece(name, x_mm=None, y_mm=100, piece="half-regiment", **more):
    return unit(name, "red" if name[0] == "r" else "blue", x_mm, y_mm, piece, **more)


class Field(Tabletop):
    def __init__(self, *units, **more):
        super().__init__(units, rules="totten", kit="totten", **more)

    def rule(self, procedure, unit=None, target=None, dice=None, **args):
        self.do("umpire", type="rule", procedure=procedure, unit=unit, target=target, args=args, dice=dice)
        return self.world.rulings[-1] if self.world.rulings else None

    def go_on(self, turns=1):
        self.do("umpire", type="advance", turns=turns)

    def attrs(self, name):
        return self.world.units[name].attrs

    def panel(self, name):
        return self.view("umpire")["panels"][name]

    def steps(self):
        """Each step that applies, by its number, with the procedures that it proposes."""
        steps = enumerate(self.panel("table_a")["steps"], 1)
        return {n: [item["procedure"] for item in step["items"]] for n, step in steps if step["applies"]}

    def heard(self, seat):
        return [report["text"] for report in self.view(seat)["reports"]]
