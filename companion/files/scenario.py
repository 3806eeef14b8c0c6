"""Reads a scenario and the files that it names, and checks all of it before a game is made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion import rules
from companion.errors import BadInput, CompanionError
from companion.files.heights import read_heights
from companion.files.kit import Kit, find_kit, read_kit
from companion.files.maps import find_map
from companion.files.pictures import clean_jpeg, read_face
from companion.files.scenario_format import MapEntry, ScenarioFile, SeatEntry
from companion.files.scenario_spelling import COUNTS, respelt
from companion.files.taught import is_file
from companion.files.terrain import read_terrain
from companion.files.text import beside, read_toml, within
from companion.game.commanding.editing import Edit
from companion.game.field.geometry import Size
from companion.game.field.heights.grid import Heights
from companion.game.field.roster import forces
from companion.game.knowing.fog.overrides import KnowBy, Station, Visibility
from companion.game.referee import opening
from companion.game.ruleset import RuleSet
from companion.game.seats import Role, Seat
from companion.game.setup import Game, Setup
from companion.game.truth.events import Record
from companion.game.values import Json, hint, parse
from companion.resources import SCENARIOS

PAGE_MAP_PX = 4096
"""The longest side of the map that browsers get: a phone cannot draw a much larger picture."""


@dataclass(frozen=True)
class Scenario:
    game: Game
    opening: Record
    map_path: Path
    page_map: bytes
    kit: Kit
    tables_path: Path | None


def built_in() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(SCENARIOS.glob("*/scenario.toml"))}


def built_in_rules() -> dict[str, str]:
    return {name: str(read_toml(path)["rules"]) for name, path in built_in().items()}


def find_scenario(name: str) -> Path:
    given = within(Path(), name)
    for path in (Path(name), given, within(given, "scenario.toml"), built_in().get(name.lower())):
        if path and is_file(path):
            return path
    raise BadInput(
        f"There is no scenario {name!r}. Give a TOML file, or a built-in name: {hint(name, list(built_in()))}"
    )


def load_rules(name: str, tables_path: Path | None) -> RuleSet:
    return rules.load(name, read_toml(tables_path), str(tables_path)) if tables_path else rules.load(name)


def read_scenario(path: Path) -> Scenario:
    return scenario_of(respelt(read_toml(path, COUNTS), str(path)), path)


def scenario_of(document: Mapping[str, Json], path: Path) -> Scenario:
    """From a scenario's tables. The files that it names are looked for beside `path`."""
    file = parse(ScenarioFile, _with_map_width(document, path), str(path))
    tables_path = beside(path, file.tables) if file.tables else None
    rule_set = load_rules(file.rules, tables_path)
    kit = read_kit(find_kit(file.kit, beside(path, file.kit)))
    for face in kit.faces.values():
        read_face(face)
    map_path = find_map(file.map.image, beside(path, file.map.image)).picture
    page_map, (width_px, height_px) = clean_jpeg(map_path, PAGE_MAP_PX)
    size_mm = file.map.width_mm, file.map.width_mm * height_px / width_px
    setup = Setup(
        name=file.name,
        rules=rule_set.info.name,
        briefing=file.briefing,
        start_minute=file.start,
        turn_minutes=file.turn_minutes if rule_set.info.umpired else None,
        width_mm=size_mm[0],
        height_mm=size_mm[1],
        scale=file.map.scale,
        sight_paces=file.sight_paces,
        options=file.options,
        seats=_seats(file.seat, "umpire" if rule_set.info.umpired else "table", path),
        pieces=tuple(kit.pieces.values()),
        terrain=read_terrain(beside(path, file.map.terrain), *size_mm) if file.map.terrain else (),
        heights=_heights(file.map, path, size_mm),
    )
    game = Game(setup, rule_set)
    try:
        first = opening(game, forces(game, file.body, file.unit), _fog(file, rule_set.info.umpired))
        return Scenario(game, first, map_path, page_map, kit, tables_path)
    except CompanionError as error:
        raise BadInput(f"{path}: {error}") from None


def _with_map_width(document: Mapping[str, Json], path: Path) -> Mapping[str, Json]:
    """An approved map knows its own width."""
    entry = document.get("map")
    if not isinstance(entry, dict) or "width_mm" in entry or not isinstance(image := entry.get("image"), str):
        return document
    width_mm = find_map(image, beside(path, image)).width_mm
    return {**document, "map": entry | {"width_mm": width_mm}} if width_mm else document


def _fog(file: ScenarioFile, umpired: bool) -> list[Edit]:
    seats = (SeatEntry.model_validate(entry) for entry in file.seat)
    edits: list[Edit] = [Station(seat=one.name, unit=one.unit) for one in seats if one.unit]
    edits += [KnowBy(by=file.knowledge)] if file.knowledge == "commander" else []
    edits += [] if file.visibility_paces is None else [Visibility(paces=float(file.visibility_paces))]
    if edits and not umpired:
        raise BadInput(
            "These rules hide nothing by sight. Leave out `knowledge`, `visibility_paces` and a seat's `unit`."
        )
    return edits


def _heights(entry: MapEntry, path: Path, size_mm: Size) -> Heights | None:
    if entry.heights is None or entry.highest_m is None:
        return None
    return read_heights(beside(path, entry.heights), entry.lowest_m, entry.highest_m, size_mm)


def _seats(given: Sequence[dict[str, Json]], keeper: Role, path: Path) -> tuple[Seat, ...]:
    entries = [parse(SeatEntry, entry, f"{path}, seat {n}") for n, entry in enumerate(given, 1)]
    if len({entry.name for entry in entries}) < len(entries):
        raise BadInput(f"{path}: two seats have the same name. Give each its own.")
    players = [entry for entry in entries if entry.name != keeper]
    if any(entry.name in ("umpire", "table") for entry in players):
        raise BadInput(f"{path}: these rules have the seat `{keeper}`, and no player may be `umpire` or `table`.")
    named = {entry.name for entry in players}
    if named <= {"red", "blue"}:
        players += [SeatEntry(name=name) for name in ("red", "blue") if name not in named]
    seats = [
        Seat(
            name=entry.name,
            role="player",
            side=entry.side or entry.name,
            title=entry.title or entry.name.capitalize(),
            briefing=entry.briefing,
        )
        for entry in players
    ]
    notes = next((entry.briefing for entry in entries if entry.name == keeper), "")
    return (Seat(name=keeper, role=keeper, title=keeper.capitalize(), briefing=notes), *seats)
