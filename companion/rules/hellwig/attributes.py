"""Who may know each attribute, and a piece's condition in words."""

from typing import Literal

from companion.game.field.units import Unit
from companion.rules.hellwig.fighting import fortresses
from companion.rules.hellwig.position import board, options, pieces
from companion.rules.hellwig.turn import play

_PUBLIC = (
    *(play.TO_MOVE, play.LAST_MOVE, play.THIS_TURN, play.HAS_MARCHED, play.HAS_FOUGHT, play.SETTING_UP),
    *(play.WINNER, play.WON_BY, play.LOSSES, fortresses.HOLDING, fortresses.BESIEGING, options.LANDSCAPE),
    *(board.DUG, board.LEVELLED, board.PONTOONS, board.RUINS, board.CLEARED, board.BURNING, board.BUILDING),
    *(pieces.TURNED, pieces.ACTED, pieces.MARCHED, pieces.DISMOUNTED, pieces.SPIKED, pieces.BRIDGES),
    *(pieces.PRINCIPAL, pieces.UNSUPPLIED),
)
KNOWN_TO: dict[str, Literal["owner", "all"]] = dict.fromkeys(_PUBLIC, "all")
KNOWN_TO |= {pieces.RESERVE: "owner", pieces.DEPLOYED: "owner"}
WORDS = {
    pieces.RESERVE: "in reserve",
    pieces.DISMOUNTED: "dismounted",
    pieces.SPIKED: "spiked",
    pieces.UNSUPPLIED: "cut off from its supplies",
}


def condition(unit: Unit) -> str:
    return ", ".join(words for key, words in WORDS.items() if key in unit.attrs)
