"""A seat's export holds nothing that she did not know, in random games of every rule set."""

import json
from itertools import groupby

import pytest

from companion import rules
from companion.game.truth import events as e
from companion.history.chronicle import chronicle
from companion.history.exports import FORMATS
from companion.history.past import Past
from tests.history.played import SCHEMA, at_random, exported, readable, reopened, stored

every_game = pytest.mark.parametrize("name", rules.names())


def briefed(table):
    return [seat for seat in table.state.seats.values() if seat.role in ("player", "table")]


def all_of(folder, seat):
    record = Past.of(folder, seat).record
    return {form.file_name(record): exported(folder, name, seat) for name, form in FORMATS.items()}


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_each_of_her_turns_is_a_view_that_she_had(name, seed):
    table, seen = at_random(name, seed)
    for seat in briefed(table):
        record = json.loads(json.dumps(chronicle(table.game, list(table.log.records()), seat.name)[0]))
        SCHEMA.validate(record)
        hers = [views[seat.name] for views in seen if seat.name in views]
        maps = [
            (view["time"], *([one for one in view[key] if one["x_mm"] is not None] for key in ("units", "sightings")))
            for view in hers
        ]
        turns = [(turn["time"], turn["units"], turn["sightings"]) for turn in record["turns"]]
        assert all(turn in maps for turn in turns) and turns[-1] == maps[-1]
        assert len(turns) <= len(list(groupby((view["time"], view.get("turn")) for view in hers)))
        standing = [one for one in hers[-1]["reports"] if not one["withdrawn"]]
        assert [one for turn in record["turns"] for one in turn["reports"]] == standing


@every_game
def test_her_exports_are_the_same_with_everything_else_struck_from_the_log(name, tmp_path):
    table, _ = at_random(name, 0)
    seat = [one for one in briefed(table) if one.role == "player"][len(name) % 2].name

    def is_kept(event):
        return (
            event.seat == seat
            if isinstance(event, e.SeatEvent)
            else isinstance(event, e.ClockSet | e.Undone | e.SeatSet)
        )

    records = [one.but(command={}, events=tuple(filter(is_kept, one.events))) for one in table.log.records()]
    whole, blind = stored(table, tmp_path / "whole"), stored(table, tmp_path / "blind", records)
    assert Past.of(whole).record["turns"][-1]["units"] and not Past.of(blind).record["turns"][-1]["units"]
    files = all_of(whole, seat)
    assert files == all_of(blind, seat)
    side = table.state.seats[seat].side
    enemies = [one for one in table.world.with_departed() if one.side != side and one.id.startswith("<")]
    for form, data in zip(FORMATS, files.values(), strict=True):
        text = readable(form, data)
        assert enemies and not [one.id for one in enemies if one.id in text], form


@pytest.mark.parametrize("name", [name for name in rules.names() if rules.load(name).info.umpired])
def test_turns_worked_in_private_change_none_of_her_files(name, tmp_path):
    table, _ = at_random(name, 1)
    with reopened(stored(table, tmp_path / "played")) as table:
        table.do("umpire", type="hold")
        before = chronicle(table.game, list(table.log.records()), "red")[0]
        table.do("umpire", type="advance", turns=3)
        table.do("umpire", type="remove", unit=table.world.on_map()[0].id)
        table.do("umpire", type="brief", text="Blue is late.")
        table.do("umpire", type="note", text="Blue is late.")
        assert chronicle(table.game, list(table.log.records()), "red")[0] == before


def test_the_tables_record_has_no_mine_that_has_not_gone_off():
    for seed in range(10):
        table, _ = at_random("pratt", seed)
        if secrets := [one.id for one in table.world.on_map() if one.secret]:
            break
    whole, public = (json.dumps(chronicle(table.game, list(table.log.records()), seat)[0]) for seat in (None, "table"))
    assert secrets and all(one in whole and one not in public for one in secrets)
