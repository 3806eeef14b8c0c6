"""A ship's sheet: her particulars, her damage, and what she can still do. The players check each other's."""

import json
import math
from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.values import Json, parse
from companion.rules.pratt.damage.tracks import HARMS, Harm, Track
from companion.rules.pratt.fleet.particulars import SECTIONS, Mount, Particulars, Section, batteries, written
from companion.rules.pratt.fleet.value import worth
from companion.rules.pratt.terms import Terms

# A ship's attributes, beside her particulars and the `fires` and `leaks` of each section.
MOUNTS_OUT = "mounts_out"
POINTS = "points"
"""The damage that she has taken by the rules of 1940."""
WIRELESS_OUT_UNTIL = "wireless_out_until"
TORPEDOES_FIRED = "torpedoes_fired"
AIRCRAFT_AWAY, AIRCRAFT_LOST = "aircraft_away", "aircraft_lost"
FATE = "fate"
"""How she was lost."""
DAMAGE = (*HARMS, MOUNTS_OUT, POINTS, WIRELESS_OUT_UNTIL, AIRCRAFT_LOST)
ENTRIES = (*Particulars.model_fields, *DAMAGE, TORPEDOES_FIRED, AIRCRAFT_AWAY, FATE)


@dataclass(frozen=True)
class Sheet:
    kind: str
    entries: str
    """What is written on it, as JSON."""
    tables: Tables
    terms: Terms

    @classmethod
    def of(cls, ship: Unit, tables: Tables, terms: Terms) -> "Sheet":
        """Every view shows every sheet, and few change, so they are worked out once."""
        entries = {key: ship.attrs[key] for key in ENTRIES if key in ship.attrs}
        return _first_made(cls(ship.kind, json.dumps(entries), tables, terms))

    def __hash__(self) -> int:
        return hash((self.kind, self.entries, id(self.tables), self.terms))

    @cached_property
    def attrs(self) -> dict[str, Json]:
        return dict(json.loads(self.entries))

    @cached_property
    def built(self) -> Particulars:
        given = {key: self.attrs[key] for key in Particulars.model_fields if key in self.attrs}
        usual = self.tables[f"class.{self.kind}"].value
        usual = {"tons": usual["tons"]} if "guns" in given else usual
        return parse(Particulars, usual | given, f"The particulars of a {self.kind}")

    @cached_property
    def tracks(self) -> dict[tuple[Harm, Section], Track]:
        return {
            (harm, section): Track(self.tables, self.kind, harm, section, self._count(harm).get(section, 0))
            for harm in HARMS
            for section in SECTIONS
        }

    def _count(self, harm: Harm) -> dict[str, float]:
        return dict(self.attrs.get(harm, {}))

    @cached_property
    def _effects(self) -> list[dict[str, Json]]:
        return [track.effect for track in self.tracks.values()]

    def suffers(self, effect: str) -> bool:
        return any(one.get(effect) for one in self._effects)

    @cached_property
    def _sound_share(self) -> float:
        points = self.attrs.get(POINTS, 0)
        return max(0.0, round(1 - points / max(self.full_value, 1), 6)) if points else 1.0

    @cached_property
    def fate(self) -> str | None:
        if FATE in self.attrs:
            return str(self.attrs[FATE])
        if self.suffers("sunk") or not self._sound_share:
            return "sunk"
        return "abandoned" if self.suffers("abandoned") else None

    @cached_property
    def knots(self) -> float:
        """The most that she can make."""
        if self.fate or self.suffers("stopped"):
            return 0
        lost = sum(one.get("knots", 0) for one in self._effects)
        return float(max(0, round(self.built.speed * self._sound_share - lost, 6)))

    @cached_property
    def turn_deg(self) -> float:
        helm = min(one.get("helm", 1) for one in self._effects)
        return float(self.tables[f"ship.{self.kind}"].value["turn-degrees"] * helm)

    @cached_property
    def mounts(self) -> list[Mount]:
        """Her gun positions, each with the guns that still fire."""
        built, pierced = self.built.mounts(), self.attrs.get(MOUNTS_OUT, ())
        silenced: Counter[str] = Counter()
        for section in SECTIONS:
            there = sum(mount.guns for mount in built if mount.section == section)
            out = {"one": 1, "half": math.ceil(there / 2), "all": there}
            silenced[section] = out.get(self.tracks["fires", section].effect.get("guns", ""), 0)
        mounts = []
        for n, mount in enumerate(built):
            standing = 0 if n in pierced else mount.guns
            lost = min(standing, silenced[mount.section])
            silenced[mount.section] -= lost
            mounts.append(Mount(mount.calibre, standing - lost, mount.section))
        return mounts

    @cached_property
    def guns(self) -> dict[float, int]:
        return {
            calibre: min(sum(mount.guns for mount in self.mounts if mount.calibre == calibre), self._kept(count))
            for calibre, count in batteries(self.built.guns).items()
        }

    @cached_property
    def tubes(self) -> int:
        return 0 if self.suffers("tubes-out") else self._kept(self.built.tubes)

    @cached_property
    def torpedoes(self) -> int:
        return max(0, self.tubes - int(self.attrs.get(TORPEDOES_FIRED, 0)))

    @cached_property
    def aircraft_aboard(self) -> int:
        gone = int(self.attrs.get(AIRCRAFT_AWAY, 0) + self.attrs.get(AIRCRAFT_LOST, 0))
        return max(0, self._kept(self.built.aircraft) - gone)

    def has_wireless(self, turn: int) -> bool:
        return bool(turn > self.attrs.get(WIRELESS_OUT_UNTIL, 0))

    @cached_property
    def full_value(self) -> float:
        return self._worth(self.built)

    @cached_property
    def value(self) -> float:
        """Valued again without what she has lost."""
        if self.fate:
            return 0
        aircraft = self.built.aircraft - self.attrs.get(AIRCRAFT_LOST, 0)
        left = self.built.but(speed=self.knots, guns=written(self.guns), tubes=self.tubes, aircraft=aircraft)
        return self.full_value * self._sound_share if POINTS in self.attrs else self._worth(left)

    def _kept(self, count: int) -> int:
        return math.floor(count * self._sound_share + 0.5)

    def _worth(self, ship: Particulars) -> float:
        return worth(ship, self.terms.formula or self.terms.edition, self.terms.armour, Desk(self.tables))[1]


@lru_cache(2048)
def _first_made(sheet: Sheet) -> Sheet:
    return sheet
