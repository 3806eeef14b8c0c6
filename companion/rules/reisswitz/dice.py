"""The five dice of close combat, for which an ordinary die stands in by face number."""

from dataclasses import dataclass

from companion.errors import BadInput
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.rules.reisswitz.figures import spaced
from companion.rules.reisswitz.record import Fate

DICE = ("I", "II", "III", "IV", "V")
BLANK = "-"
LETTERS: dict[str, Fate] = {"R": "repulsed", "D": "defeated", "T": "totally-defeated"}


@dataclass(frozen=True)
class Face:
    number: int
    white: bool
    fate: Fate


def throw(die: str, purpose: str, desk: Desk) -> Face:
    """Throw until a face is not blank."""
    faces, prompt = desk.tables[f"faces.{die}"], f"{purpose}: Die {die}"
    while (shown := faces.value[(number := desk.die(prompt)) - 1]) == BLANK:
        desk.note("Die", f"Die {die}, face {number}: blank, so throw again", faces)
        desk.blank()
        prompt = f"{purpose}: Die {die} again, after a blank"
    colour, letter = shown.split()
    desk.note("Die", f"Die {die}, face {number}: {colour}, {spaced(LETTERS[letter])}", faces)
    return Face(number, colour == "white", LETTERS[letter])


def check(tables: Tables) -> None:
    for die in DICE:
        if set(tables[f"faces.{die}"].value) == {BLANK}:
            raise BadInput(f"`faces.{die}` is blank all over, and would be thrown for ever. Give one face a result.")
