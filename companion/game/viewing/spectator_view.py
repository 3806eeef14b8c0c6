"""A spectator's view: as much of what has been released as the umpire chooses. It is never handed the true state."""

from collections.abc import Mapping
from dataclasses import replace

from companion.game.knowing.fog.masks import TROOPS
from companion.game.knowing.knowledge import Contact, Knowledge
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.values import Json
from companion.game.viewing.player_view import player_view


def spectator_view(game: Game, seat: Seat, knowledge: Mapping[str, Knowledge]) -> dict[str, Json]:
    own = knowledge[seat.name]
    if seat.watches:
        watched = game.seats[seat.watches]
        shown = player_view(game, watched, replace(knowledge[watched.name], marks=(), ready=False))
    elif seat.shows == "everything":
        shown = player_view(game, seat, own) | {"sightings": []}
    else:
        trails = _seen_by_their_enemies(game, knowledge) if seat.shows == "seen" else {}
        shown = player_view(game, seat, replace(own, trails=trails))
    caption = game.seats[seat.watches].title if seat.watches else None
    return shown | {"seat": seat.name, "question": None, "actions": [], "shows": seat.shows, "watches": caption}


def _seen_by_their_enemies(game: Game, knowledge: Mapping[str, Knowledge]) -> dict[str, tuple[Contact]]:
    """In the least detail that anyone has. They are numbered afresh, since an alias is one seat's own."""
    sightings = (
        (key, contact)
        for seat in game.players
        for key, contact in knowledge[seat.name].in_sight().items()
        if contact.unit.side != seat.side
    )
    least = dict(sorted(sightings, key=lambda one: (one[1].unit.kind == TROOPS, not one[1].condition)))
    in_order = sorted(least.values(), key=lambda one: (one.unit.position.xy, one.unit.side, one.unit.kind))
    return {f"#{n}": (one.but(unit=one.unit.but(id=f"seen#{n}")),) for n, one in enumerate(in_order, 1)}
