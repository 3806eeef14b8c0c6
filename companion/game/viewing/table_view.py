"""The part of a view that is about the real table: what the camera proposes, and which blocks must be moved."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from shapely.geometry import mapping

from companion.game.proposing.blocks import chores
from companion.game.proposing.markers import Marker
from companion.game.proposing.proposals import Proposal
from companion.game.proposing.readings import DeviceStatus, PictureQuality
from companion.game.proposing.survey import Survey
from companion.game.seats import Right, Seat
from companion.game.truth.state import State
from companion.game.truth.world import World
from companion.game.values import Json


@dataclass(frozen=True)
class Sensors:
    """What the devices say now. None of it is in the state."""

    proposals: Sequence[Proposal] = ()
    devices: Sequence[DeviceStatus] = ()
    picture: int | None = None
    survey: Survey = field(default_factory=Survey)
    quality: PictureQuality | None = None


def hidden_from(world: World, seat: Seat) -> set[str]:
    """A table seat is shown nothing about a secret unit."""
    return set() if seat.may(Right.JUDGE) else {unit.id for unit in world.with_departed() if unit.secret}


def table_view(state: State, seat: Seat, sensors: Sensors) -> dict[str, Json]:
    hidden = hidden_from(state.world, seat)
    return {
        "proposals": [
            _proposal(state.world, proposal) for proposal in sensors.proposals if proposal.unit not in hidden
        ],
        "chores": [
            {
                "unit": chore.unit.id,
                "kind": chore.kind,
                "text": chore.text,
                "from": chore.block and chore.block.place,
                "to": chore.unit.place,
            }
            for chore in chores(state.world, state.blocks)
            if chore.unit.id not in hidden
        ],
        "markers": [
            _marker(state.world, marker) for marker in sensors.survey.markers(state.world.ground, state.blocks)
        ],
        "unseen": [mapping(part)["coordinates"] for part in sensors.survey.unseen(state.world.ground)],
        "picture": sensors.picture,
        "quality": sensors.quality,
        "devices": sensors.devices,
        "undo": state.steps[-1].label if state.steps else None,
    }


def _proposal(world: World, proposal: Proposal) -> dict[str, Json]:
    return {
        "id": proposal.id,
        "kind": proposal.kind,
        "unit": proposal.unit,
        "piece": proposal.piece,
        "text": proposal.text,
        "from": proposal.start,
        "to": proposal.claim.place,
        "doubtful": proposal.doubt is not None,
        "doubt": proposal.doubt,
        "remark": proposal.meaning and proposal.meaning.remark,
        "candidates": proposal.candidates,
        "body": proposal.body(world),
        "of_markers": proposal.marks is not None,
    }


def _marker(world: World, marker: Marker) -> dict[str, Json]:
    piece = world.ground.pieces[marker.seen.piece]
    return {
        "piece": piece.name,
        "kind": piece.kind,
        "side": piece.side,
        "size_mm": piece.footprint_mm,
        **marker.seen.place.plain(),
        "belongs_to": marker.belongs_to,
        "points_at": marker.points_at,
        "doubt": marker.doubt,
    }
