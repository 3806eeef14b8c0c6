"""One random game, with every check made after every move."""

import json
import random
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from companion.errors import CompanionError
from companion.game.truth.events import Record
from companion.game.truth.state import State
from tests.rules.generic.chance import Chance, Move
from tests.rules.generic.honesty import Replay, Undo, check_marks, check_offer, check_refusal, check_restart
from tests.rules.generic.openings import begin
from tests.rules.generic.secrecy import check_hold, check_masks, check_the_post, check_unknown_ids, check_unseen_moves
from tests.rules.generic.twins import Twin
from tests.tabletop import Tabletop


@dataclass(frozen=True)
class Moment:
    state: State
    raw: dict[str, bytes]
    views: dict[str, dict]

    @classmethod
    def at(cls, table):
        raw = {seat: table.raw_view(seat) for seat in table.game.seats}
        return cls(table.state, raw, {seat: json.loads(view) for seat, view in raw.items()})


@dataclass(frozen=True)
class Step:
    move: Move
    refusal: CompanionError | None
    records: list[Record]
    before: Moment
    after: Moment


def play(rules_name, seed, moves):
    """Gives a tally of what happened, so that a test can tell a real game from one that got nowhere."""
    game, first_record = begin(rules_name)
    table, tally = Tabletop.begun(game, first_record, seed), Counter()
    chance = Chance(table, random.Random(f"{rules_name} {seed}"))
    twins = Twin.for_each_side(game, first_record, seed)
    replay, undo, records = Replay(game, first_record), Undo(game), _tap(table.log)
    now = Moment.at(table)
    with closing(table.log):
        for number in range(1, moves + 1):
            move = chance.move(now.views)
            try:
                records.clear()
                for twin in twins:  # A command that was tried on the side may have used dice.
                    twin.table.take_the_dice_of(table)
                step = Step(move, move.make(table), records, now, now := Moment.at(table))
                game = table.game
                check_refusal(step)
                check_offer(step)
                replay.check(step)
                undo.check(step)
                check_marks(game, step)
                check_hold(game, step, tally)
                check_masks(game, step.after)
                check_the_post(game, step, tally)
                check_unknown_ids(table, step, tally)
                check_unseen_moves(game, step.after.state, chance, tally)
                for twin in twins:
                    twin.check(step, chance, tally)
            except Exception as fault:
                fault.add_note(f"in play({rules_name!r}, seed={seed}, moves={number}), at {move}")
                raise
            tally.update(_happenings(step))
        check_restart(table)
    for twin in twins:
        twin.table.log.close()
    return +tally


def _tap(log):
    """A list that gets each record as it is written."""
    records, write = [], log.append

    def append(record, command_id):
        write(record, command_id)
        records.append(record)

    log.append = append
    return records


def _happenings(step):
    yield "refusal" if step.refusal else step.move.type
    for event in (event for record in step.records for event in record.events):
        if event.event == "ruled":
            yield "whole field" if "lines" in event.ruling.result else f"ruling {event.ruling.procedure}"
        elif event.event == "sighted" and event.contact.unit.id != event.unit:
            yield "enemy sighted"
        elif event.event == "letter-set" and event.letter.reader and event.letter.stage == "read":
            yield "dispatch read"
        elif event.event == "placed" and step.move.type == "confirm":
            yield "block's move"
        else:
            yield event.event
