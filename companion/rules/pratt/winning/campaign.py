"""The campaign: fleets bought up to an agreed total, points earned each day, and the dockyard."""

import re
from itertools import product

from pydantic import Field

from companion.errors import BadInput, Refused
from companion.game.field.geometry import Place
from companion.game.field.roster import Title
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Name
from companion.game.seats import Right, Seat
from companion.game.truth.events import Entered
from companion.game.values import Json, Value
from companion.rules.pratt.fleet.particulars import Class, Particulars
from companion.rules.pratt.fleet.sheet import DAMAGE, Sheet
from companion.rules.pratt.fleet.ships import KNOTS, at_sea, commission, in_public, numbered, sentence, sisters
from companion.rules.pratt.moving.waters import crosses_land
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.weapons.mines import MINED

CAMPAIGN = "campaign"
"""Attribute of the game: a `Campaign`."""
MOST_SHIPS = 100


class Campaign(Value):
    day: int = 1
    began: int
    dawn: int
    """The day's first move."""
    bases: dict[str, Place]
    points: dict[str, float]
    repaired: dict[str, float] = Field(default_factory=dict)

    @classmethod
    def of(cls, sea: Sea) -> "Campaign | None":
        return cls.model_validate(sea.world.attrs[CAMPAIGN]) if CAMPAIGN in sea.world.attrs else None


class Buy(Command):
    """A ship as is usual in her class, or one of the player's own design."""

    type, right = "buy", Right.PLAY
    kind: Class
    name: Title | None = None
    design: Particulars | None = None


class Repair(Command):
    type, right = "repair", Right.PLAY
    unit: Name


def open_campaign(sea: Sea) -> None:
    """A side's base is where its first ship lies, unless the option `SIDE_base` says otherwise."""
    if not sea.terms.points:
        sea.write(None, {CAMPAIGN: None})
        return
    bases = {ship.side: ship.position for ship in reversed(at_sea(sea.world))}
    for key, given in sea.world.ground.options.items():
        if key.endswith("_base"):
            bases[key.removesuffix("_base")] = _base(sea, key, given)
    points = {side: sea.terms.points - _worth(sea, at_sea(sea.world, side)) for side in sorted(bases)}
    if over := next((side for side, left in points.items() if left < 0), None):
        worth = sea.terms.points - points[over]
        raise BadInput(f"{over.title()}'s ships are worth {worth:,.0f}, which is more than `points`. Raise it.")
    _keep(sea, Campaign(began=sea.turn, dawn=sea.turn, bases=bases, points=points))


def _base(sea: Sea, key: str, given: Json) -> Place:
    ground, found = sea.world.ground, re.fullmatch(r"\s*(\d{1,6}(?:\.\d+)?)\s*,\s*(\d{1,6}(?:\.\d+)?)\s*", str(given))
    if not found or not ground.holds(base := Place(x_mm=found[1], y_mm=found[2])):
        raise BadInput(f'The option `{key[:40]}` is no point of the chart. Write it in millimetres, such as "40, 210".')
    return base.but(facing_deg=base.bearing_deg(Place(x_mm=ground.width_mm / 2, y_mm=ground.height_mm / 2)))


def _worth(sea: Sea, ships: list[Unit]) -> float:
    return sum(sea.sheet(ship).value for ship in ships)


def _keep(sea: Sea, campaign: Campaign) -> None:
    sea.write(None, {CAMPAIGN: campaign.plain()})


def in_port(sea: Sea, campaign: Campaign, ship: Unit) -> bool:
    base = campaign.bases.get(ship.side)
    return bool(base and base.distance_mm(ship.position) <= sea.mm(sea.figure("campaign.port-yards")))


def _dockyard(sea: Sea, side: str | None) -> Campaign:
    if (campaign := Campaign.of(sea)) is None or side not in campaign.bases:
        raise Refused("Your side has no dockyard. For a campaign, the table sets `points` in the terms.")
    sea.only_in(("consider",), "The dockyard works while the players consider. Wait for the next move.")
    return campaign


def _paid(campaign: Campaign, side: str, cost: float) -> Campaign:
    if cost > campaign.points[side] + 1e-6:
        raise Refused(f"That costs {cost:,.0f} points, and your side has {campaign.points[side]:,.0f}.")
    return campaign.but(points=campaign.points | {side: max(0.0, campaign.points[side] - cost)})


def buy(sea: Sea, seat: Seat, command: Buy) -> str:
    campaign, side = _dockyard(sea, seat.side), str(seat.side)
    if len(at_sea(sea.world, side)) >= MOST_SHIPS:
        raise Refused(f"A side has at most {MOST_SHIPS} ships at sea.")
    hull = sea.newcomer(side, command.kind, campaign.bases[side])
    ship = commission(hull, command.design.plain() if command.design else {}, sea.tables)
    _keep(sea, _paid(campaign, side, cost := Sheet.of(ship, sea.tables, sea.terms).full_value))
    name = command.name or f"{side.title()} {ship.kind} {len(sisters(sea.world, ship)) + 1}"
    ship = numbered(sea.world, ship.but(name=name, place=_berth(sea, ship)))
    sea.do(Entered(unit=ship))
    sea.tell(sentence(f"{in_public(ship)} joins the fleet, for {cost:,.0f} points"))
    return f"purchase of {in_public(ship)}"


def _berth(sea: Sea, ship: Unit) -> Place:
    base, ground, (beam, length) = ship.position, sea.world.ground, ship.size_mm
    for rank, abreast in product(range(10), (0, 1, -1, 2, -2)):
        berth = base.shifted(rank * length * 1.3, abreast * beam * 2)
        room = ship.but(place=berth).outline.buffer(beam / 2)
        free = not any(room.intersects(one.outline) for one in at_sea(sea.world))
        if free and ground.holds(berth) and not crosses_land(ground, base, berth):
            return berth
    raise Refused("The harbour is full. Sail some ships first.")


def repair(sea: Sea, seat: Seat, command: Repair) -> str:
    ship = sea.own(seat, command.unit)
    campaign, sheet = _dockyard(sea, seat.side), sea.sheet(ship)
    if not any(key in ship.attrs for key in DAMAGE):
        raise Refused("She has no damage to repair.")
    if not in_port(sea, campaign, ship):
        raise Refused(f"She is not in port. Bring her within {sea.figure('campaign.port-yards'):,g} yards of her base.")
    cost = sheet.full_value - sheet.value
    repaired = campaign.repaired | {ship.side: campaign.repaired.get(ship.side, 0) + cost}
    _keep(sea, _paid(campaign, ship.side, cost).but(repaired=repaired))
    sea.write(ship, dict.fromkeys((*DAMAGE, MINED, KNOTS)))
    sea.tell(sentence(f"{in_public(ship)} is repaired, for {cost:,.0f} points"))
    return f"repair of {in_public(ship)}"


def end_the_day(sea: Sea, campaign: Campaign) -> None:
    earned = {
        side: sea.figure("campaign.share")
        * _worth(sea, [ship for ship in at_sea(sea.world, side) if not in_port(sea, campaign, ship)])
        for side in campaign.points
    }
    points = {side: had + earned[side] for side, had in campaign.points.items()}
    _keep(sea, campaign.but(day=campaign.day + 1, dawn=sea.turn, points=points))
    said = ", ".join(f"{side.title()} earns {amount:,.0f} points" for side, amount in earned.items())
    sea.tell(f"Day {campaign.day} is over. {said}.")
