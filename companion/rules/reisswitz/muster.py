"""A unit's first record, from its entry in the scenario and the kind of its piece."""

from collections.abc import Mapping
from typing import Literal, get_args

from pydantic import Field

from companion.errors import BadInput
from companion.game.field.units import BODY, Unit
from companion.game.proposing.pieces import MARKER_KINDS
from companion.game.ruling.arguments import Amount, Arguments, Positive
from companion.game.ruling.tables import Tables
from companion.game.values import Json, hint, parse
from companion.rules.reisswitz.figures import amount, exact, plain
from companion.rules.reisswitz.record import Calibre, Formation, Row
from companion.rules.reisswitz.troops import BLOCKS, EXCHANGE

JAEGERS = ("jaegers", "jägers", "jagers", "jaeger", "jäger")
UNIFORMS = ("hussars", "dragoons", "uhlans", "lancers", "cuirassiers")
OTHER_NAMES: dict[Row, tuple[str, ...]] = {
    "infantry": ("half-battalion", "musketeers", "fusiliers", "grenadiers", "landwehr", "pioneers", EXCHANGE),
    "skirmishers": ("tirailleurs", *JAEGERS),
    "light-cavalry": ("cavalry", "squadron", "hussars", "dragoons", "uhlans"),
    "heavy-cavalry": ("cuirassiers",),
    "foot-artillery": ("artillery", "half-battery", *get_args(Calibre)),
    "horse-artillery": (),
    "train": ("pontoon-train", "pontoons", "wagon", "wagons", "ammunition-wagon"),
    "officer": ("commander", "messenger"),
    "foot-patrol": ("patrol", "picket"),
    "mounted-patrol": (),
}
ROWS: dict[str, Row] = {row: row for row in OTHER_NAMES} | {
    name: row for row, names in OTHER_NAMES.items() for name in names
}


class Entry(Arguments):
    troops: str | None = Field(None, max_length=100)
    men: Positive | None = None
    lost: Amount | None = None
    guns: Calibre | None = None
    gun_count: Positive | None = None
    guns_lost: Amount = 0
    ranks: Literal[2, 3] | None = None
    formation: Formation | None = None


def spelt(name: str) -> str:
    return "-".join(name.lower().replace("_", " ").split())


def muster(unit: Unit, given: Mapping[str, Json], tables: Tables) -> Unit:
    where = f"Unit `{unit.id}`"
    entry = parse(Entry, dict(given), where)
    if unit.kind == BODY or (unit.kind in MARKER_KINDS and entry.troops is None):
        return unit
    name = spelt(entry.troops or unit.kind)
    if entry.troops and name not in ROWS:
        raise BadInput(f"{where}: there are no troops called `{name[:40]}`; {hint(name, list(ROWS))}")
    row = "infantry" if name in JAEGERS and ROWS.get(unit.kind) == "infantry" else ROWS.get(name, "infantry")
    if BLOCKS.get(row) == "half-battery":
        strength = _battery(entry, name, tables)
    elif entry.guns or entry.gun_count or entry.guns_lost:
        raise BadInput(f'{where} has guns, but is {row}. Leave them out, or add troops = "foot-artillery".')
    else:
        strength = _men(entry, row, unit, tables)
    attrs = {"troops": row, **strength, "rifles": name in JAEGERS or None}
    attrs |= {"ranks": entry.ranks, "formation": entry.formation}
    if row.endswith("cavalry"):
        said = spelt(f"{name} {unit.name} {unit.piece}")
        attrs["uniform"] = min((one for one in UNIFORMS if one in said), key=said.index, default=None)
    return unit.but(attrs={**unit.attrs, **{key: value for key, value in attrs.items() if value is not None}})


def _battery(entry: Entry, name: str, tables: Tables) -> dict[str, Json]:
    return {
        "men": entry.men,
        "lost": entry.lost or 0,
        "guns": entry.guns or (name if name in get_args(Calibre) else "6-pounder"),
        "gun_count": entry.gun_count or tables["guns.half-battery"].value,
        "guns_lost": entry.guns_lost,
    }


def _men(entry: Entry, row: Row, unit: Unit, tables: Tables) -> dict[str, Json]:
    usual = amount(tables[f"men.{row.rpartition('-')[2]}"])
    men = exact(entry.men) if entry.men else usual
    if entry.lost is None and unit.kind == EXCHANGE and row == "infantry":
        return {"men": plain(men), "lost": plain(amount(tables["piece.half-battalion.five-sixths"]) * men / usual)}
    return {"men": plain(men), "lost": plain(exact(entry.lost or 0))}
