"""Which side each line of a table of forces is on."""

from collections.abc import Sequence

from companion.files.forces.lines import Line
from companion.files.forces.words import plain_words
from companion.game.field.units import NEUTRAL
from companion.game.proposing.pieces import Piece
from companion.game.values import hint


def sides_of(
    lines: Sequence[Line], seated: Sequence[str], pieces: Sequence[Piece], swapped: bool
) -> tuple[list[str], dict[str, str]]:
    """Each line's side, and those given to armies that the table names in its own way.

    An empty cell means the side above it, as where cells are merged.
    """
    known = {plain_words(side): side for side in (*seated, NEUTRAL)}
    by_piece = {piece.name.lower(): piece.side for piece in pieces}
    said = [line.cells.get("side") or by_piece.get(line.cells.get("piece", "").lower()) for line in lines]
    armies = {plain_words(one): one for one in reversed(said) if one}
    meant = {army: known[word] for army in armies for word in (army, *army.split()) if word in known}
    renamed: dict[str, str] = {}
    if not meant and len(armies) <= len(seated):
        in_order = dict.fromkeys(plain_words(one) for one in said if one)
        meant = dict(zip(in_order, seated[:: -1 if swapped else 1], strict=False))
        renamed = {armies[army]: side for army, side in meant.items()}
    sides: list[str] = []
    for line, one in zip(lines, said, strict=True):
        if one and plain_words(one) not in meant:
            raise line.fault(f"there is no side “{one[:40]}”; {hint(one, list(seated))}")
        if not one and not sides:
            raise line.fault(f"it has no side. Add a column headed Side, with {' or '.join(seated)}.")
        sides.append(meant[plain_words(one)] if one else sides[-1])
    return sides, renamed
