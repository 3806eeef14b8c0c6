"""A small sea to play on."""

from companion.game.field.geometry import Place
from companion.game.proposing.readings import Seen, TableReading
from tests.tabletop import Tabletop, unit

SCALE = 9144
"""A millimetre is ten yards, so a ship of 20 knots makes 100 mm in a half-move."""


def sea(phase="consider", ships=None, **more):
    ships = ships or [
        unit("r1", "red", 100, 100, piece="cruiser", speed=20),
        unit("r2", "red", 100, 400, piece="destroyer", speed=20),
        unit("b1", "blue", 700, 100, piece="cruiser", speed=20),
    ]
    table = Tabletop(ships, rules="pratt", kit="pratt", scale=SCALE, **more)
    if phase != "consider":
        go_to(table, phase)
    return table


def abeam(phase="fire", red=None, blue=None, terrain=(), **options):
    """A Red cruiser, and 3,000 yards south of her a Blue destroyer. Both head east."""
    ships = [
        unit("r1", "red", 300, 100, piece="cruiser") | (red or {}),
        unit("b1", "blue", 320, 405, piece="destroyer", facing_deg=90) | (blue or {}),
    ]
    return sea(phase, ships, terrain=terrain, options=options)


def go_to(table, phase):
    table.do("table", type="advance", phase=phase)


def next_move(table, phase="consider", turns=1):
    table.do("table", type="advance", turns=turns)
    if phase != "consider":
        go_to(table, phase)


def order(table, name, kind, /, **fields):
    """From the ship's own side. A `target` is given by its true id."""
    side = table.world.units[name].side
    if "target" in fields:
        fields["target"] = table.state.knowledge[side].aliases.get(fields["target"], fields["target"])
    table.do(side, type=kind, unit=name, **fields)


def steam(table, name, x_mm, y_mm):
    order(table, name, "steam", x_mm=x_mm, y_mm=y_mm)


def lay(table, side, x_mm, y_mm):
    table.do(side, type="lay-mine", x_mm=x_mm, y_mm=y_mm)


def set_down(table, name, x_mm, y_mm):
    seen = Seen(name, table.world.units[name].piece, Place(x_mm=x_mm, y_mm=y_mm, facing_deg=90), 1)
    return table.show(TableReading((seen,)))[0]


def attrs(table, name):
    return table.world.units[name].attrs


def sheet(table, name):
    return table.view("table")["panels"]["sheets"][name]


def told(table, seat="table"):
    return [report["text"] for report in table.view(seat)["reports"]]
