"""The same game twice over, but for one side's secret acts. No other seat may be able to tell which it is in."""

import re

from tests.rules.generic.chance import Move
from tests.rules.generic.honesty import is_secret
from tests.tabletop import Tabletop


class Twin:
    def __init__(self, table, side):
        self.table, self.side = table, side
        self.alike = True
        """False once a secret has come out in either game, after which they may differ."""

    @classmethod
    def for_each_side(cls, game, first_record, seed):
        if all(kind.undoable for kind in game.rules.commands):
            return []
        sides = dict.fromkeys(seat.side for seat in game.setup.seats if seat.side)
        return [cls(Tabletop.begun(game, first_record, seed), side) for side in sides]

    def check(self, step, chance, tally):
        if not self.alike:
            return
        game, move, before = self.table.game, step.move, self.table.world
        ours = game.seats[move.seat].side == self.side
        refusal = None
        own_act = ours and is_secret(game, move)
        if not own_act:
            refusal = move.make(self.table)
        elif not step.refusal and "x_mm" in move.command and chance.random.random() < 0.5:
            Move(move.seat, move.command | chance.point()).make(self.table)
        both = (before, self.table.world), (step.before.state.world, step.after.state.world)
        if any(self._came_out(*worlds, own_act) for worlds in both):
            self.alike = False
            tally["secret out"] += 1
            return
        assert ours or repr(refusal) == repr(step.refusal), f"a refusal tells {move.seat} of {self.side}'s secret"
        for seat in (seat.name for seat in game.briefed if seat.side != self.side):
            same = _steady(self.table.raw_view(seat)) == _steady(step.after.raw[seat])
            assert same, f"{seat} can tell {self.side}'s secret"
        tally["secret kept"] += self._secrets(self.table.world) != self._secrets(step.after.state.world)

    def _secrets(self, world):
        return {key: unit for key, unit in world.units.items() if unit.secret and unit.side == self.side}

    def _came_out(self, before, after, own_act):
        """A side may change its own secrets, so long as they stay secret."""
        if own_act:
            return not self._secrets(before).keys() <= self._secrets(after).keys()
        return any(after.units.get(key) != unit for key, unit in self._secrets(before).items())


def _steady(raw_view):
    """Without the number of the camera's picture, which starts at random."""
    return re.sub(rb'"picture":\d+', b"", raw_view)
