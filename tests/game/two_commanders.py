"""Two commanders of one side, far apart, who know only what each has seen or been told. 1 mm is 10.7 paces."""

from tests.tabletop import Tabletop, unit

BODIES = [
    {"id": "main", "name": "Main Body", "side": "red", "seat": "red"},
    {"id": "van", "name": "Vanguard", "side": "red", "seat": "vanguard"},
]
UNITS = [
    unit("chief", "red", 100, 100, piece="commander", parent="main"),
    unit("guard", "red", 110, 100, parent="main"),
    unit("picket", "red", 100, 500, parent="main"),
    unit("colonel", "red", 500, 100, piece="commander", parent="van"),
    unit("hussars", "red", 510, 100, piece="squadron", parent="van"),
    unit("b1", "blue", 800, 550),
    unit("b2", "blue", 820, 550, piece="squadron"),
]


class Field(Tabletop):
    def __init__(self, terrain=(), apart=True, rules="free"):
        super().__init__(UNITS, terrain, rules, BODIES, more_seats={"vanguard": "red"}, apart=apart)

    def umpire(self, kind, /, **fields):
        self.do("umpire", type=kind, **fields)

    def go_on(self, minutes):
        self.umpire("advance", turns=minutes // 2)

    def received(self, seat):
        return [one for one in self.view(seat)["reports"] if one["from"] != seat]

    def known(self, seat, unit_id):
        return next((one for one in self.view(seat)["units"] if one["id"] == unit_id), None)

    @property
    def dispatch(self):
        return self.view("umpire")["dispatches"][-1]

    def tamper(self, **fields):
        self.umpire("tamper", dispatch=self.dispatch["id"], **fields)

    def news(self, seat, kind):
        hers = next(one for one in self.view("umpire")["commanders"] if one["seat"] == seat)
        return [one for one in hers["news"] if one["kind"] == kind]
