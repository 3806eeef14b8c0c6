"""Written signals, the only talk between the captains of a side. None can be recalled."""

from typing import Annotated

from pydantic import StringConstraints

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.ruleset import Command, Name
from companion.game.seats import Right, Seat
from companion.game.truth.events import Sent
from companion.rules.pratt.fleet.ships import at_sea, captain
from companion.rules.pratt.moving.waters import in_clear_view
from companion.rules.pratt.sea import Sea


class Signal(Command):
    """From a ship to another of her side, or with no `target` to all that she can reach."""

    type, right, undoable = "signal", Right.PLAY, False
    unit: Name
    target: Name | None = None
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


def send(sea: Sea, seat: Seat, command: Signal) -> str:
    ship = sea.own(seat, command.unit)
    sea.only_in(("consider",), "Signals are sent while the players consider. Wait for the next move.")
    friends = [one for one in at_sea(sea.world, ship.side) if one.id != ship.id and command.target in (None, one.id)]
    if not friends:
        raise Refused("A signal goes to another ship of your side at sea. Choose one, if there is one.")
    if not (reached := [one for one in friends if _carries(sea, ship, one)]):
        yards = sea.figure("signals.visual-yards")
        raise Refused(f"A wireless is out, and flags carry only {yards:,g} yards in clear air. Close, or wait.")
    readers = [captain(sea.world, one) for one in reached]
    seats = () if None in readers else tuple(dict.fromkeys([seat.name, *filter(None, readers)]))
    text = f"Signal from {ship.name} to {', '.join(one.name for one in reached)}: {command.text}"
    sea.do(Sent(side=ship.side, seats=seats, text=text))
    return "signal"


def _carries(sea: Sea, ship: Unit, friend: Unit) -> bool:
    if all(sea.sheet(one).has_wireless(sea.turn) for one in (ship, friend)):
        return True
    return sea.yards_between(ship, friend) <= sea.figure("signals.visual-yards") and in_clear_view(sea, ship, friend)
