"""What each commander is about to learn, for the umpire to look over before he releases it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from companion.game.field.units import BODY, Unit, arm_of
from companion.game.knowing.briefing import brief, in_sight, post_for
from companion.game.knowing.fog.masks import TROOPS
from companion.game.knowing.fog.overrides import overrides
from companion.game.knowing.knowledge import Knowledge
from companion.game.knowing.learning import all_learnt
from companion.game.knowing.release import news_id
from companion.game.post.delivering import fallen_due
from companion.game.post.letter import Letter
from companion.game.post.outposts import drafts
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth.state import State
from companion.game.truth.world import time_of_day


@dataclass(frozen=True)
class News:
    id: str
    kind: Literal["sighting", "enemy", "report", "dispatch", "outpost", "other"]
    text: str
    units: tuple[str, ...] = ()
    suggested: bool = True


def news(game: Game, state: State, seat: Seat) -> list[News]:
    """What a bare release would tell this seat."""
    before, post = state.knowledge[seat.name], post_for(state, seat)
    if not state.held and not before.withheld:
        return []
    after = all_learnt(before, brief(game, state, seat, in_sight(game, state, seat), post))
    reports = [News(news_id(seat, "report", one.key), "report", one.text) for one in post]
    return [
        *_enemies(state, seat, before, after),
        *reports,
        *_letters(game, state, seat),
        *_the_rest(seat, before, after),
    ]


def _letters(game: Game, state: State, seat: Seat) -> Iterator[News]:
    for _, letter in fallen_due(game, state.world, to_seats=True, reader=seat.name):
        if letter.stage == "sealed":
            yield News(news_id(seat, "other", letter.id), "other", f"Opens her sealed {letter.kind}")
        else:
            yield News(news_id(seat, "dispatch", letter.id), "dispatch", _in_short(letter))
    for draft in drafts(game, state, seat):
        yield News(
            news_id(seat, "outpost", draft.id), "outpost", _in_short(draft), draft.enemies, state.world.ground.is_drawn
        )


def _in_short(letter: Letter) -> str:
    words = letter.text or ("a paper note" if letter.paper.by_hand else "a sketch")
    return f"{letter.paper.writer}: {words}" if letter.paper.writer else words


def _enemies(state: State, seat: Seat, before: Knowledge, after: Knowledge) -> Iterator[News]:
    was, drawn = before.in_sight(), state.world.ground.is_drawn
    revealed = {key for key, how in overrides(state.world, seat.name).items() if how == "reveal"}
    for unit_id, contact in after.in_sight().items():
        if contact.unit.side == seat.side:
            continue
        name, key = state.world.units[unit_id].name, news_id(seat, "unit", unit_id)
        if unit_id not in was:
            suggested = unit_id in revealed or (drawn and unit_id not in before.withheld)
            yield News(key, "sighting", f"Sees {name}", (unit_id,), suggested)
        elif was[unit_id] is not contact and _tells_more(was[unit_id].unit, contact.unit):
            verb = "move" if was[unit_id].unit.place != contact.unit.place else "change"
            yield News(key, "enemy", f"Sees {name} {verb}", (unit_id,))


def _tells_more(was: Unit, now: Unit) -> bool:
    """Troops that stand where they stood, and have only grown harder to make out, are no news."""
    vaguer = now.kind != was.kind and now.kind in (TROOPS, arm_of(was))
    return was.place != now.place or (was != now and not vaguer)


def _the_rest(seat: Seat, before: Knowledge, after: Knowledge) -> Iterator[News]:
    was, now = before.in_sight(), after.in_sight()
    own = tuple(
        key
        for key, one in now.items()
        if one.unit.side == seat.side and one.unit.kind != BODY and was.get(key) is not one
    )
    gone = tuple(key for key, one in was.items() if key not in now and one.unit.side != seat.side)
    withdrawn = sum(report.withdrawn for report in after.reports) - sum(report.withdrawn for report in before.reports)
    if own:
        yield News(news_id(seat, "other", "own"), "other", f"News of {len(own)} of her own units", own)
    if gone:
        yield News(news_id(seat, "other", "gone"), "other", f"Loses sight of {len(gone)} of the enemy's units", gone)
    if withdrawn > 0:
        yield News(news_id(seat, "other", "withdrawn"), "other", f"{withdrawn} of her reports withdrawn")
    if after.briefing != before.briefing:
        yield News(news_id(seat, "other", "briefing"), "other", "A new briefing")
    if (minute := after.situation.clock.minute) != before.situation.clock.minute:
        yield News(news_id(seat, "other", "time"), "other", f"It is {time_of_day(minute)}")
