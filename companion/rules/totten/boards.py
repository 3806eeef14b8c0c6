"""The pin boards: Table B for time, Table W for losses and Table U for the game ratio. And the referee's verdict."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from companion.game.ruleset import Command, Verdict
from companion.game.seats import Right
from companion.game.truth.events import AttributesSet, Sent
from companion.game.truth.world import MINUTES_A_DAY, World
from companion.game.values import Json
from companion.rules.totten.book import exact
from companion.rules.totten.chances.odds import SIDES
from companion.rules.totten.combat.fight import COMBATS
from companion.rules.totten.forces.troops import Troops

BEGAN_AT = "began_at"
"""Attribute of the game: the minute of Table B's black pins."""
WINNER = "winner"
LARGEST_TERM_SHOWN = 9999


class NameWinner(Command):
    """Ends the problem. Play may still go on."""

    type, right = "name-winner", Right.JUDGE
    side: Literal["blue", "red", "neither"]
    reason: Annotated[str, Field(max_length=2000)] = ""


def name_winner(command: NameWinner) -> Verdict:
    who = "Neither side" if command.side == "neither" else command.side.title()
    text = f"The referee declares the problem solved. {who} has won. {command.reason.strip()}".strip()
    return Verdict(
        "naming of the winner", [AttributesSet(unit=None, attrs={WINNER: command.side}), Sent(side=None, text=text)]
    )


def table_b(world: World) -> dict[str, Json]:
    def pins(minute: float) -> dict[str, int]:
        day, of_the_day = divmod(int(minute + 1e-6), MINUTES_A_DAY)
        return {"day": day + 1, "hour": of_the_day // 60, "minute": of_the_day % 60}

    began = world.attrs.get(BEGAN_AT)
    return {"start": None if began is None else pins(began), "now": pins(world.clock.minute)}


def table_w(troops: Sequence[Troops]) -> dict[str, Json]:
    losses = {side: dict.fromkeys(("killed", "wounded", "captured", "horses", "guns"), 0.0) for side in SIDES}
    for one in troops:
        if row := next((losses[side] for side in SIDES if side == one.side), None):
            record = one.record
            # The umpire may have corrected the whole and left its parts.
            captured = min(record.captured, record.lost)
            killed = min(record.killed, record.lost - captured)
            row["killed"] += killed
            row["wounded"] += record.lost - captured - killed
            row["captured"] += captured
            row["horses"] += record.horses_lost
            if one.arm == "artillery":
                row["guns"] += one.guns if record.lost and not one.unit.place else record.guns_abandoned
    return {side: {key: round(count) for key, count in row.items()} for side, row in losses.items()}


def table_u(world: World) -> dict[str, Json]:
    """Each combat's odds are turned toward its winner, and all are multiplied."""
    combats, ratio = world.attrs.get(COMBATS, []), Fraction(1)
    for one in combats:
        greater = max(exact(one["odds"]), 1 / exact(one["odds"]))
        ratio *= greater if one["winner"] == "blue" else 1 / greater
    leads = None if ratio == 1 else "blue" if ratio > 1 else "red"
    return {"combats": combats, "ratio": _as_ratio(ratio), "leads": leads, "winner": world.attrs.get(WINNER)}


def _as_ratio(ratio: Fraction) -> str:
    blue, red = ratio.as_integer_ratio()
    if max(blue, red) <= LARGEST_TERM_SHOWN:
        return f"{blue}:{red}"
    times = f"{10 ** min(abs(math.log10(blue) - math.log10(red)), 300):.4g}"
    return f"{times}:1" if blue > red else f"1:{times}"
