"""Reports that troops write by themselves, where commanders know apart: of the enemy, and of their own fights."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from companion.game.field.bodies import in_short
from companion.game.field.units import NEUTRAL, Unit
from companion.game.identity import Very
from companion.game.knowing.fog.accounts import in_words, seen_by_troops
from companion.game.knowing.fog.overrides import overrides
from companion.game.knowing.fog.stations import place_of, superior
from companion.game.knowing.fog.vantage import Vantage, vantage
from companion.game.knowing.fog.words import TOGETHER_WITHIN_PACES, clusters
from companion.game.post.letter import Letter, Paper, Reported
from companion.game.post.troop_news import news_of
from companion.game.post.writing import placed, tidings
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.state import State
from companion.game.truth.world import World

DRAFTS_REMEMBERED = 64


def drafts(game: Game, state: State, seat: Seat) -> tuple[Letter, ...]:
    """Of enemies that her distant troops see, which she does not and which they have not lately reported."""
    return _remembered(Very([game]), Very([state.world]), seat)


@lru_cache(DRAFTS_REMEMBERED)
def _remembered(game: Very[Game], world: Very[World], seat: Seat) -> tuple[Letter, ...]:
    """They are drafted for the umpire to look over, and again at the release."""
    return tuple(_drafted(game.objects[0], world.objects[0], seat))


def _drafted(game: Game, world: World, seat: Seat) -> Iterator[Letter]:
    view = vantage(game.rules, world)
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


def sent_off(game: Game, state: State, seat: Seat, struck: Collection[str]) -> Iterator[e.LetterSet]:
    for n, draft in enumerate(drafts(game, state, seat)):
        # One that is struck out is kept as lost, or it would be written again at once.
        lost = draft.id in struck
        basis = None if lost else _rests_on(state, draft)
        letter = draft.but(
            id=f"{state.seq}.{seat.name}.{state.world.clock.minute:g}.{n}", lost=lost, touched_at=basis or 0
        )
        yield e.LetterSet(letter=letter, basis=basis)


def by_courier(game: Game, before: World, world: World, seq: int, events: Sequence[e.Event]) -> Iterator[e.Event]:
    """These events, with each report of a ruling made a dispatch from the troops that it is about."""
    view = vantage(game.rules, world)
    ruled = [key for one in events if isinstance(one, e.Ruled) for key in (*one.ruling.units, *one.ruling.targets)]
    for n, event in enumerate(events):
        if not isinstance(event, e.Sent) or event.seats:
            yield event
            continue
        named = (world.units.get(key) or before.units.get(key) for key in dict.fromkeys(event.about or ruled))
        # The news of troops that are no more comes from where they stood.
        about = [one if one.place else before.units.get(one.id, one) for one in named if one and one.side == event.side]
        parties = list(_parties(game, world if all(one.id in world.units for one in about) else before, about))
        if not parties:
            yield event
        for k, (seat, troops) in enumerate(parties):
            # A report names all the troops that it concerns, and each party speaks only for itself.
            text = news_of(before, troops, event.words).text if event.words and len(parties) > 1 else event.text
            living = [world.units[one.id] for one in troops if one.id in world.units]
            letter = (
                _report(view, seat, living, text, ())
                if living
                else _report(vantage(game.rules, before), seat, troops, text, ())
            )
            paper = placed(world, letter.paper.but(place=place_of(troops)))
            yield e.LetterSet(letter=letter.but(id=f"{seq}.{n}.{k}", paper=paper, touched_at=seq))


def _parties(game: Game, world: World, troops: Sequence[Unit]) -> Iterator[tuple[str, list[Unit]]]:
    """Troops that stand together under one commander."""
    by_seat: dict[str | None, list[Unit]] = {}
    for one in troops:
        by_seat.setdefault(superior(world, game.seats.values(), one), []).append(one)
    for seat, hers in by_seat.items():
        apart = [*_together(world, [one for one in hers if one.place]), [one for one in hers if not one.place]]
        yield from ((seat, party) for party in apart if seat and party)


def _rests_on(state: State, draft: Letter) -> int | None:
    """The latest step without which it would read otherwise."""
    world, involved = state.world, (*draft.enemies, *(one.unit.id for one in draft.own))

    def differs(earlier: World) -> bool:
        moved = any(earlier.units.get(key) is not world.units[key] for key in involved)
        return (
            moved
            or earlier.clock.minute != draft.minute
            or earlier.ground is not world.ground
            or earlier.attrs != world.attrs
        )

    return next((step.seq for step in reversed(state.steps) if differs(step.before)), None)


def _report(view: Vantage, seat: str, troops: Sequence[Unit], text: str, seen: Sequence[Reported]) -> Letter:
    world = view.world
    paper = Paper(writer=in_short(world, troops), place=place_of(troops), troops=tuple(seen))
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
    outposts = _together(world, troops)
    places = [one.position.xy for one in enemies]
    return sorted(outposts, key=lambda outpost: min(math.dist(outpost[0].position.xy, xy) for xy in places))


def _together(world: World, troops: Sequence[Unit]) -> list[list[Unit]]:
    found = clusters([one.position.xy for one in troops], world.ground.mm(TOGETHER_WITHIN_PACES))
    return [[troops[n] for n in cluster] for cluster in found]
