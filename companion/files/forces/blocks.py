"""One line of a table of forces may be several blocks. This is what the `n`th of them has, and where it stands."""

from collections.abc import Sequence
from typing import get_args

from companion.files.forces.lines import Line
from companion.game.field.drawing_up import FILE_GAP_MM
from companion.game.field.geometry import Place
from companion.game.field.units import SIZE_WITH_NO_BLOCK_MM
from companion.game.proposing.pieces import Piece
from companion.game.values import Json
from companion.rules.reisswitz.muster import spelt
from companion.rules.reisswitz.record import Formation


def strength(line: Line, rules: str, kind: str, n: int, blocks: int) -> dict[str, Json]:
    """A line's men, losses and guns are shared among its blocks."""

    def share(column: str) -> float | None:
        total = line.figure(column, whole=True)
        return (total + blocks - 1 - n) // blocks if total else None

    keys: dict[str, Json] = {"men": line.figure("men_each", whole=True) or share("men"), "lost": share("lost")}
    if rules == "reisswitz":
        keys |= {"ranks": line.figure("ranks", whole=True), "formation": formation(line)}
        if kind == "artillery":
            keys |= {"gun_count": share("guns"), "guns": spelt(line.cells.get("calibre", "")) or None}
    return {key: value for key, value in keys.items() if value is not None}


def abreast(keys: dict[str, Json], pieces: Sequence[Piece], n: int, blocks: int) -> dict[str, Json]:
    if blocks == 1 or not {"x_mm", "y_mm"} <= keys.keys():
        return {}
    piece = next((one for one in pieces if one.name == keys.get("piece")), None)
    frontage_mm = (piece.footprint_mm if piece else SIZE_WITH_NO_BLOCK_MM)[0] + FILE_GAP_MM
    middle = Place(x_mm=keys["x_mm"], y_mm=keys["y_mm"], facing_deg=keys.get("facing_deg", 0))
    return middle.shifted(0, (n - (blocks - 1) / 2) * frontage_mm).plain()


def formation(line: Line) -> str | None:
    return word if (word := spelt(line.cells.get("formation", ""))) in get_args(Formation) else None
