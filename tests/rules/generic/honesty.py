"""Checks that the game does what it says: refusals, offers, replay, undo and marks."""

from dataclasses import replace

from pydantic_core import to_json

from companion.game.ruling.working import BY_THE_UMPIRE
from companion.game.truth.events import Record
from companion.game.truth.state import blank, replayed
from companion.game.viewing.views import Sensors, view

MARKS = ("sourced", "derived", "reconstructed")


def view_bytes(game, state, seat):
    """A view with the sensors left out, since they are no part of the log."""
    return to_json(view(game, state, seat, Sensors()))


def is_secret(game, move):
    return any(kind.type == move.type and not kind.undoable for kind in game.rules.commands)


def check_refusal(step):
    if step.refusal:
        unchanged = step.after.state == step.before.state and step.after.raw == step.before.raw
        assert unchanged and not step.records, "a refused command changed the game"
    if step.move.reading:
        assert step.after.state == step.before.state and not step.records, "a reading changed the game"


def check_offer(step):
    assert not (step.move.offered and step.refusal), f"what was offered is refused: {step.refusal}"


class Replay:
    """A second state, made from nothing but the records' JSON."""

    def __init__(self, game, first_record):
        self.game = game
        self.state = replayed(blank(game), [_through_json(first_record)])

    def check(self, step):
        if not step.records:
            return
        self.state, played = replayed(self.state, map(_through_json, step.records)), step.after.state
        # The earlier steps of undo were compared when they were made.
        assert _but_for_old_steps(self.state) == _but_for_old_steps(played), "the log replays to another state"
        for seat in self.game.setup.seats:
            same = view_bytes(self.game, self.state, seat) == view_bytes(self.game, played, seat)
            assert same, f"the log replays to another view for {seat.name}"


def check_restart(table):
    played, seats = table.state, table.game.seats.values()
    views = [view_bytes(table.game, played, seat) for seat in seats]
    table.restart()
    assert table.state == played, "the stored log opens as another state"
    assert [view_bytes(table.game, table.state, seat) for seat in seats] == views, "the stored log gives other views"


def _through_json(record):
    return Record.model_validate_json(record.model_dump_json(by_alias=True))


def _but_for_old_steps(state):
    return replace(state, steps=state.steps[-1:])


class Undo:
    """Keeps its own stack of the worlds that undo must bring back."""

    def __init__(self, game):
        self.game, self.worlds = game, []

    def check(self, step):
        before, after = step.before.state.world, step.after.state.world
        if step.move.type == "undo":
            assert bool(self.worlds) != bool(step.refusal), "undo is refused exactly when there is nothing to undo"
            if self.worlds:
                self._check_restored(self.worlds.pop(), before, after)
        elif any(record.label for record in step.records):
            self.worlds.append(before)
        elif not is_secret(self.game, step.move):
            assert replace(after, letters=before.letters) == before, "a change to the world cannot be undone"

    def _check_restored(self, wanted, before, after):
        secrets = {key for key, unit in before.units.items() if unit.secret}
        assert secrets <= set(after.units), "undo took back a secret act"
        units = {key: unit for key, unit in after.units.items() if key in wanted.units or key not in secrets}
        assert replace(after, units=units, letters=wanted.letters) == wanted, "undo did not restore the world"
        written = {key for key, one in before.letters.items() if one.author and not one.touched_by}
        assert written <= set(after.letters), "undo took back a player's dispatch"


def check_marks(game, step):
    for event in (event for record in step.records for event in record.events):
        if event.event == "ruled":
            check_working(game.rules, [line.plain() for line in event.ruling.working], event.ruling.summary)


def check_working(rules, working, summary):
    assert working and summary, "a ruling shows no working, or no result"
    figures = rules.tables.values()
    history = {figure.source for figure in figures if figure.mark != "reconstructed"}
    inventions = {figure.source for figure in figures} - history | {BY_THE_UMPIRE.source}
    for line in working:
        assert line["mark"] in MARKS and line["source"].strip(), f"a line of working is not marked: {line}"
        assert line["mark"] != "sourced" or line["source"] not in inventions, f"an invention passes for history: {line}"
