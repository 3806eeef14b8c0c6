"""A plan's blocks and pasted table, made into a scenario's seats, bodies and units."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from companion import rules
from companion.errors import BadInput
from companion.files.forces.kinds import PLAIN_KIND
from companion.files.forces.table import Entry, Pasted, Terms, read_forces
from companion.files.kit import Kit, read_kit
from companion.files.scenario import scenario_of
from companion.game.field.bodies import lineage
from companion.game.field.drawing_up import drawn_up
from companion.game.field.geometry import Place
from companion.game.field.roster import DEEPEST_TREE, find_piece, forces
from companion.game.field.units import BODY, NEUTRAL, Unit
from companion.game.proposing.pieces import Piece
from companion.game.seats import Seat
from companion.game.setup import Game, Setup
from companion.host.starting.grouping import WIDEST_GAP_MM, Block, grouped
from companion.host.starting.opening import with_sightings_withheld
from companion.host.starting.plan import NewGame, Plan
from companion.store import home

USUAL_SIDES = ("red", "blue")
KEEPERS = ("umpire", "table")


@dataclass(frozen=True)
class Muster:
    seats: list[Entry]
    bodies: list[Entry]
    units: list[Entry]
    remarks: list[str]
    renamed_sides: dict[str, str]


def muster(plan: Plan, kit: Kit) -> Muster:
    sides = list(dict.fromkeys(one.side for one in kit.pieces.values() if one.side != NEUTRAL))
    sides += [side for side in USUAL_SIDES if side not in sides][: max(0, len(USUAL_SIDES) - len(sides))]
    terms = Terms(sides, list(kit.pieces.values()), plan.rules, on_table=plan.on_table, swapped=plan.swapped)
    pasted = read_forces(plan.table, terms) if plan.table.strip() else Pasted()
    game = _game(plan, kit, _seats(sides, [*pasted.bodies, *pasted.units]))
    blocks = [_on_the_map(block, game) for block in plan.blocks]
    if len({block.id for block in blocks}) < len(blocks):
        raise BadInput("Two blocks have the same id. Give each its own.")
    found = grouped(_set_out(pasted, plan, game, blocks), kit.pieces)
    bodies = [*found.bodies, *pasted.bodies]
    units = [*(unit | {"on_table": plan.on_table} for unit in found.units), *pasted.units]
    for entry in (*bodies, *units):
        if entry["parent"] is None and (wishes := plan.wishes.get(entry["id"])):
            entry |= wishes.model_dump(include={"name", "seat"}, exclude_none=True)
    seats = _seats(sides, [*bodies, *units])
    forces(_game(plan, kit, seats), bodies, units)
    return Muster(seats, bodies, units, pasted.remarks, pasted.renamed_sides)


def create(plan: NewGame, kit_path: Path, map_path: Path) -> Entry:
    mustered, folder = muster(plan, read_kit(kit_path)), home.new_folder(plan.name)
    tables: Entry = {"name": plan.name, "rules": plan.rules, "kit": str(kit_path.resolve()), "start": plan.start}
    tables["map"] = {"image": str(map_path.resolve()), "width_mm": plan.width_mm, "scale": plan.scale}
    tables |= {"seat": mustered.seats, **_numbered_by_side(mustered)}
    folder.create(with_sightings_withheld(scenario_of(tables, Path("The new game"))))
    return {"id": folder.path.name}


def _numbered_by_side(mustered: Muster) -> dict[str, list[Entry]]:
    """The plan numbers both sides' blocks in one run, so the gaps in a player's own would count her enemy."""
    counts, ids = Counter[str](), dict[str, str]()
    for entry in (*mustered.bodies, *mustered.units):
        counts[entry["side"]] += 1
        ids[entry["id"]] = f"{entry['side']}-{counts[entry['side']]}"
    return {
        table: [entry | {"id": ids[entry["id"]], "parent": ids.get(entry["parent"])} for entry in entries]
        for table, entries in (("body", mustered.bodies), ("unit", mustered.units))
    }


def _seats(sides: Sequence[str], entries: Sequence[Entry]) -> list[Entry]:
    """Each side has a seat of its own name, unless all its troops have gone to players who have theirs."""
    commanded = {entry["id"] for entry in entries if "seat" in entry}
    parents = {entry["parent"] for entry in entries}
    for _ in range(DEEPEST_TREE):
        commanded |= {entry["id"] for entry in entries if entry["parent"] in commanded}
    seats: dict[str, str] = {}
    for side in sides:
        own = [entry for entry in entries if entry["side"] == side]
        names = sorted({entry["seat"] for entry in own if "seat" in entry})
        unclaimed = {entry["id"] for entry in own} - commanded - parents
        if unclaimed or all(name.startswith(side) for name in names):
            names.insert(0, side)
        seats |= {name: side for name in names if name not in seats and (name == side or name not in sides)}
    return [{"name": name, "side": side} for name, side in seats.items() if name not in KEEPERS]


def _game(plan: Plan, kit: Kit, seats: Sequence[Entry]) -> Game:
    """Enough of one to check troops against."""
    setup = Setup(
        name="",
        rules=plan.rules,
        start_minute=0,
        width_mm=plan.width_mm,
        height_mm=plan.height_mm,
        scale=plan.scale,
        seats=tuple(Seat(role="player", **seat) for seat in seats),
        pieces=tuple(kit.pieces.values()),
    )
    return Game(setup, rules.load(plan.rules))


def _on_the_map(block: Block, game: Game) -> Block:
    """The camera lets a block's middle overhang the edge a little."""
    x_mm, y_mm = min(max(block.x_mm, 0), game.setup.width_mm), min(max(block.y_mm, 0), game.setup.height_mm)
    return block.but(piece=find_piece(game, block.piece, f"block-{block.id}").name, x_mm=x_mm, y_mm=y_mm)


def _set_out(pasted: Pasted, plan: Plan, game: Game, blocks: Sequence[Block]) -> list[Block]:
    """Gives pasted formations their places. One that is put on blocks takes them over; the rest are given back."""
    units = {unit.id: unit for unit in pasted.mustered(game)}
    entries, free = {entry["id"]: entry for entry in pasted.units}, list(blocks)
    waiting: dict[str, list[Unit]] = {}
    for unit in units.values():
        if unit.kind != BODY and unit.place is None:
            waiting.setdefault([*lineage(units, unit)][-1].id, []).append(unit)
    for formation, troops in waiting.items():
        if not ((wishes := plan.wishes.get(formation)) and wishes.at):
            continue
        spot = Place(**wishes.at.plain())
        taken = _taken_over(troops, spot, free, game.ground.pieces)
        places = {} if taken else drawn_up(troops, game.ground, *spot.xy)
        for unit_id, block in taken.items():
            entries[unit_id] |= block.entry()
            free.remove(block)
        for unit_id, place in places.items():
            entries[unit_id] |= place.plain()
    return free


def _taken_over(
    troops: Sequence[Unit], spot: Place, blocks: Sequence[Block], pieces: Mapping[str, Piece]
) -> dict[str, Block]:
    """If the spot is on a block of their side, each unit takes the nearest of its kind that is left."""
    left = sorted((one for one in blocks if pieces[one.piece].side == troops[0].side), key=spot.distance_mm)
    taken: dict[str, Block] = {}
    if left and spot.distance_mm(left[0]) <= WIDEST_GAP_MM + max(pieces[left[0].piece].footprint_mm) / 2:
        for unit in troops:
            if block := next((one for one in left if one.kind_in(pieces) in (unit.kind, PLAIN_KIND)), None):
                taken[unit.id] = block
                left.remove(block)
    return taken
