"""Reports that troops write by themselves, where commanders know apart: of the enemy, and of their own fights."""

import math
from collections.abc import Iterator, Sequence

from companion.game import events as e
from companion.game.bodies import in_short
from companion.game.fog.accounts import in_words, seen_by_troops
from companion.game.fog.overrides import overrides
from companion.game.fog.stations import place_of, superior
from companion.game.fog.vantage import Vantage, vantage
from companion.game.fog.words import TOGETHER_WITHIN_PACES, clusters
from companion.game.post.letter import Letter, Paper, Reported
from companion.game.post.writing import placed, tidings
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.state import State
from companion.game.terrain import XY
from companion.game.units import NEUTRAL, Unit
from companion.game.world import World


def drafts(game: Game, state: State, seat: Seat) -> Iterator[Letter]:
    """Of enemies that her distant troops see, which she does not and which they have not lately reported."""
    world, view = state.world, vantage(game.rules, state.world)
    if not view.apart or seat.role != "player":
        return
    since = world.clock.minute - game.rules.tables["outposts.again-minutes"].value
    lately = (one for one in world.letters.values() if one.seat == seat.name and one.minute > since)
    told = {*view.in_sight(seat).others, *overrides(world, seat.name), *(key for one in lately for key in one.enemies)}
    enemies = [one for one in world.on_map() if one.side not in (seat.side, NEUTRAL) and one.id not in told]
    at_hand = {one.id for one in view.eyes(seat)}
    distant = [one for one in _reporting_to(game, world, seat) if one.id not in at_hand]
    fresh = [world.units[key] for key in view.enemies_seen(distant, enemies)] if distant and enemies else []
    for outpost in _nearest_first(world, distant, fresh) if fresh else ():
        seen, troops = seen_by_troops(view, outpost, fresh)
        if seen:
            text = in_words(view, place_of(outpost), troops)
            yield _report(view, seat.name, outpost, text, troops).but(
                id=f"{seat.name}/{outpost[0].id}", enemies=tuple(seen)
            )
            fresh = [one for one in fresh if one.id not in seen]
        if not fresh:
            return


def by_courier(game: Game, before: World, world: World, seq: int, events: Sequence[e.Event]) -> Iterator[e.Event]:
    """These events, with each report of a ruling made a dispatch from the troops that it is about."""
    view = vantage(game.rules, world)
    ruled = [key for one in events if isinstance(one, e.Ruled) for key in (*one.ruling.units, *one.ruling.targets)]
    for n, event in enumerate(events):
        named = (event.about or ruled) if isinstance(event, e.Sent) and not event.seats else ()
        about = [one for key in named if (one := world.units.get(key)) and one.side == getattr(event, "side", None)]
        if not (about and isinstance(event, e.Sent)):
            yield event
            continue
        for seat in dict.fromkeys(filter(None, (superior(world, game.seats.values(), one) for one in about))):
            hers = [one for one in about if superior(world, game.seats.values(), one) == seat]
            # The news of troops that are no more comes from where they stood.
            last_stood = place_of([before.units.get(one.id, one) for one in hers])
            letter = _report(view, seat, hers, event.text, (), last_stood)
            yield e.LetterSet(letter=letter.but(id=f"{seq}.{n}.{seat}", touched_at=seq))


def _report(
    view: Vantage, seat: str, troops: Sequence[Unit], text: str, seen: Sequence[Reported], stood: XY | None = None
) -> Letter:
    world = view.world
    paper = Paper(writer=in_short(world, troops), place=place_of(troops) or stood, troops=tuple(seen))
    letter = Letter(
        id="", kind="report", side=troops[0].side, text=text, paper=placed(world, paper), minute=world.clock.minute
    )
    return letter.but(seat=seat, from_unit=troops[0].id, own=tidings(view, troops))


def _reporting_to(game: Game, world: World, seat: Seat) -> list[Unit]:
    by_seat = world.commands.get(seat.side, {})
    nobodys = by_seat.get(None, [])
    hers = nobodys if nobodys and superior(world, game.seats.values(), nobodys[0]) == seat.name else []
    return [one for one in (*by_seat.get(seat.name, ()), *hers) if one.place and one.has_eyes]


def _nearest_first(world: World, troops: Sequence[Unit], enemies: Sequence[Unit]) -> list[list[Unit]]:
    """An outpost is troops that stand together."""
    together = clusters([one.position.xy for one in troops], world.ground.mm(TOGETHER_WITHIN_PACES))
    outposts = [[troops[n] for n in cluster] for cluster in together]
    places = [one.position.xy for one in enemies]
    return sorted(outposts, key=lambda outpost: min(math.dist(outpost[0].position.xy, xy) for xy in places))
