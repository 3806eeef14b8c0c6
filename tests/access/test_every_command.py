"""Every command of every game, from every role."""

import pytest

from companion import rules
from companion.errors import BadInput, Forbidden
from companion.game.commanding.commands import CORE_COMMANDS, read_command
from companion.game.seats import Role, Seat
from tests.access import who_may
from tests.rules.generic.openings import begin
from tests.tabletop import Tabletop

every_game = pytest.mark.parametrize("name", rules.names())


def may_give(kind, role, rule_set):
    with pytest.raises((BadInput, Forbidden)) as refusal:
        read_command({"type": kind, "no such field": 1}, Seat(name="any", role=role), rule_set.commands)
    return refusal.type is BadInput


@every_game
def test_each_command_is_for_the_roles_listed(name):
    rule_set = rules.load(name)
    kinds = [one.type for one in (*CORE_COMMANDS, *rule_set.commands)]
    found = {kind: {role for role in Role.__args__ if may_give(kind, role, rule_set)} for kind in kinds}
    assert found == who_may.commands(name)


@every_game
def test_a_seat_cannot_borrow_a_right_and_a_revoked_one_has_none(name):
    table = Tabletop.begun(*begin(name))
    keeper, player = table.game.keeper, table.game.players[0]
    seats = [player, keeper] if keeper.role == "table" else [player, table.game.players[-1]]
    if keeper.role == "umpire":
        table.do("umpire", type="revoke-seat", seat=table.game.players[-1].name)
    before = table.state
    for kind, roles in who_may.commands(name).items():
        for seat in seats:
            is_barred = seat.role not in roles or table.game.seats[seat.name].revoked
            for other in table.game.seats:
                with pytest.raises(Forbidden if is_barred else BadInput):
                    table.do(seat.name, type=kind, **{"as": other})
    assert table.state is before
