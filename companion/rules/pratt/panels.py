"""What the game's own pages show. It is made from the world as one seat knows it."""

from dataclasses import asdict

from companion.errors import Refused
from companion.game.field.units import Unit
from companion.game.ruling.desk import Desk
from companion.game.seats import Seat
from companion.game.values import Json
from companion.rules.pratt.damage.chart import MINE
from companion.rules.pratt.damage.tracks import label
from companion.rules.pratt.fleet.particulars import CLASSES, batteries, in_words
from companion.rules.pratt.fleet.sheet import DAMAGE, Sheet
from companion.rules.pratt.fleet.ships import at_sea, commission, in_public
from companion.rules.pratt.guns import gunnery
from companion.rules.pratt.guns.firing import HOLES, Lay, guns_that_bear
from companion.rules.pratt.guns.loading import in_hand
from companion.rules.pratt.guns.target import outline
from companion.rules.pratt.moving import steaming
from companion.rules.pratt.moving.phases import commanded
from companion.rules.pratt.offers import allowed
from companion.rules.pratt.sea import Sea
from companion.rules.pratt.weapons import aircraft, mines
from companion.rules.pratt.winning import victory
from companion.rules.pratt.winning.campaign import Campaign, in_port


def panels(sea: Sea, seat: Seat) -> dict[str, Json]:
    hers = commanded(sea, seat) if seat.side else []
    enemies = [ship for ship in at_sea(sea.world) if ship.side != seat.side]
    loaded = {ship.id: _batteries(sea, ship, enemies) for ship in hers if in_hand(sea, ship)}
    views = {(one["id"], one["view"]) for ship in loaded.values() for guns in ship for one in guns["targets"]}
    views |= {(ship.id, ship.attrs[HOLES]["view"]) for ship in at_sea(sea.world) if HOLES in ship.attrs}
    score = sea.world.attrs.get(victory.SCORE) or victory.score(sea)
    return {
        "terms": sea.terms.plain(),
        "score": score,
        "measures": {
            "Value afloat": {side: one["value"] for side, one in score.items()},
            "Value lost": {side: one["lost"] for side, one in score.items()},
            "Ships at sea": {side: len(at_sea(sea.world, side)) for side in score},
        },
        "sheets": {ship.id: _sheet(sea, ship) for ship in at_sea(sea.world)},
        "commands": [ship.id for ship in hers],
        "helms": {one.id: asdict(steaming.Helm.of(sea, one)) for one in hers if allowed(steaming.check_free, sea, one)},
        "batteries": loaded,
        "outlines": {f"{key} {view}": _outline(sea, sea.world.units[key], view) for key, view in sorted(views)},
        "prices": _prices(sea) if Campaign.of(sea) else None,
        "mm": {
            "flight": aircraft.flight_mm(sea),
            "torpedo": sea.mm(sea.figure("torpedo.yards-a-move")),
            "smoke": sea.mm(sea.figure("smoke.width-yards")),
            "mine": sea.mm(sea.figure("mines.radius-yards")),
            "mines": sea.mm(sea.figure("mines.laid-within-yards")),
            "port": sea.mm(sea.figure("campaign.port-yards")),
            "goal": sea.mm(sea.figure("victory.goal-yards")),
        },
    }


def _sheet(sea: Sea, ship: Unit) -> dict[str, Json]:
    sheet, campaign, paravanes = sea.sheet(ship), Campaign.of(sea), mines.paravanes_of(sea, ship)
    return {
        "called": in_public(ship).removeprefix("a "),
        "built": sheet.built.plain() | {"guns": in_words(batteries(sheet.built.guns))},
        "guns": in_words(sheet.guns),
        "mounts": [
            {"section": built.section, "calibre": built.calibre, "of": built.guns, "guns": now.guns}
            for built, now in zip(sheet.built.mounts(), sheet.mounts, strict=True)
        ],
        "tracks": [
            {
                "harm": track.harm,
                "section": track.section,
                "numbers": [label(one) for one in track.numbers],
                "struck": track.struck,
                "total": track.total,
                "effect": track.in_words(),
            }
            for track in sheet.tracks.values()
        ],
        "knots": sheet.knots,
        "turn_deg": sheet.turn_deg,
        "torpedoes": sheet.torpedoes,
        "aircraft": sheet.aircraft_aboard,
        "wireless": sheet.has_wireless(sea.turn),
        "paravanes_from": paravanes.attrs[mines.RIGGED_FROM] if paravanes else None,
        "fate": sheet.fate,
        "damaged": any(key in ship.attrs for key in DAMAGE),
        "in_port": bool(campaign and in_port(sea, campaign, ship)),
        "value": round(sheet.value),
        "full_value": round(sheet.full_value),
        "repair_points": round(sheet.full_value - sheet.value),
    }


def _batteries(sea: Sea, ship: Unit, enemies: list[Unit]) -> list[dict[str, Json]]:
    """By the rules of 1940 the range is the player's to guess, so she is told of no target."""
    lays = {} if sea.terms.edition == 1940 else {target.id: Lay.of(sea, ship, target) for target in enemies}
    found = []
    for loaded in in_hand(sea, ship):
        targets = []
        for key, lay in sorted(lays.items(), key=lambda item: item[1].yards):
            try:
                shells, refusal = sum(guns_that_bear(sea, loaded, lay).values()), None
            except Refused as why:
                shells, refusal = 0, str(why)
            feet = gunnery.shooting_range(gunnery.Range(yards=lay.yards), Desk(sea.tables))["feet"]
            targets.append({"id": key, **asdict(lay), "feet": feet, "shells": shells, "refusal": refusal})
        found.append(
            {"calibre": max(loaded.guns), "guns": in_words(loaded.guns), "left": loaded.left, "targets": targets}
        )
    return found


def _outline(sea: Sea, ship: Unit, view: Json) -> list[dict[str, Json]]:
    return [vars(zone) for zone in outline(ship.kind, sea.sheet(ship).built.mounts(), view, sea.tables)]


def _prices(sea: Sea) -> dict[str, Json]:
    hulls = (Unit(id=kind, name=kind, side="", kind=kind) for kind in CLASSES)
    sheets = (Sheet.of(commission(hull, {}, sea.tables), sea.tables, sea.terms) for hull in hulls)
    return {sheet.kind: {"value": round(sheet.full_value), "design": sheet.built.plain()} for sheet in sheets}


def condition(sea: Sea, unit: Unit) -> str:
    if unit.kind == MINE:
        return "known to your side alone" if unit.place else "gone off"
    if unit.kind not in CLASSES:
        return ""
    sheet = sea.sheet(unit)
    signs = {"on fire": "fires", "leaking": "leaks", "guns knocked out": "mounts_out", "hit": "points"}
    said = [words for words, key in (signs | {"mined": mines.MINED}).items() if key in unit.attrs]
    return sheet.fate or ", ".join(said)
