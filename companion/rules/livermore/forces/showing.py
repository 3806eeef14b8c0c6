"""How the table shows a unit's record: the face of its block, and the markers beside it."""

from collections.abc import Mapping

from companion.game.proposing.blocks import MARKERS
from companion.game.proposing.pieces import Piece
from companion.game.truth.events import AttributesSet, Exchanged, WorldEvent
from companion.game.values import Json
from companion.rules.livermore.forces.troops import Troops


def recorded(troops: Troops, **attrs: Json) -> list[WorldEvent]:
    """A change to the record, with what it asks of the umpire's hands."""
    news = {key: value for key, value in attrs.items() if troops.unit.attrs.get(key) != value}
    events: list[WorldEvent] = [AttributesSet(unit=troops.id, attrs=news)] if news else []
    return [*events, *shown(troops.after(events))]


def shown(troops: Troops) -> list[WorldEvent]:
    events: list[WorldEvent] = []
    if not troops.is_combatant:
        return events
    if (face := _face(troops)) and face != troops.unit.piece:
        events.append(Exchanged(unit=troops.id, piece=face))
    if (markers := _markers(troops)) != troops.unit.attrs.get(MARKERS, []):
        events.append(AttributesSet(unit=troops.id, attrs={MARKERS: markers or None}))
    return events


def scores_on(piece: Piece, pieces: Mapping[str, Piece]) -> int:
    """In a kit with no blank face, the face with the fewest scores stands for fresh troops too."""
    fewest = min((one.scores or 0 for one in _faces(pieces, piece.side, piece.kind)), default=0)
    return 0 if piece.scores in (None, fewest) else piece.scores or 0


def _faces(pieces: Mapping[str, Piece], side: str, kind: str) -> list[Piece]:
    return [one for one in pieces.values() if (one.side, one.kind) == (side, kind) and one.scores is not None]


def _face(troops: Troops) -> str | None:
    """The one with the most scores that the troops have lost."""
    pieces = troops.world.ground.pieces
    piece = pieces.get(troops.unit.piece or "")
    if piece is None or piece.scores is None:
        return None
    faces = _faces(pieces, piece.side, piece.kind)
    if piece.kind in ("infantry", "skirmishers"):
        faces = _faces(pieces, piece.side, "skirmishers" if troops.is_skirmishing else "infantry") or faces
    fewest = min(one.scores or 0 for one in faces)
    fitting = [one for one in faces if (one.scores or 0) <= max(troops.scores, fewest)]
    return max(fitting, key=lambda one: (one.scores or 0, one == piece)).name


def _markers(troops: Troops) -> list[str]:
    """Those of them that the kit has."""
    record, disordered = troops.record, not troops.can_resist
    wanted = [
        *["check"] * (disordered and not record.dispersed),
        *["counter"] * record.fatigue,
        *["minute-mark"] * (record.minute_mark is not None),
        *["sword"] * disordered,
    ]
    kinds = {one.kind for one in troops.world.ground.pieces.values()} if wanted else set()
    return [kind for kind in wanted if kind in kinds]
