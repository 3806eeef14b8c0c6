"""Table T's throws: a player may stop at any, and only the last counts."""

from collections.abc import Mapping
from functools import cache

from companion.game.ruling.desk import Desk
from companion.rules.totten.chances.odds import SIDES, Side

KEEP, AGAIN = "keep", "throw again"
FACES = range(1, 7)
MOST_THROWS_WEIGHED = 12
"""A club may allow more, but by then the kept die is all but always a six."""


@cache
def ways_of_keeping(throws: int) -> tuple[int, ...]:
    """How often each face is the one kept, by a player who stops at any that beats what she can expect."""
    if throws <= 1:
        return (1,) * len(FACES)
    later = ways_of_keeping(min(throws, MOST_THROWS_WEIGHED) - 1)
    kept = [face for face in FACES if is_worth_keeping(face, min(throws, MOST_THROWS_WEIGHED) - 1)]
    return tuple(sum(later) * (face in kept) + (len(FACES) - len(kept)) * later[face - 1] for face in FACES)


def is_worth_keeping(face: int, throws_left: int) -> bool:
    later = ways_of_keeping(throws_left)
    return face * sum(later) > sum(one * ways for one, ways in zip(FACES, later, strict=True))


def kept_throws(allowed: Mapping[Side, int], desk: Desk) -> dict[Side, int]:
    ways = [ways_of_keeping(allowed[side]) for side in SIDES]
    faces = desk.dice(len(SIDES), "The throw that Blue kept, then Red's", ordered=True, ways=ways)
    kept = dict(zip(SIDES, faces, strict=True))
    desk.note("Dice", f"Blue keeps {kept['blue']}, and Red {kept['red']}", desk.tables["melee.throws-a-term"])
    return kept


def throws_in_turn(allowed: Mapping[Side, int], desk: Desk) -> dict[Side, int]:
    """The question to a side holds nothing of the enemy's throws."""
    kept: dict[Side, int] = {}
    for side, most in allowed.items():
        for throw in range(1, most + 1):
            desk.stands_at(tuple(kept.values()))
            face = desk.die(f"{side.title()}'s throw {throw} of {most}")
            desk.note(f"{side.title()}'s throw {throw}", str(face), desk.tables["melee.throws-a-term"])
            shown = f"Close combat: {side.title()}'s throw {throw} of {most} is a {face}."
            question = f"{shown} Only the last throw counts, and the higher side wins."
            likely = KEEP if is_worth_keeping(face, most - throw) else AGAIN
            if throw == most or desk.choice(side, question, (KEEP, AGAIN), likely) == KEEP:
                break
        kept[side] = face
    return kept
