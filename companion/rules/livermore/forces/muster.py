"""A scenario's entry for a unit, as a record."""

from collections.abc import Mapping

from pydantic import Field

from companion.errors import BadInput
from companion.game.field.units import LOST, MEN, Unit
from companion.game.ruling.arguments import Amount, Arguments, Positive
from companion.game.ruling.tables import Tables
from companion.game.truth.world import Clock, Ground, World
from companion.game.values import Json, parse
from companion.rules.livermore.forces.record import Formation, Kind, Posture, Quality, Weapon
from companion.rules.livermore.forces.showing import scores_on
from companion.rules.livermore.forces.strength import scores_of
from companion.rules.livermore.forces.troops import BY_PIECE, Troops


class Entry(Arguments):
    troops: Kind | None = None
    men: Positive | None = None
    companies: Positive | None = Field(None, le=1000)
    guns: Positive | None = Field(None, le=1000)
    lost: Amount | None = None
    weapon: Weapon | None = None
    quality: Quality | None = None
    formation: Formation | None = None
    posture: Posture | None = None
    dismounted: bool | None = None
    limbered: bool | None = None


def muster(ground: Ground, unit: Unit, given: Mapping[str, Json], tables: Tables) -> Unit:
    """A block is one company or one battery, and has lost what its face shows, unless the entry says otherwise."""
    where = f"Unit `{unit.id}`"
    entry = parse(Entry, dict(given), where)
    attrs = entry.model_dump(exclude_none=True, exclude={"companies", "guns"})
    if kind := entry.troops or BY_PIECE.get(unit.kind):
        attrs["troops"] = kind
    troops = Troops(unit.but(attrs=attrs), World(ground, Clock(minute=0)), tables)
    if troops.arm is None:
        return troops.unit
    if (troops.arm == "artillery") == (troops.weapon in ("rifle", "carbine")):
        raise BadInput(f"{where}: {kind} cannot have the weapon `{troops.weapon}`. Leave it out, or change `troops`.")
    companies = entry.guns / tables["guns.battery"].value if entry.guns else entry.companies or 1
    men = entry.men or companies * troops.men_a_company
    companies, lost = men / troops.men_a_company, entry.lost
    if lost is None:
        scores = scores_on(ground.pieces[unit.piece], ground.pieces) if unit.piece else 0
        lost = min(scores * tables["loss.men-a-score"].value * companies, men)
    if lost > men:
        raise BadInput(f"{where} has lost {lost:g} of {men:g} men. Lower `lost`, or raise `men` or `companies`.")
    attrs |= {MEN: men, LOST: lost, "weapon": troops.weapon}
    if troops.arm == "infantry":
        attrs.setdefault("formation", "skirmishers" if unit.kind == "skirmishers" else "two-ranks")
    if tested := scores_of(lost / companies, tables):
        attrs["scores_tested"] = tested
    return unit.but(attrs=attrs)
