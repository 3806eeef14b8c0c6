"""Forces pasted from a spreadsheet, or read from CSV, as the entries of the `add` command."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice, pairwise

from companion.errors import BadInput
from companion.files.forces.blocks import abreast, formation, strength
from companion.files.forces.kinds import kind_and_piece
from companion.files.forces.lines import Line, lines_of
from companion.files.forces.sides import sides_of
from companion.files.forces.words import LEVELS, plain_words
from companion.game.field.bodies import lineage
from companion.game.field.roster import DEEPEST_TREE, MOST_UNITS, check_tree, forces
from companion.game.field.units import BODY, Unit
from companion.game.proposing.pieces import Piece
from companion.game.setup import Game
from companion.game.values import Json

Entry = dict[str, Json]
_FIGURES = {"men", "men_each", "count", "guns", "kind", "piece", "x_mm", "y_mm"}
"""A line with none of these, and no name, only heads the lines below it."""


@dataclass(frozen=True)
class Terms:
    """What a table is read against."""

    sides: Sequence[str]
    pieces: Sequence[Piece]
    rules: str
    present: Collection[Unit] = ()
    on_table: bool = True
    swapped: bool = False
    """Whether armies that the table names in its own way take the sides in the other order."""
    departed: Collection[str] = ()
    """Ids that may not be given again."""


@dataclass
class Pasted:
    bodies: list[Entry] = field(default_factory=list)
    units: list[Entry] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    renamed_sides: dict[str, str] = field(default_factory=dict)
    lines: dict[str, Line] = field(default_factory=dict)
    """Where each entry came from, by its id."""

    def mustered(self, game: Game, present: Collection[Unit] = ()) -> list[Unit]:
        """The units that it would add. A fault names its line."""
        made: list[Unit] = []
        for entry in (*self.bodies, *self.units):
            alone = [entry | {"parent": None}]
            try:
                made += forces(game, [], alone) if "kind" in entry else forces(game, alone, [])
            except BadInput as error:
                raise self._at_its_line(entry, error) from None
            made[-1] = made[-1].but(parent=entry["parent"])
        by_id = {unit.id: unit for unit in (*present, *made)}
        for unit in made:
            if next(islice(lineage(by_id, unit), DEEPEST_TREE, None), None):
                raise self.lines[unit.id].fault(f"“{unit.name}” is part of itself, or lies too deep. Mend its parent.")
        check_tree(game, made, by_id)
        return made

    def _at_its_line(self, entry: Entry, error: BadInput) -> BadInput:
        return self.lines[entry["id"]].fault(str(error).replace(f"`{entry['id']}`", f"“{entry['name'][:60]}”"))


def read_forces(text: str, terms: Terms) -> Pasted:
    lines, remarks = lines_of(text)
    if len(lines) > MOST_UNITS:
        raise BadInput(f"That is {len(lines):,} lines, and a game holds {MOST_UNITS:,} units. Paste fewer.")
    return _Reading(lines, terms, Pasted(remarks=remarks)).done()


class _Reading:
    def __init__(self, lines: Sequence[Line], terms: Terms, pasted: Pasted) -> None:
        self._terms, self._pasted = terms, pasted
        self._taken = {*(unit.id for unit in terms.present), *terms.departed}
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
        self._present = {(one.side, plain_words(one.name)): one.id for one in terms.present if one.kind == BODY}
        self._paths: dict[tuple[str, str | None, str], str] = {}
        self._named: dict[tuple[str, str], list[str]] = {}
        sides, pasted.renamed_sides = sides_of(lines, terms.sides, terms.pieces, terms.swapped)
        self._lines = list(zip(lines, sides, strict=True))

    def done(self) -> Pasted:
        parents = {(side, plain_words(name)) for line, side in self._lines if (name := _parent(line))}
        declared = {
            line.number: self._declared(line, side)
            for line, side in self._lines
            if line.cells.get("kind", "").lower() == BODY or any((side, key) in parents for key in _keys(line))
        }
        levels: list[str | None] = [None] * len(LEVELS)
        last_side, merged = None, _has_merged_cells([line for line, _ in self._lines])
        for line, side in self._lines:
            levels = _carried_down(line, levels if merged and side == last_side else [None] * len(LEVELS))
            parent, last_side = self._parent_id(line, side, filter(None, levels)), side
            if line.number in declared:
                declared[line.number]["parent"] = parent
            elif line.cells.keys() & {"name", *_FIGURES}:
                self._troops(line, side, parent)
        if not self._pasted.units:
            raise self._lines[0][0].fault("there are no troops from here on. Give each a name and a kind.")
        return self._pasted

    def _declared(self, line: Line, side: str) -> Entry:
        name = line.cells.get("name") or line.cells.get("id") or "Body"
        body = self._entry(self._pasted.bodies, line, side, name, None, seat=line.cells.get("seat"))
        for key in _keys(line):
            self._named.setdefault((side, key), []).append(body["id"])
        return body

    def _parent_id(self, line: Line, side: str, levels: Iterable[str]) -> str | None:
        parent = None
        for name in levels:
            parent = self._body_id(line, side, name, parent)
        if (called := _parent(line)) is None:
            return parent
        named = self._named.get((side, plain_words(called)))
        if not named:
            return self._body_id(line, side, called, parent)
        # Two divisions may each have a 1st Brigade, and the one that stands last above this line is meant.
        return next((one for one in reversed(named) if self._pasted.lines[one].number < line.number), named[0])

    def _body_id(self, line: Line, side: str, name: str, parent: str | None) -> str:
        words = plain_words(name)
        if parent is None and (side, words) in self._present:
            return self._present[side, words]
        if (side, parent, words) not in self._paths:
            self._paths[side, parent, words] = self._entry(self._pasted.bodies, line, side, name, parent)["id"]
        return self._paths[side, parent, words]

    def _troops(self, line: Line, side: str, parent: str | None) -> None:
        blocks = int(1 if (given := line.figure("count", whole=True)) is None else given)
        if blocks + len(self._pasted.units) > MOST_UNITS:
            raise line.fault(f"that makes more than the {MOST_UNITS:,} units that a game holds. Lower the count.")
        terms = self._terms
        keys = kind_and_piece(line, side, terms.pieces, self._pasted.remarks)
        on_table = line.switch("on_table")
        keys["on_table"] = terms.on_table if on_table is None else on_table
        keys |= {key: figure for key in ("x_mm", "y_mm", "facing_deg") if (figure := line.figure(key)) is not None}
        name = line.cells.get("name") or line.cells.get("id") or line.cells.get("kind") or keys["kind"].capitalize()
        seat = line.cells.get("seat")
        if blocks > 1:
            parent, seat = self._entry(self._pasted.bodies, line, side, name, parent, seat=seat)["id"], None
        for n in range(blocks):
            own = keys | strength(line, terms.rules, keys["kind"], n, blocks) | abreast(keys, terms.pieces, n, blocks)
            title = f"{name} ({n + 1})" if blocks > 1 else name
            self._entry(self._pasted.units, line, side, title, parent, seat=seat).update(own)

    def _entry(
        self, listed: list[Entry], line: Line, side: str, name: str, parent: str | None, seat: str | None = None
    ) -> Entry:
        # Each side is numbered by itself, or the gaps in its own ids would count the enemy.
        entry_id = next(one for n in self._numbers[side] if (one := f"{side}-{n}") not in self._taken)
        listed.append({"id": entry_id, "name": name, "side": side, "parent": parent})
        listed[-1] |= {"seat": seat.lower()} if seat else {}
        self._pasted.lines[listed[-1]["id"]] = line
        return listed[-1]


def _keys(line: Line) -> set[str]:
    """What other lines may call this one."""
    return {plain_words(line.cells[column]) for column in ("name", "id") if column in line.cells}


def _parent(line: Line) -> str | None:
    """To some clubs a formation is a brigade, and to others a line or a square."""
    name = line.cells.get("parent") or (None if formation(line) else line.cells.get("formation"))
    return None if name is None or plain_words(name) in _keys(line) else name


def _carried_down(line: Line, above: Sequence[str | None]) -> list[str | None]:
    """Empty cells to the left of a filled one mean the bodies above; a line with none at all stays in the same."""
    levels = [line.cells.get(level) for level in LEVELS]
    first = next((n for n, name in enumerate(levels) if name), len(LEVELS))
    return [*above[:first], *levels[first:]]


def _has_merged_cells(lines: Sequence[Line]) -> bool:
    """In a table that names the same body on line after line, an empty cell means no body, and not the one above."""
    paths = [[line.cells.get(level) for level in LEVELS] for line in lines]
    return not any(any(path) and path == above for above, path in pairwise(paths))
