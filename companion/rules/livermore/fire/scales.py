"""The scales on the edges of the Firing Board, which give the peg's first hole."""

from dataclasses import dataclass

from companion.game.ruling.tables import Figure, Tables
from companion.rules.livermore.board import nearest, steps_of
from companion.rules.livermore.forces.record import Shot, Weapon

YARDS_A_MARK = 100
SMALL_ARMS = frozenset({"rifle", "carbine", "mitrailleuse"})
READ_AS: dict[Weapon, tuple[str, str]] = {
    "3.5-inch": ("3-inch", "guns.heavy-rifle-range"),
    "revolving": ("3-inch", "guns.revolving-range"),
    "howitzer": ("12-pounder", "guns.howitzer-range"),
}
"""Guns with no scale of their own: whose they read, and at what share of the range."""


@dataclass(frozen=True)
class Reading:
    hole: int
    text: str
    by: Figure


def shot_of(weapon: Weapon, shot: Shot | None, yards: float, tables: Tables) -> Shot | None:
    if weapon in SMALL_ARMS:
        return None
    smoothbore = weapon in ("12-pounder", "howitzer")
    return shot or ("canister" if smoothbore and yards <= tables["guns.canister-yards"].value else "case")


def limit_yards(weapon: Weapon, shot: Shot | None, tables: Tables) -> float:
    scale, share = _scale_of(weapon, tables)
    limit = (len(tables[f"scale.{scale}"].value) - 1) * YARDS_A_MARK / share
    return min(limit, float(tables["guns.canister-yards"].value)) if shot == "canister" else limit


def read(weapon: Weapon, shot: Shot | None, yards: float, tables: Tables) -> Reading:
    """For a range within the weapon's limit."""
    name, share = _scale_of(weapon, tables)
    scale, at = tables[f"scale.{name}"], yards * share
    mark = min(int(at // YARDS_A_MARK), len(scale.value) - 2)
    near, far = scale.value[mark : mark + 2]
    hole = nearest(near + (far - near) * (at / YARDS_A_MARK - mark))
    by = tables[f"stated.{name}"] if hole == _stated(name, at, tables) else scale
    text = f"{weapon}{f' with {shot}' if shot else ''} at {yards:,.0f} yards"
    if weapon in READ_AS:
        text += f", read as a {name} at {at:,.0f}"
        by = _less_sure(by, tables[READ_AS[weapon][1]])
    if weapon == "revolving":
        times = tables["guns.revolving-factor"]
        hole, text = hole + steps_of(times.value, tables), f"{text}, times {times.value:g}"
    if weapon == "mitrailleuse":
        worth = tables["guns.mitrailleuse-companies"]
        hole, by = hole + steps_of(worth.value, tables), _less_sure(by, worth)
    if shot:
        lower = tables[f"shot.{shot}"]
        usual = shot == ("case" if name == "3-inch" else "canister") and not lower.value
        hole, by = hole - nearest(lower.value), by if usual else _less_sure(by, lower)
    return Reading(hole, text, by)


def _scale_of(weapon: Weapon, tables: Tables) -> tuple[str, float]:
    if weapon in READ_AS:
        return READ_AS[weapon][0], tables[READ_AS[weapon][1]].value
    return "rifle" if weapon in SMALL_ARMS else weapon, 1.0


def _stated(name: str, yards: float, tables: Tables) -> float | None:
    """The hole that the article gives at just this range, if any."""
    point, fall = tables[f"stated.{name}"].value, tables["stated.rifle-fall"].value
    further, rest = divmod(yards - point["yards"], fall["yards"])
    if rest or further < 0 or (further and name != "rifle"):
        return None
    return float(point["hole"] - further * fall["holes"])


def _less_sure(one: Figure, other: Figure) -> Figure:
    return other if other.mark == "reconstructed" else one
