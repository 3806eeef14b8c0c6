"""Small positions, on a board of 16 by 12."""

from companion.rules.hellwig.position.areas import Rectangle
from companion.rules.hellwig.position.pieces import Man
from companion.rules.hellwig.position.squares import Grid
from tests.tabletop import Tabletop, unit

COLUMNS, ROWS = 16, 12
GRID = Grid(COLUMNS, ROWS, 30)


def centre(square):
    column, row = map(int, square.split(":"))
    return 30 * column - 15, 30 * (ROWS - row) + 15


def piece(name, kind, square, **more):
    """Red faces north, and Blue south."""
    side, facing_deg = ("red", 0) if name.startswith("r") else ("blue", 180)
    return unit(name, side, *(centre(square) if square else ()), piece=kind, facing_deg=facing_deg, **more)


def ranks(stem, corners, kind="infantry"):
    return [piece(f"{stem}{n}", kind, str(one)) for n, one in enumerate(Rectangle.named(corners).squares(), 1)]


def board(*pieces, kit="hellwig", tables=None, **options):
    size = {"width_mm": 480, "height_mm": 360, "scale": 1}
    return Tabletop(pieces, rules="hellwig", kit=kit, tables=tables, options=options, **size)


def order(table, kind, name=None, **fields):
    """From the side to move."""
    table.do(table.world.clock.phase, type=kind, **({"unit": name} if name else {}), **fields)


def march(table, name, to, **more):
    table.do(table.world.units[name].side, type="march", unit=name, to=to, **more)


def passes(table, turns=1):
    for _ in range(turns):
        order(table, "pass")


def where(table, name):
    found = table.world.units[name]
    return found.place and "{0.square} {0.front}".format(Man.of(found, GRID))


def record(table):
    return [one["text"] for one in table.view("table")["reports"] if one["text"][0].isdigit() and not one["withdrawn"]]
