"""Skirmishers and patrols: sent out as units of their own, and called back with their losses."""

from collections.abc import Mapping
from fractions import Fraction

from pydantic import Field

from companion.errors import BadInput, Refused
from companion.game.field.bodies import commander
from companion.game.field.units import PATROL as PATROL_KIND
from companion.game.field.units import SIZE_WITH_NO_BLOCK_MM, Unit
from companion.game.proposing.stacks import moved
from companion.game.ruling.arguments import HIDDEN, MORE, Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Case, Procedure
from companion.game.ruling.working import Result, number
from companion.game.truth.events import Entered, WorldEvent
from companion.game.values import Json
from companion.rules.reisswitz import options
from companion.rules.reisswitz.casualties import exchange, later, lost_in_all, settle
from companion.rules.reisswitz.figures import ARTICLE, DERIVED, amount, counted, exact, plain, spaced
from companion.rules.reisswitz.options import Options
from companion.rules.reisswitz.reports import tell
from companion.rules.reisswitz.strength import piece_for
from companion.rules.reisswitz.troops import Troops, troops_of

PLATOONS_A_BLOCK = 2


class Skirmishers(Arguments):
    platoons: int = Field(PLATOONS_A_BLOCK, ge=1, le=12, title="Platoons to send out")
    out: int = Field(0, ge=0, le=12, title="Platoons already out", json_schema_extra=MORE)


def skirmishers(args: Skirmishers, desk: Desk) -> Result:
    free, most, platoon = (
        desk.tables[name] for name in ("skirmishers.free-platoons", "skirmishers.most-platoons", "men.platoon")
    )
    out = args.out + args.platoons
    if out > most.value:
        raise BadInput(f"A half-battalion can have {counted(most.value, 'platoon')} out at most. Send fewer.")
    men = args.platoons * amount(platoon)
    desk.note("Skirmishers", f"{counted(args.platoons, 'platoon')}: {counted(men, 'man', 'men')}", platoon)
    piece, _ = piece_for("half-battalion", max(out - amount(free), Fraction(0)) * amount(platoon), (), desk.tables)
    piece = "two-thirds" if piece == "removed" else piece
    block = "keeps its block" if piece == "full" else f"takes the {piece} piece until they return"
    desk.summary = f"With {counted(out, 'platoon')} out, the half-battalion {block}"
    desk.note("Result", desk.summary, free if piece == "full" else DERIVED)
    return {"men": plain(men), "piece": piece}


def _half_battalions(case: Case, desk: Desk) -> list[Troops]:
    found = [one for one in troops_of(case.units, case.world, desk.tables) if one.block == "half-battalion"]
    if not found:
        raise Refused("Only formed infantry can send out skirmishers. Choose a half-battalion.")
    return found


def _fill_skirmishers(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    return {"out": max(one.record.platoons_out for one in _half_battalions(case, desk))}


def _send_skirmishers(case: Case, args: Skirmishers, result: Result, desk: Desk) -> list[WorldEvent]:
    events: list[WorldEvent] = []
    for parent in _half_battalions(case, desk):
        if parent.left <= result["men"]:
            raise Refused(f"{parent.name} has too few men left. Send fewer platoons.")
        for sent in range(0, args.platoons, PLATOONS_A_BLOCK):
            men = min(args.platoons - sent, PLATOONS_A_BLOCK) * amount(desk.tables["men.platoon"])
            events.append(_party(later(parent, events), "skirmishers", "skirmishers", men))
        events.append(parent.noted(platoons_out=parent.record.platoons_out + args.platoons))
        events += exchange(later(parent, events))
    return [*events, *tell(_half_battalions(case, desk), "skirmishers are out")]


class Patrol(Arguments):
    mounted: bool = Field(False, title="Mounted")
    options: Options = ()


def patrol(args: Patrol, desk: Desk) -> Result:
    troops = "mounted-patrol" if args.mounted else "foot-patrol"
    rate = desk.tables[f"march.{troops}.{'slow' if 'slow-patrols' in args.options and not args.mounted else 'march'}"]
    men = desk.tables["men.patrol"]
    desk.summary = f"A {spaced(troops)}, at {number(rate.value)} paces a move"
    desk.note("Patrol", counted(men.value, "man", "men"), men)
    desk.note("Result", desk.summary, rate)
    return {"troops": troops, "men": men.value, "rate": rate.value}


def _furnisher(case: Case, desk: Desk) -> Troops:
    for one in troops_of(case.units, case.world, desk.tables):
        if one.arm in ("infantry", "cavalry"):
            return one
    raise Refused("Only infantry and cavalry furnish patrols. Choose such troops.")


def _fill_patrol(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    return {"mounted": _furnisher(case, desk).arm == "cavalry", "options": options.chosen(case.world.ground)}


def _send_patrol(case: Case, args: Patrol, result: Result, desk: Desk) -> list[WorldEvent]:
    parent = _furnisher(case, desk)
    return [_party(parent, PATROL_KIND, result["troops"], exact(result["men"])), *tell([parent], "a patrol is out")]


def _party(parent: Troops, kind: str, troops: str, men: Fraction) -> Entered:
    """A new unit in front of its parent, on the kit's piece of that kind if there is one."""
    world, origin = parent.world, parent.unit
    piece = next((one for one in world.ground.pieces.values() if (one.side, one.kind) == (origin.side, kind)), None)
    sent_before = [one for one in _parties(parent) if one.unit.kind == kind]
    out = sum(not one.record.rejoined for one in sent_before)
    size_mm = piece.footprint_mm if piece else SIZE_WITH_NO_BLOCK_MM
    ahead_mm = world.ground.mm(parent.tables["skirmishers.ahead-paces"].value) + origin.size_mm[1] / 2
    attrs = {"troops": troops, "men": plain(men), "lost": 0, "detached_from": origin.id}
    return Entered(
        unit=Unit(
            id=next((one.unit.id for one in sent_before if one.record.rejoined), world.fresh_id(f"{origin.id}-{kind}")),
            name=f"{kind.capitalize()} of {origin.name}" + (f" ({out + 1})" if out else ""),
            side=origin.side,
            kind=kind,
            # A patrol does not march with the body that it leaves.
            parent=None if kind == PATROL_KIND else origin.parent,
            seat=commander(world.units, origin) if kind == PATROL_KIND else None,
            piece=piece.name if piece else None,
            on_table=origin.on_table and piece is not None,
            size_mm=size_mm,
            place=origin.position.shifted(ahead_mm, out * size_mm[0]),
            attrs=attrs | ({"rifles": True} if parent.record.rifles else {}),
        )
    )


def _parties(parent: Troops) -> list[Troops]:
    units = (unit for unit in parent.world.units.values() if unit.attrs.get("detached_from") == parent.unit.id)
    return troops_of(units, parent.world, parent.tables)


class Recall(Arguments):
    lost: Amount = Field(0, title="Men that they have lost", json_schema_extra=HIDDEN)


def recall(args: Recall, desk: Desk) -> Result:
    desk.summary = f"They rejoin, and their unit counts {counted(args.lost, 'man', 'men')} more as lost"
    desk.note("Result", desk.summary, ARTICLE)
    return {"lost": args.lost}


def _recalled(case: Case, desk: Desk) -> list[Troops]:
    """The parties that are named, and those of the units that are named."""
    named = troops_of(case.units, case.world, desk.tables)
    parties = {one.unit.id: one for parent in named for one in (parent, *_parties(parent))}.values()
    found = [one for one in parties if one.record.detached_from in case.world.units and not one.record.rejoined]
    if not found:
        raise Refused("These troops have no skirmishers or patrols out. Choose a party, or the unit that sent it.")
    return found


def _fill_recall(case: Case, given: Mapping[str, Json], desk: Desk) -> dict[str, Json]:
    return {"lost": plain(sum((one.lost for one in _recalled(case, desk)), Fraction(0)))}


def _take_back(case: Case, args: Recall, result: Result, desk: Desk) -> list[WorldEvent]:
    events: list[WorldEvent] = []
    for party in _recalled(case, desk):
        events += _rejoin(later(party, events))
    return events


def _rejoin(party: Troops) -> list[WorldEvent]:
    parent = party.other(party.world.unit(party.record.detached_from or ""))
    platoons = round(party.full / amount(party.tables["men.platoon"])) if party.block else 0
    events = [
        *moved(party.world, party.unit, None),
        party.noted(rejoined=True, lost=0, before_losses=None, beaten=None),
        parent.noted(platoons_out=max(parent.record.platoons_out - platoons, 0) or None),
        lost_in_all(parent, parent.lost + party.lost),
        *tell([party], "rejoined"),
    ]
    whole = later(parent, events)
    return events + ([] if whole.record.before_losses else settle(whole))


SKIRMISHERS = Procedure(
    "skirmishers", "Send out skirmishers", Skirmishers, skirmishers, _fill_skirmishers, _send_skirmishers, takes="unit"
)
PATROL = Procedure("patrol", "Send out a patrol", Patrol, patrol, _fill_patrol, _send_patrol, takes="unit")
RECALL = Procedure("recall", "Recall skirmishers or patrols", Recall, recall, _fill_recall, _take_back, takes="unit")
