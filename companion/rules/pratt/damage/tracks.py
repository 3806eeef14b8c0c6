"""The second wall chart: the tracks of fires and leaks, and what follows from the last number struck out."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pydantic import Field, model_validator

from companion.game.ruling.arguments import Amount, Arguments
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import Result, number
from companion.game.values import Json
from companion.rules.pratt.fleet.particulars import FASTEST_KNOTS, Class, Section

Harm = Literal["fires", "leaks"]
HARMS: tuple[Harm, ...] = ("fires", "leaks")
LAST_AMIDSHIPS, LAST_AT_AN_END = 7, 5
GUNS_OUT = {"one": "a gun out", "half": "half the guns there out", "all": "all the guns there out"}


@dataclass(frozen=True)
class Track:
    tables: Tables
    ship: str
    harm: Harm
    section: Section
    total: float = 0

    @cached_property
    def numbers(self) -> range:
        last = LAST_AMIDSHIPS if self.section == "amidships" else LAST_AT_AN_END
        return range(min(last, round(self.tables[f"track.first.{self.ship}"].value)), last + 1)

    @cached_property
    def struck(self) -> int:
        """A part of a fire or leak strikes out nothing until it is made whole."""
        return min(len(self.numbers), math.floor(self.total + 1e-9))

    @cached_property
    def last(self) -> int | None:
        return self.numbers[self.struck - 1] if self.struck else None

    @cached_property
    def beyond(self) -> float:
        """What passes amidships."""
        return 0 if self.section == "amidships" else max(0, self.total - len(self.numbers))

    @cached_property
    def row(self) -> Figure | None:
        where = "amidships" if self.section == "amidships" else "end"
        return self.tables.get(f"effect.{self.harm}.{where}.{self.last}")

    @cached_property
    def effect(self) -> dict[str, Json]:
        effect = dict(self.row.value) if self.row else {}
        return effect if self.section == "aft" else effect | {"helm": 1}

    def in_words(self) -> str:
        effect = self.effect
        if fate := next((fate for fate in ("sunk", "abandoned", "stopped") if effect.get(fate)), None):
            return fate
        knots, helm = effect.get("knots"), effect.get("helm", 1)
        said = (
            GUNS_OUT.get(effect.get("guns", "")),
            effect.get("funnels") and "a funnel down",
            effect.get("tubes-out") and "tubes out",
            effect.get("wireless-out") and "wireless out for a time",
            knots and f"{number(knots)} knot{'s' * (knots != 1)} lost",
            helm != 1 and (f"{helm:.0%} of her turn" if helm else "no steering"),
        )
        return ", ".join(filter(None, said))


def label(figure: int) -> str:
    return str(figure) if figure > 0 else "0" * (1 - figure)


class Damage(Arguments):
    ship: Class = Field(title="Ship")
    section: Section = Field("amidships", title="Section")
    fires: Amount | None = Field(None, title="Fires so far")
    leaks: Amount | None = Field(None, title="Leaks so far")
    speed: Amount | None = Field(None, le=FASTEST_KNOTS, title="Her full speed", description="All lost if she stops.")

    @model_validator(mode="after")
    def _one_track(self) -> "Damage":
        if (self.fires is None) == (self.leaks is None):
            raise ValueError("give one of `fires` and `leaks`")
        return self


def damage(args: Damage, desk: Desk) -> Result:
    tables, harm = desk.tables, HARMS[args.fires is None]
    track = Track(tables, args.ship, harm, args.section, args.fires or args.leaks or 0)
    effect, invented = track.effect, tables["chart.bands"]
    first = tables[f"track.first.{args.ship}"]
    in_the_article = args.section == "amidships" or args.ship == "destroyer" or first.source_key != "pratt"
    desk.note("Track", " ".join(map(label, track.numbers)), first if in_the_article else invented)
    struck = None if track.last is None else label(track.last)
    said = track.in_words() or "no effect"
    desk.note(f"Number {struck}" if struck else "Nothing struck out", said, track.row or invented)
    if track.beyond:
        desk.note("Beyond the track", f"{number(track.beyond)} {harm} pass amidships", invented)
    speed = tables[f"ship.{args.ship}"].value["knots"] if args.speed is None else args.speed
    desk.summary = f"Number {struck} of {harm} {args.section}: {said}." if struck else "No number is struck out."
    return {
        "number": struck,
        "left": len(track.numbers) - track.struck,
        "guns_out": effect.get("guns") == "all",
        "funnels_down": effect.get("funnels", 0),
        "knots_lost": speed if effect.get("stopped") else effect.get("knots", 0),
        "wireless_out": effect.get("wireless-out", False),
        "guns_lost": effect.get("guns", "none"),
        "tubes_out": effect.get("tubes-out", False),
        "helm": effect.get("helm", 1),
        **{fate: effect.get(fate, False) for fate in ("stopped", "abandoned", "sunk")},
        "passed_amidships": track.beyond,
    }


DAMAGE = Procedure("damage", "The effect of damage", Damage, damage)
