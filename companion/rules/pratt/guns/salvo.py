"""One salvo on one target, from the puncture to the fires and leaks."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from companion.errors import BadInput
from companion.game.ruling.arguments import Amount, Arguments, Number
from companion.game.ruling.desk import Desk
from companion.game.ruling.procedure import Procedure
from companion.game.ruling.working import Result
from companion.game.values import parse
from companion.rules.pratt.damage import chart
from companion.rules.pratt.fleet.particulars import Class, Guns, Inches, Particulars, batteries
from companion.rules.pratt.guns import gunnery
from companion.rules.pratt.guns.gunnery import Shell
from companion.rules.pratt.guns.target import outline, point_of_aim, view_from, zone_at


@dataclass(frozen=True)
class Fall:
    """What came of one shell."""

    shell: Shell
    pierces: bool = False
    fires: float = 0
    leaks: float = 0

    @property
    def mount_out(self) -> int | None:
        return self.shell.zone.mount if self.shell.zone and self.pierces else None


def fall_of(shell: Shell, ship: str, built: Particulars, yards: float, desk: Desk) -> Fall:
    if (zone := shell.zone) is None:
        return Fall(shell)
    pierces = shell.pierces(built, yards, desk)
    if zone.part == "gun":
        said = "pierced, and out for good" if pierces else "not pierced"
        desk.note(f"Gun position {zone.section}", said, desk.tables["gun.pierces"])
        return Fall(shell, pierces)
    place = "waterline" if zone.part == "waterline" else "above"
    hit = chart.Hit(ship=ship, weapon=shell.calibre, place=place, section=zone.section, pierces=pierces)
    return Fall(shell, pierces, **chart.hit(hit, desk))


def tally(falls: Sequence[Fall]) -> Result:
    return {
        "shells": len(falls),
        "hits": sum(fall.shell.zone is not None for fall in falls),
        "fires": sum(fall.fires for fall in falls),
        "leaks": sum(fall.leaks for fall in falls),
        "gun_positions": len({fall.mount_out for fall in falls} - {None}),
    }


def in_words(falls: Sequence[Fall]) -> str:
    count = tally(falls)
    if not count["hits"]:
        return "no hit"
    fires: Counter[str] = Counter()
    leaks: Counter[str] = Counter()
    for fall in falls:
        if fall.shell.zone and (fall.fires or fall.leaks):
            fires.update({fall.shell.zone.section: fall.fires})
            leaks.update({fall.shell.zone.section: fall.leaks})
    done = [f"{chart.damage_in_words(fires[section], leaks[section])} {section}" for section in fires]
    if out := count["gun_positions"]:
        done.append(f"{out} gun position{'s' * (out != 1)} out")
    return f"{count['hits']} hit{'s' * (count['hits'] != 1)}, {', '.join(done) or 'no damage'}"


class Shot(Arguments):
    ship: Class = Field(title="Target", description="With the guns and armour that are usual in her class.")
    guns: Guns = Field(title="Guns that fire", description="Number x calibre, such as 4x4.7.")
    yards: Amount = Field(title="Range, yards")
    bearing: Amount = Field(90, le=180, title="Degrees off the target's bow")
    x: Number | None = Field(None, title="Puncture, mm right of the middle", description="Without one, four dice.")
    y: Number | None = Field(None, title="Puncture, mm below the line")
    hole: int = Field(1, ge=1, le=100, title="Hole laid on the puncture")
    blind: bool = Field(False, title="A friend calls the fall of shot")
    belt: Inches | None = Field(None, title="Belt, inches")
    deck: Inches | None = Field(None, title="Deck, inches")
    turret: Inches | None = Field(None, title="Gun positions, inches")


def salvo(args: Shot, desk: Desk) -> Result:
    tables = desk.tables
    guns = [calibre for calibre, count in batteries(args.guns).items() for _ in range(count)]
    if not (guns := [calibre for calibre in guns if args.yards <= gunnery.greatest_yards(calibre, tables)]):
        raise BadInput(f"None of those guns reaches {args.yards:,.0f} yards. Mend `guns` or `yards`.")
    armour = args.model_dump(include={"belt", "deck", "turret"}, exclude_none=True)
    built = parse(Particulars, {"speed": 0} | tables[f"class.{args.ship}"].value | armour, f"A {args.ship}")
    view = view_from(args.bearing, args.yards, tables)
    desk.note("Target", f"her {view}", tables["target.end-on-degrees"])
    puncture = (args.x or 0, args.y or 0)
    if args.x is None and args.y is None:
        narrower = gunnery.foreshortening(view, args.bearing)
        puncture = gunnery.scattered(point_of_aim(args.ship, view, tables), args.yards, narrower, args.blind, desk)
    zones, holes = (
        outline(args.ship, built.mounts(), view, tables),
        gunnery.pattern(puncture, len(guns), args.hole, desk),
    )
    shells = (Shell(calibre, zone_at(zones, at), at) for calibre, at in zip(guns, holes, strict=True))
    falls = [fall_of(shell, args.ship, built, args.yards, desk) for shell in shells]
    desk.working[:] = dict.fromkeys(desk.working)
    desk.summary = f"{in_words(falls).capitalize()}."
    hits = tally(falls)["hits"]
    desk.outcome, desk.amount = f"{hits or 'No'} hit{'s' * (hits > 1)}", (hits, "hits")
    return {"view": view, **tally(falls)}


SALVO = Procedure("salvo", "A salvo", Shot, salvo)
