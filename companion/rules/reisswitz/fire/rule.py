"""Fire: a die for each firer, read in the band of its range, and multiplied by its size and circumstances."""

from collections.abc import Iterator
from fractions import Fraction

from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Figure, Tables
from companion.game.ruling.working import BY_THE_UMPIRE, INVENTED, Provenance, Result, number
from companion.rules.reisswitz.figures import (
    ARTICLE,
    EDITION_J,
    amount,
    counted,
    exact,
    plain,
    spaced,
    written,
)
from companion.rules.reisswitz.fire import bands
from companion.rules.reisswitz.fire.arguments import Effect, Fire
from companion.rules.reisswitz.fire.flames import NO_FLAMES, flames
from companion.rules.reisswitz.strength import cost_of_a_point, losses

DEEP_TARGETS = ("column", "flank", "supported")
GUNS_ONLY = (*DEEP_TARGETS, "shell")
SMALL_ARMS_ONLY = ("volley", "pressing-on")
SMALL_ARMS_DICE = {
    "half-battalion": "Die I, left",
    "skirmishers": "Die I, right",
    "jaegers-in-cover": "Die II, left",
    "skirmishers-in-cover": "Die II, right",
}
GUN_DICE = {"good": "III", "bad": "V"}


def fire(args: Fire, desk: Desk) -> Result:
    if args.decreed:
        return _decreed(args, desk)
    shots = [Shot(name, one, desk) for name, one in args.shots()]
    for shot in shots:
        shot.aim()
    if args.score is not None:
        points = sum((shot.read(args.score) for shot in shots), Fraction(0))
        return {"points": plain(points), **losses(points, args.target, desk), **NO_FLAMES}

    def worth(n: int, face: int) -> Fraction:
        return Shot("", shots[n].args, Desk(desk.tables)).throw(face)

    prompt = "Fire: one die" + (" for each firer, in order" if len(shots) > 1 else "")
    faces = desk.dice(len(shots), prompt, worth=None if args.against else worth)
    thrown = list(zip(shots, faces, strict=True))
    points = sum((shot.throw(face) for shot, face in thrown), Fraction(0))
    result = {"points": plain(points), **losses(points, args.target, desk)}
    gun_faces = [(GUN_DICE[shot.effect], face) for shot, face in thrown if shot.args.guns and shot.strikes]
    return result | (flames(gun_faces, args.against, desk) if args.against and gun_faces else NO_FLAMES)


def _decreed(args: Fire, desk: Desk) -> Result:
    if args.points is not None:
        points = exact(args.points)
    else:
        points = exact(args.lost or 0) / cost_of_a_point(args.target, desk.tables)
    desk.note("Decree", f"{counted(points, 'point')}, in place of table and dice", BY_THE_UMPIRE)
    return {"points": plain(points), **losses(points, args.target, desk), **NO_FLAMES}


class Shot:
    """One firer's part in a ruling."""

    def __init__(self, name: str, args: Fire, desk: Desk) -> None:
        self.args, self._desk, self._tables = args, desk, desk.tables
        self._who = f"{name}: " if name else ""
        self.band = bands.band_at(args.firer, args.range, desk.tables)
        self._has_effect = args.guns or "small-arms-effect" in args.options
        self.effect: Effect = args.effect if self._has_effect else "good"
        if self.effect == "good" and self._too_steep():
            self.effect = "bad"
        self._modifiers = list(modifiers(args, self.band, desk.tables))

    @property
    def factor(self) -> Fraction:
        product = exact(self.args.size)
        for _, figure in self._modifiers:
            product *= amount(figure)
        return product

    @property
    def strikes(self) -> bool:
        return self.band is not None and self.effect != "none" and self.factor > 0

    @property
    def is_canister(self) -> bool:
        return self.args.guns and self.strikes and self.band in bands.CANISTER

    def aim(self) -> None:
        """Write down all that is known before the throw."""
        args, limits = self.args, bands.limits(self.args.firer, self._tables)
        if self.band is None:
            self._note(
                "Band", f"{number(args.range or 0)} paces is beyond {number(limits.value[-1])}: no effect", limits
            )
            return
        self._note("Band", self._band_in_words(self.band), limits)
        if self.effect == "none":
            self._note("Effect", "none: the shot does not bounce on soft ground", ARTICLE)
            return
        if limit := self._too_steep():
            self._note("Effect", f"bad, on a slope of more than {number(limit.value)}°", limit)
        if args.score is None:
            row = self._tables[self._row]
            self._note("Table", f"{self._table_in_words()}: {' '.join(map(number, row.value))}", row)
        if args.size != 1:
            self._note("Modifier", f"size × {written(exact(args.size))}", EDITION_J)
        for name, figure in self._modifiers:
            self._note("Modifier", f"{name} × {written(amount(figure))}", figure)
        if idle := [name for name in (SMALL_ARMS_ONLY if args.guns else GUNS_ONLY) if name in args.conditions]:
            self._note("Modifier", f"{', '.join(idle)}: not counted for this weapon", EDITION_J)

    def throw(self, face: int) -> Fraction:
        if self.band is None or self.effect == "none":
            return Fraction(0)
        row = self._tables[self._row]
        if self._has_effect and not self.args.guns:
            # The article gives the shares but not their faces, so the highest face takes the best.
            share = exact(self._tables[f"spread.{self.effect}"].value[-face])
            return self._scored(f"face {face}, {written(share)} of the best,", exact(max(row.value)) * share, INVENTED)
        doubt = self._tables.get(f"doubtful.{self._row}")
        if doubt and face in doubt.value and row.source == doubt.source:
            row = row.but(caveat=f"{row.caveat}, doubtful")
        return self._scored(f"face {face}", exact(row.value[face - 1]), row)

    def read(self, score: float) -> Fraction:
        if self.band is None or self.effect == "none":
            return Fraction(0)
        return self._scored("the replica die", exact(score), BY_THE_UMPIRE)

    def _scored(self, die: str, score: Fraction, by: Provenance) -> Fraction:
        points = score * self.factor
        product = f"{number(float(score))} × {written(self.factor)} = " if self.factor != 1 else ""
        self._note("Die", f"{die} scores {product}{counted(points, 'point')}", by)
        return points

    @property
    def _row(self) -> str:
        effect = f".{self.effect}" if self.args.guns else ""
        return f"fire.{self.args.firer}{effect}.band-{(self.band or 0) + 1}"

    def _too_steep(self) -> Figure | None:
        if not self.args.guns or self.band in (None, bands.BOUNCING_SHOT):
            return None
        limit = self._tables[f"artillery.{'level' if self.band in bands.CANISTER else 'high'}-degrees"]
        return limit if abs(self.args.slope) > limit.value else None

    def _band_in_words(self, band: int) -> str:
        near, far = [0, *bands.limits(self.args.firer, self._tables).value][band : band + 2]
        given = "no range given, so" if self.args.range is None else f"{number(self.args.range)} paces is in"
        text = f"{given} the band {number(near)}–{number(far)}"
        rounds = self._tables["artillery.rounds-a-minute"].value[band]
        return f"{text}: {bands.NAMES[band]}, {counted(rounds, 'round')} a minute" if self.args.guns else text

    def _table_in_words(self) -> str:
        if self.args.guns:
            return f"{self.args.firer}, {self.effect} effect (Die {GUN_DICE[self.effect]})"
        return f"{self.args.firer} ({SMALL_ARMS_DICE[self.args.firer]})"

    def _note(self, label: str, text: str, by: Provenance) -> None:
        self._desk.note(label, self._who + text, by)


def modifiers(args: Fire, band: int | None, tables: Tables) -> Iterator[tuple[str, Figure]]:
    named = args.conditions
    if not args.guns:
        for name in ("cover", "sheltering", *SMALL_ARMS_ONLY):
            if name in named:
                yield spaced(name), tables[f"modifier.small-arms.{name}"]
        return
    if deep := [name for name in DEEP_TARGETS if name in named]:
        yield " and ".join(deep) + (", counted once," if len(deep) > 1 else ""), tables["modifier.guns.deep-target"]
    if "shell" in named:
        yield "shell", tables["modifier.guns.shell"]
    howitzer = args.firer == "howitzer"
    if "sheltering" in named:
        yield "sheltering", tables[f"modifier.{'howitzer' if howitzer else 'cannon'}.sheltering"]
    elif "cover" in named:
        halved = band in bands.CANISTER or "cover-halves-all-cannon" in args.options
        yield "cover", tables[f"modifier.{'howitzer' if howitzer else 'canister' if halved else 'ball'}.cover"]
