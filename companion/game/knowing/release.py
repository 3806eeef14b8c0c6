"""Hold and release: bringing the seats up to date with what the umpire lets through."""

from collections.abc import Collection
from dataclasses import replace

from companion.game.commanding.commands import Release
from companion.game.commanding.notes import addressed, delivery
from companion.game.knowing.briefing import brief, in_sight, post_for
from companion.game.post.delivering import basis_of, brought_back, fallen_due, handed
from companion.game.post.outposts import sent_off
from companion.game.seats import Seat
from companion.game.setup import Game
from companion.game.truth import events as e
from companion.game.truth.state import State, apply


def keep_up(game: Game, state: State) -> list[e.Event]:
    """Brings every view up to date in a game that is not held. An enemy that was withheld stays so."""
    events: list[e.Event] = []
    for seat in game.briefed:
        shown = in_sight(game, state, seat) - state.knowledge[seat.name].withheld
        events += brief(game, state, seat, shown, post_for(state, seat))
    events += [e.OutboxCleared()] if state.outbox else []
    return events + _post(game, state, events, ())


def release(game: Game, state: State, umpire: Seat, command: Release) -> list[e.Event]:
    events: list[e.Event] = [e.Held(held=False), e.OutboxCleared()]
    struck, named = set(command.strike), set(command.show or ())
    for seat in game.briefed:
        visible = in_sight(game, state, seat)
        ticked = command.show is not None and seat.role != "spectator"
        first = visible - set(state.knowledge[seat.name].in_sight()) if ticked else set()
        withheld = {one for one in first if news_id(seat, "unit", one) not in named}
        withheld |= {one for one in visible if news_id(seat, "unit", one) in struck} if struck else set()
        post = [one for one in post_for(state, seat) if news_id(seat, "report", one.key) not in struck]
        events.append(e.Withheld(seat=seat.name, units=tuple(sorted(withheld))))
        events += brief(game, state, seat, visible - withheld, post)
    events += _post(game, state, events, struck)
    state = apply(state, events) if command.add else state
    for addition in command.add:
        added = delivery(state, umpire, addressed(game, umpire, [addition.to]), addition.text, "note")
        state, events = apply(state, added), events + list(added)
    return events


def orders_that_arrive(game: Game, state: State) -> list[e.Event]:
    """For troops, whom the umpire plays. No player learns of these, so they do not wait for a release."""
    now, due = state.world.clock.minute, fallen_due(game, state.world, to_seats=False)
    return [event for minute, one in due for event in handed(state, one, minute, now, basis_of(state, one, minute))]


def reports_on_the_way(game: Game, before: State, state: State) -> list[e.Event]:
    """Where one hold spans several turns, outposts do not wait for its end to write. `before` is the turn just past."""
    minute = before.world.clock.minute
    ahead = any(before.knowledge[seat.name].situation.clock.minute < minute for seat in game.players)
    if not (ahead and state.world.clock.minute > minute and before.world.ground.is_drawn):
        return []
    return [event for seat in game.players for event in sent_off(game, replace(before, seq=state.seq), seat, ())]


def news_id(seat: Seat, about: str, key: str) -> str:
    return f"{seat.name}/{about}/{key}"


def _post(game: Game, state: State, briefings: list[e.Event], struck: Collection[str]) -> list[e.Event]:
    """Dispatches come after what each reader sees for herself, and new reports set out."""
    now = state.world.clock.minute
    due = fallen_due(game, state.world, to_seats=True)
    events: list[e.Event] = list(brought_back(state.world))
    told = apply(state, briefings) if due else state
    for minute, letter in due:
        reader, rests_on = game.seats[str(letter.reader)], basis_of(state, letter, minute)
        # She may have ridden towards the courier, but cannot have met him before she last heard.
        received = min(max(minute, state.knowledge[reader.name].situation.clock.minute), now)
        got = list(handed(told, letter, received, now, rests_on))
        if news_id(reader, "dispatch", letter.id) in struck and letter.stage == "riding":
            got = [e.LetterSet(letter=letter.but(lost=True), basis=rests_on)]
        told, events = apply(told, got), events + got
    for seat in game.players:
        theirs = {one.removeprefix(news_id(seat, "outpost", "")) for one in struck}
        events += sent_off(game, state, seat, theirs)
    return events
