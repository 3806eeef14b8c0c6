"""The base of the umpire's commands that change the scenario itself, whatever the rules."""

from abc import abstractmethod
from collections.abc import Iterable

from companion.game.commanding.decision import Decision
from companion.game.field.roster import check_tree
from companion.game.field.units import Unit
from companion.game.ruleset import Command
from companion.game.seats import Right
from companion.game.setup import Game
from companion.game.truth.change import changed
from companion.game.truth.events import Entered
from companion.game.truth.world import World


class Edit(Command):
    right = Right.JUDGE

    @abstractmethod
    def decide(self, game: Game, world: World) -> Decision: ...


def revised(game: Game, world: World, units: Iterable[Unit], label: str) -> Decision:
    """These units in place of those with their ids, if the tree is still sound."""
    events = [Entered(unit=unit) for unit in units]
    after = changed(world, events).units
    check_tree(game, after.values(), after)
    return Decision(events, label)
