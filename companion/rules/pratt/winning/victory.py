"""How a battle ends: a fleet destroyed, a ship through to her goal, or the loss of value when it is broken off."""

from pydantic import StrictBool

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.ruleset import Command
from companion.game.seats import Right, Seat
from companion.game.truth.events import Placed
from companion.rules.pratt.fleet.sheet import FATE
from companion.rules.pratt.fleet.ships import GOAL, at_sea, fleet, in_public, sentence
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.winning.campaign import Campaign, end_the_day

# Attributes of the game.
SCORE = "score"
"""By side: the value afloat, and the value lost."""
RESULT = "result"
BREAKING_OFF = "breaking_off"
"""The sides that have offered to, in this move."""


class BreakOff(Command):
    """An offer, which ends the battle once every side has made it. To `concede` needs no agreement."""

    type, right = "break-off", Right.PLAY
    concede: StrictBool = False


def score(sea: Sea) -> dict[str, dict[str, int]]:
    campaign, ships = Campaign.of(sea), [one for one in fleet(sea.world) if one.place or FATE in one.attrs]
    totals = {}
    for side in sorted({ship.side for ship in ships} | set(campaign.bases if campaign else ())):
        sheets = [sea.sheet(ship) for ship in ships if ship.side == side]
        lost = sum(sheet.full_value - sheet.value for sheet in sheets)
        lost += campaign.repaired.get(side, 0) if campaign else 0
        totals[side] = {"value": round(sum(sheet.value for sheet in sheets)), "lost": round(lost)}
    return totals


def lose(sea: Sea, ship: Unit, fate: str) -> None:
    sea.write(ship, {FATE: fate})
    sea.do(Placed(unit=ship.id, place=None))
    sea.tell(sentence(f"{in_public(ship)} is {fate}"))


def lift_the_lost(sea: Sea) -> None:
    for ship in at_sea(sea.world):
        if fate := sea.sheet(ship).fate:
            lose(sea, ship, fate)


def judge(sea: Sea) -> None:
    sides = list(score(sea))
    beaten = {side: why for side in sides if (why := _defeat(sea, side))}
    through = [ship for ship in at_sea(sea.world) if _is_through(sea, ship)]
    left = [side for side in sides if side not in beaten]
    if len({ship.side for ship in through}) == 1:
        _declare(sea, through[0].side, f"{in_public(through[0])} has got through to the {through[0].attrs[GOAL]}")
    elif beaten and len(left) == 1:
        _declare(sea, left[0], " and ".join(beaten.values()))
    elif through or (beaten and not left):
        by_value(sea, "both have got through" if through else " and ".join(beaten.values()))


def _defeat(sea: Sea, side: str) -> str | None:
    ships = fleet(sea.world, side)
    bound = [ship for ship in ships if GOAL in ship.attrs]
    if any(FATE in ship.attrs for ship in ships) and not at_sea(sea.world, side):
        return f"{side.title()} has no ship left"
    if bound and all(FATE in ship.attrs for ship in bound):
        return f"{side.title()} has lost every ship that was to get through"
    return None


def _is_through(sea: Sea, ship: Unit) -> bool:
    ground, (x_mm, y_mm) = sea.world.ground, ship.position.xy
    to_go_mm = {"west": x_mm, "east": ground.width_mm - x_mm, "north": y_mm, "south": ground.height_mm - y_mm}
    return GOAL in ship.attrs and ground.yards(to_go_mm[ship.attrs[GOAL]]) <= sea.figure("victory.goal-yards")


def by_value(sea: Sea, why: str) -> None:
    lost = {side: one["lost"] for side, one in score(sea).items()}
    least = [side for side in lost if lost[side] == min(lost.values())]
    losses = ", ".join(f"{side.title()} has lost {value:,.0f}" for side, value in lost.items())
    _declare(sea, least[0] if len(least) == 1 else None, f"{why}. {losses}")


def _declare(sea: Sea, winner: str | None, why: str) -> None:
    text = f"{winner.title()} wins: {why}." if winner else f"It is a draw: {why}."
    sea.write(None, {RESULT: {"winner": winner, "text": text}})
    sea.tell(text)


def new_move(sea: Sea) -> None:
    sea.write(None, {BREAKING_OFF: None})
    campaign = Campaign.of(sea)
    moves = sea.terms.moves or (campaign and sea.figure("campaign.moves-a-day"))
    if moves and sea.turn - (campaign.dawn if campaign else 1) >= moves:
        _nightfall(sea, "the last move is over")


def _nightfall(sea: Sea, why: str) -> None:
    campaign = Campaign.of(sea)
    if campaign and campaign.day < sea.terms.days:
        end_the_day(sea, campaign)
    else:
        by_value(sea, why)


def break_off(sea: Sea, seat: Seat, command: BreakOff) -> str:
    side, offers = str(seat.side), sea.world.attrs.get(BREAKING_OFF, [])
    others = [one for one in score(sea) if one != side]
    if command.concede:
        winner = min(others, key=lambda one: score(sea)[one]["lost"], default=None)
        _declare(sea, winner, f"{side.title()} has conceded")
        return f"concession by {side.title()}"
    if side in offers:
        raise Refused("Your side has made that offer in this move. Wait for the enemy's answer.")
    if set(others) <= set(offers):
        sea.write(None, {BREAKING_OFF: None})
        _nightfall(sea, "the action is broken off")
    else:
        sea.write(None, {BREAKING_OFF: [*offers, side]})
        sea.tell(f"{side.title()} offers to break off the action.")
    return f"breaking off by {side.title()}"
