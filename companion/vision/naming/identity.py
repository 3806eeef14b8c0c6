"""Say which expected block each block in view is, and which have gone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from companion.game.field.geometry import turn_deg
from companion.game.proposing.pieces import MARKER_KINDS, Piece
from companion.game.proposing.readings import FAINT, UNSURE_IDENTITY, Expected, Seen, TableReading
from companion.vision.naming.bodies import Blocks
from companion.vision.naming.ground import Shows
from companion.vision.naming.marches import March, Marches
from companion.vision.naming.packing import best_packing

_STILL_MM = 1.5
_STILL_DEG = 6

# In the units of a march's price. A loss and an arrival cost more than the dearest march, so none is forbidden.
_ARRIVAL_UNDER_DEAREST = 3.0
_FAINT_ARRIVAL = 16.0
_STAYING_UNFOUND = {Shows.BARE_MAP: 4.0, Shows.ANOTHER_PIECE: 1.0, Shows.SOMETHING: 0.0, Shows.NOTHING: 0.0}
_SECOND_READING = 0.5
_CLEAR_SAVING = 0.5


@dataclass(frozen=True)
class Sighting:
    """A block in view, which has no id yet."""

    readings: tuple[Seen, ...]
    """The best, and then any other that is nearly as good."""

    @property
    def faint(self) -> bool:
        return self.readings[0].doubt == FAINT


def identify(
    in_view: Sequence[Sighting],
    expected: Sequence[Expected],
    pieces: Mapping[str, Piece],
    shows: Callable[[Expected], Shows],
) -> TableReading:
    blocks = Blocks(expected, pieces)
    named = _standing_still(in_view, expected, blocks, pieces)
    still = {seen.id for seen in named.values()}
    places = {block.id: Shows.BARE_MAP if block.id in still else shows(block) for block in expected}
    if len(named) < len(in_view):
        # A column that marches by its own spacing seems to stand still, all but its ends. So all of it is weighed.
        unfound = np.array([block.id not in still for block in expected], bool)
        left = unfound & np.array([places[b.id] in (Shows.BARE_MAP, Shows.ANOTHER_PIECE) for b in expected], bool)
        weighed = unfound | np.isin(blocks.crowd, blocks.crowd[left]) | np.isin(blocks.body, blocks.body[left])
        old = list(compress(expected, weighed))
        settled = still - {block.id for block in old}
        named = {number: seen for number, seen in named.items() if seen.id in settled}
        unnamed = {number: sighting for number, sighting in enumerate(in_view) if number not in named}
        named |= _moved(old, [places[block.id] for block in old], unnamed, pieces) if old else {}
    found = {seen.id for seen in named.values()}
    return TableReading(
        seen=tuple(named.get(number, sighting.readings[0]) for number, sighting in enumerate(in_view)),
        missing=tuple(name for name, place in places.items() if place is Shows.BARE_MAP and name not in found),
    )


def _standing_still(
    in_view: Sequence[Sighting], expected: Sequence[Expected], old: Blocks, pieces: Mapping[str, Piece]
) -> dict[int, Seen]:
    """Of a stack of like blocks, the first that is listed is taken to be on top."""
    readings = [(number, seen) for number, sighting in enumerate(in_view) for seen in sighting.readings]
    gaps_mm = np.abs(old.points[:, None] - np.array([complex(*seen.place.xy) for _, seen in readings]))
    named: dict[int, Seen] = {}
    taken = set()
    for row, column in np.argwhere(gaps_mm < _STILL_MM).tolist():
        number, seen = readings[column]
        if number not in named and row not in taken and _is_unmoved(expected[row], seen, pieces):
            named[number] = replace(_as(expected[row], seen, pieces), doubt=None)
            taken.add(row)
    return named


def _moved(
    old: Sequence[Expected], places: Sequence[Shows], in_view: Mapping[int, Sighting], pieces: Mapping[str, Piece]
) -> dict[int, Seen]:
    numbers = [number for number, sighting in in_view.items() for _ in sighting.readings]
    new = [seen for sighting in in_view.values() for seen in sighting.readings]
    prices = Marches(old, places, new, pieces)
    arrival = prices.dearest - _ARRIVAL_UNDER_DEAREST
    unfound = [_STAYING_UNFOUND[place] for place in places]
    unexplained = [
        (_FAINT_ARRIVAL if in_view[number].faint else arrival)
        - _SECOND_READING * (seen is not in_view[number].readings[0])
        for number, seen in zip(numbers, new, strict=True)
    ]
    marches = prices.all()
    savings = np.array(
        [sum(unfound[row] for row in one.old) + sum(unexplained[n] for n in one.new) - one.price for one in marches]
    )
    claims = [[*one.old, *(len(old) + numbers[n] for n in one.new)] for one in marches]

    def bodies_given(some: Iterable[March]) -> dict[int, int]:
        return {numbers[n]: prices.old.body[row] for one in some for row, n in one.pairs}

    chosen = [marches[n] for n in best_packing(claims, savings)]
    bodies = bodies_given(chosen)
    # If a little favour is enough to give a block to another body, the umpire is asked.
    dissents = [
        any(bodies.get(number, body) != body for number, body in bodies_given([one]).items()) for one in marches
    ]
    rivals = bodies_given(marches[n] for n in best_packing(claims, savings + _CLEAR_SAVING * np.array(dissents)))
    named = {}
    for march in chosen:
        for row, n in march.pairs:
            number, seen = numbers[n], _as(old[row], new[n], pieces)
            doubt = _doubt_left(old[row], new[n], in_view[number], len(march.old) > 1)
            if rivals.get(number, bodies[number]) != bodies[number] and pieces[seen.piece].kind not in MARKER_KINDS:
                doubt = doubt or UNSURE_IDENTITY
            named[number] = replace(seen, doubt=None if _is_unmoved(old[row], seen, pieces) else doubt)
    return named


def _doubt_left(block: Expected, seen: Seen, sighting: Sighting, in_company: bool) -> str | None:
    """What was on the table before tells two types apart, and a block's companions tell which way it faces."""
    others = [other for other in sighting.readings if other is not seen]
    if sighting.faint or not others or seen.piece != block.piece:
        return seen.doubt
    return None if in_company or others[0].piece != block.piece else seen.doubt


def _is_unmoved(block: Expected, seen: Seen, pieces: Mapping[str, Piece]) -> bool:
    turn = turn_deg(block.place.facing_deg, seen.place.facing_deg, pieces[seen.piece].symmetry)
    return seen.piece == block.piece and block.place.distance_mm(seen.place) < _STILL_MM and abs(turn) < _STILL_DEG


def _as(block: Expected, seen: Seen, pieces: Mapping[str, Piece]) -> Seen:
    """With the block's id, and of the facings that look the same, the one nearest to the block's."""
    was_deg = block.place.facing_deg
    facing_deg = (was_deg + turn_deg(was_deg, seen.place.facing_deg, pieces[seen.piece].symmetry)) % 360
    return replace(seen, id=block.id, place=seen.place.but(facing_deg=facing_deg))
