"""A spoilt command is refused in plain words and changes nothing, or else leaves a game that opens again."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion import rules
from companion.errors import CompanionError
from companion.game.commanding.commands import CORE_COMMANDS
from tests.access.mangling import examples, mangled, mangled_text
from tests.rules.generic.chance import Chance
from tests.rules.generic.openings import begin
from tests.tabletop import Tabletop

AREAS = ("5:3-8:4, 9:9", "1:1 – 20:15", "7:7")


def tried(table, seat, command):
    before = table.state
    try:
        table.session.submit(table.game.seats[seat], command)
    except CompanionError:
        assert table.state is before
        return
    assert all(table.raw_view(one) for one in table.game.seats)
    assert list(table.log.records())[-1].seq == table.state.seq


@pytest.mark.parametrize("name", rules.names())
def test_commands(name):
    start = begin(name)
    played = Tabletop.begun(*start)
    chance, views = Chance(played, random.Random(name)), {seat: played.view(seat) for seat in played.game.seats}
    moves = {move.type: move for move in (chance.move(views) for _ in range(300)) if not move.reading}
    kinds = {kind.type: kind for kind in (*CORE_COMMANDS, *played.game.rules.commands)}

    @examples(100)
    @given(st.sampled_from(sorted(moves.keys() & kinds.keys())), st.data())
    def check(kind, data):
        fields = {key: value for key, value in moves[kind].command.items() if key != "type"}
        command = data.draw(mangled(fields | {"id": "1"}, keys=[*kinds[kind].model_fields, "as"]))
        tried(Tabletop.begun(*start), moves[kind].seat, command | {"type": kind})

    check()


def test_hellwigs_squares_and_boards():
    start = begin("hellwig")

    @examples(100)
    @given(mangled_text(*AREAS), st.sampled_from(["water", "red_fortress", "bridge", "plain"]))
    def check(squares, kind):
        table = Tabletop.begun(*start)
        tried(table, "red", {"type": "wheel", "corps": squares, "way": "left"})
        tried(table, "red", {"type": "deploy", "unit": "<r1>", "to": squares})
        tried(table, "table", {"type": "paint", "kind": kind, "squares": squares})

    check()
