"""The base of the umpire's commands that change the scenario itself, whatever the rules."""

from abc import abstractmethod

from companion.game.commanding.decision import Decision
from companion.game.ruleset import Command
from companion.game.seats import Right
from companion.game.setup import Game
from companion.game.truth.world import World


class Edit(Command):
    right = Right.JUDGE

    @abstractmethod
    def decide(self, game: Game, world: World) -> Decision: ...
