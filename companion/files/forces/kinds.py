"""What troops a line of a table of forces means, and which of the kit's pieces shows them."""

from collections.abc import Sequence
from difflib import get_close_matches

from companion.files.forces.lines import Line
from companion.files.forces.words import plain_words, troops_of
from companion.game.field.units import NEUTRAL
from companion.game.proposing.pieces import MARKER_KINDS, Piece
from companion.game.values import Json, hint
from companion.rules.reisswitz.muster import ROWS, spelt

USUAL_KINDS = ("infantry", "cavalry", "artillery", "skirmishers", "commander")
PLAIN_KIND = "plain"
"""Of a taught block with no marks, which may stand for anything."""
LONGEST_KIND = 40


def kind_and_piece(line: Line, side: str, kit: Sequence[Piece], remarks: list[str]) -> dict[str, Json]:
    """The keys `kind`, `piece` and `troops`, as far as there are any. What is assumed goes into `remarks`."""
    pieces = [one for own in (side, NEUTRAL) for one in kit if one.side == own and one.kind not in MARKER_KINDS]
    said, name = line.cells.get("kind", ""), line.cells.get("name", "")
    piece = _named(line.cells.get("piece") or said, side, pieces)
    if "piece" in line.cells and piece is None:
        wanted = line.cells["piece"]
        raise line.fault(f"{side} has no piece “{wanted[:40]}”; {hint(wanted, [one.name for one in pieces])}")
    if piece and (not said or "piece" not in line.cells):
        kind, troops = (piece.kind == PLAIN_KIND and troops_of(name)) or (piece.kind, None)
    else:
        kind, troops = _kind(line, [*USUAL_KINDS, *(one.kind for one in pieces)], remarks)
    if troops is None and (finer := troops_of(name)) and finer[0] == kind:
        troops = finer[1]
    if spelt(said) in ROWS and spelt(said) != kind:
        troops = spelt(said)
    piece = piece or next((one for one in pieces if one.kind == kind), None)
    piece = piece or next((one for one in pieces if one.kind == PLAIN_KIND), None)
    if piece is None and (remark := f"The kit has no {side} {kind}, so they play with no block.") not in remarks:
        remarks.append(remark)
    return {"kind": kind} | ({"piece": piece.name} if piece else {}) | ({"troops": troops} if troops else {})


def _named(text: str, side: str, pieces: Sequence[Piece]) -> Piece | None:
    names = plain_words(text), plain_words(f"{side} {text}")
    return next((one for one in pieces if text and plain_words(one.name) in names), None)


def _kind(line: Line, known: list[str], remarks: list[str]) -> tuple[str, str | None]:
    said, name = line.cells.get("kind", ""), line.cells.get("name", "")
    if said.lower() in known:
        return said.lower(), None
    if found := troops_of(said or name):
        return found
    if not said:
        raise line.fault(f"what troops are “{name[:40]}”? Under the heading Kind, write {', '.join(USUAL_KINDS)}.")
    kind = plain_words(said)[:LONGEST_KIND].strip()
    if not kind or get_close_matches(kind, known, cutoff=0.75):
        raise line.fault(f"there are no troops called “{said[:40]}”; {hint(kind, known)}")
    if (remark := f"“{kind}” is taken as a kind of your own.") not in remarks:
        remarks.append(remark)
    return kind, None
