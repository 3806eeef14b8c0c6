"""The lesser figures of the game, each as a procedure that can be asked by itself."""

from typing import Literal

from pydantic import Field

from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.working import Result, number
from companion.rules.pratt.fleet.particulars import FASTEST_KNOTS, Class
from companion.rules.pratt.sea import HALF_MOVES


class Way(Arguments):
    ship: Class = Field(title="Ship")
    knots: Amount = Field(le=FASTEST_KNOTS, title="Knots")


def steam(args: Way, desk: Desk) -> Result:
    rate, change = desk.tables["steaming.yards-a-knot"], desk.tables["steaming.change-knots"]
    helm = desk.tables[f"ship.{args.ship}"]
    yards, turn = args.knots * rate.value, helm.value["turn-degrees"]
    desk.note("Run", f"{number(rate.value)} yards a move for each knot", rate)
    desk.note("Turn", f"{number(turn)}° in each half-move", helm)
    desk.note("Speed", f"changes by up to {number(change.value)} knots a move", change)
    desk.summary = f"{yards:,.0f} yards a move, turning up to {number(turn)}° in each half."
    return {
        "yards": yards,
        "half_move_yards": yards / len(HALF_MOVES),
        "floor_inches": yards * desk.tables["pistol.inches-a-hundred-yards"].value / 100,
        "turn_degrees": turn,
        "least_knots": max(0, args.knots - change.value),
        "most_knots": args.knots + change.value,
    }


class Lasting(Arguments):
    thing: Literal["torpedo", "aircraft", "smoke", "paravanes", "wireless"] = Field(title="What")
    moves: int = Field(0, ge=0, le=10_000, title="Moves gone")


def lasts(args: Lasting, desk: Desk) -> Result:
    tables = desk.tables
    key, until = {
        "torpedo": ("torpedo.moves", "it has run its range"),
        "aircraft": ("aircraft.holes", "it must land"),
        "smoke": ("smoke.moves", "it has thinned"),
        "paravanes": ("mines.paravane-moves", "they are rigged"),
        "wireless": ("signals.wireless-out-moves", "it works again"),
    }[args.thing]
    whole = tables[key].value
    left, each = max(0, whole - args.moves), None
    desk.note(args.thing.capitalize(), f"{number(whole)} moves until {until}", tables[key])
    if args.thing in ("torpedo", "aircraft"):
        pace = tables["torpedo.yards-a-move" if args.thing == "torpedo" else "aircraft.knots"]
        each = pace.value * (1 if args.thing == "torpedo" else tables["steaming.yards-a-knot"].value)
        desk.note("Run", f"{each:,.0f} yards a move", pace)
    desk.summary = f"{number(left)} more until {until}." if left else f"{until.capitalize()}."
    return {"moves": whole, "left": left, "yards_a_move": each, "yards": each and each * min(whole, args.moves)}


class Day(Arguments):
    at_sea: Amount = Field(title="Value of the ships kept at sea")
    points: Amount = Field(0, title="Points in hand")
    lost_value: Amount = Field(0, title="Value lost by the ships to be repaired")


def campaign(args: Day, desk: Desk) -> Result:
    share = desk.tables["campaign.share"]
    earned = args.at_sea * share.value
    desk.note("Earned", f"{number(share.value * 100)}% of {args.at_sea:,.0f}", share)
    desk.note("Repair", f"costs the value lost, {args.lost_value:,.0f}", share)
    repaired = args.lost_value <= args.points + earned
    left = args.points + earned - args.lost_value * repaired
    desk.summary = f"{earned:,.0f} earned, and {left:,.0f} in hand" + ("." if repaired else ": too few to repair.")
    return {"earned": earned, "repair_cost": args.lost_value, "repaired": repaired, "points": left}


STEAM = Procedure("steam", "A ship's move", Way, steam)
LASTS = Procedure("lasts", "How long a thing lasts", Lasting, lasts)
CAMPAIGN = Procedure("campaign", "A day of a campaign", Day, campaign)
