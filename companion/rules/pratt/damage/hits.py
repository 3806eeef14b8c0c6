"""Writing a hit on a ship's sheet."""

from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import Result
from companion.rules.pratt.damage import chart
from companion.rules.pratt.damage.tracks import HARMS, Harm, Track, label
from companion.rules.pratt.fleet.particulars import Section
from companion.rules.pratt.fleet.sheet import MOUNTS_OUT, POINTS, WIRELESS_OUT_UNTIL
from companion.rules.pratt.fleet.ships import in_public, sentence
from companion.rules.pratt.sea import Sea


def strike_out(sea: Sea, ship: Unit, section: Section, damage: Result, desk: Desk) -> None:
    had_wireless = not sea.sheet(ship).suffers("wireless-out")
    for harm in HARMS:
        if damage[harm]:
            _on_the_track(sea, ship, harm, section, damage[harm], desk)
    if had_wireless and sea.sheet(ship).suffers("wireless-out"):
        sea.write(ship, {WIRELESS_OUT_UNTIL: sea.turn + sea.figure("signals.wireless-out-moves")})


def _on_the_track(sea: Sea, ship: Unit, harm: Harm, section: Section, amount: float, desk: Desk) -> None:
    sheet = sea.sheet(ship)
    before = sheet.tracks[harm, section]
    after = Track(sea.tables, ship.kind, harm, section, before.total + amount)
    sea.write(ship, {harm: {**sheet.attrs.get(harm, {}), section: min(after.total, len(after.numbers))}})
    if after.last is not None and after.last != before.last and after.row:
        desk.note(f"{harm.capitalize()} {section}, number {label(after.last)}", after.in_words(), after.row)
    if after.beyond:
        _on_the_track(sea, ship, harm, "amidships", after.beyond, desk)


def knock_out(sea: Sea, ship: Unit, mount: int) -> None:
    sea.write(ship, {MOUNTS_OUT: sorted({*sea.sheet(ship).attrs.get(MOUNTS_OUT, ()), mount})})


def under_water(sea: Sea, ship: Unit, weapon: str, section: Section) -> str:
    """A torpedo or a mine. Gives what it did, in words."""
    desk = Desk(sea.tables)
    if sea.terms.edition == 1940:
        result = chart.points(chart.Points(ship=ship.kind, weapon=weapon, value=sea.sheet(ship).full_value), desk)
        sea.add(ship, POINTS, result["points"])
        done = f"{result['points']:,.0f} points"
    else:
        result = chart.hit(chart.Hit(ship=ship.kind, weapon=weapon, section=section), desk)
        strike_out(sea, ship, section, result, desk)
        done = chart.damage_in_words(result["fires"], result["leaks"])
    desk.summary = sentence(f"a {weapon} strikes {in_public(ship)} {section}: {done}")
    sea.rule("hit", (), [ship], desk, result)
    return desk.summary
