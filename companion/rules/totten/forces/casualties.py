"""Losses and defeats, as they are written on the pieces."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from companion.game.post.troop_news import tell as tell
from companion.game.proposing.stacks import moved
from companion.game.ruling.desk import Desk
from companion.game.ruling.tables import Tables
from companion.game.truth.change import changed
from companion.game.truth.events import Exchanged, WorldEvent
from companion.game.truth.world import World
from companion.rules.free.fights.outcome import Conduct, Outcome
from companion.rules.free.fights.withdrawal import withdraw
from companion.rules.totten.book import exact, nearest
from companion.rules.totten.forces.morale import worse_of
from companion.rules.totten.forces.muster import FACE_DOWN
from companion.rules.totten.forces.strength import is_spent, teams_of
from companion.rules.totten.forces.troops import Troops


class Changes:
    """A ruling's events so far, and the troops as those leave them."""

    def __init__(self, world: World, tables: Tables) -> None:
        self.world, self._tables = world, tables
        self.events: list[WorldEvent] = []

    def add(self, *events: WorldEvent) -> None:
        self.world = changed(self.world, events)
        self.events += events

    def now(self, troops: Troops) -> Troops:
        return Troops(self.world.units[troops.id], self.world, self._tables)

    def standing(self, troops: Iterable[Troops]) -> list[Troops]:
        return [one for one in map(self.now, troops) if one.unit.place]

    def suffer(self, troops: Sequence[Troops], men: int, desk: Desk) -> None:
        """Men hit, shared by strength."""
        strengths = [self.now(one).left for one in troops]
        men = min(men, sum(strengths))
        hit = shares(men, strengths)
        for one, lost, dead in zip(troops, hit, shares(killed_of(men, self._tables), hit), strict=True):
            if lost:
                record = self.now(one).record
                self.add(one.noted(lost=whole(record.lost + lost), killed=whole(record.killed + dead) or None))
                self.remove_if_spent(one, desk)

    def remove_if_spent(self, troops: Troops, desk: Desk) -> None:
        if removal := settle(self.now(troops)):
            desk.note("Removed", f"{troops.name} has lost too many to stay", self._tables["piece.removed-at"])
            self.add(*removal)

    def shake(self, troops: Iterable[Troops], state: str) -> None:
        self.add(*(one.noted(morale=worse_of(self.now(one).record.morale, state), rested=None) for one in troops))

    def drive_back(self, troops: Sequence[Troops], enemies: Sequence[Troops], conduct: Conduct, desk: Desk) -> None:
        going = [one.unit for one in self.standing(troops) if one.arm != "artillery" or teams_of(one).mobile]
        if going:
            facing = [one.unit for one in enemies if one.unit.place]
            self.add(*withdraw(self.world, going, facing, Outcome(conduct=conduct), desk))


def killed_of(casualties: int, tables: Tables) -> int:
    return nearest(casualties * exact(tables["fire.killed"].value))


def shares(lost: int, strengths: Sequence[int]) -> list[int]:
    """Whole men, in proportion to strength, that add up to `lost`."""
    running = [lost * so_far // (sum(strengths) or 1) for so_far in accumulate(strengths, initial=0)]
    return [after - before for before, after in pairwise(running)]


def settle(troops: Troops) -> list[WorldEvent]:
    """A battery has its own table, and stays while it has a man."""
    record = troops.record
    spent = not troops.left if troops.arm == "artillery" else is_spent(record.men, record.lost, troops.tables)
    return moved(troops.world, troops.unit, None) if record.men and spent and troops.unit.place else []


def turned(troops: Troops, face_down: bool) -> list[WorldEvent]:
    """If the kit has the piece's back, the camera checks that it has been turned."""
    piece = (troops.unit.piece or "").removesuffix(FACE_DOWN) + FACE_DOWN * face_down
    other_side = piece != troops.unit.piece and piece in troops.world.ground.pieces
    return [troops.noted(beaten=face_down or None), *([Exchanged(unit=troops.id, piece=piece)] if other_side else [])]


def whole(count: float) -> float:
    return int(count) if count == int(count) else count
