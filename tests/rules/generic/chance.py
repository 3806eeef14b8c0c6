"""Random commands and readings for any game. They know the protocol and no rule set, and many are meant to fail."""

import math
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from companion.errors import CompanionError
from companion.game.commanding.commands import read_command
from companion.game.field.geometry import Place
from companion.game.field.units import BODY
from companion.game.proposing.readings import Seen, TableReading
from companion.game.ruling.rulings import preview
from companion.game.seats import Right
from tests.rules.generic import staff
from tests.rules.generic.forms import SHEETS, arguments

TRIES = 10


@dataclass(frozen=True)
class Move:
    seat: str
    command: dict
    reading: TableReading | None = None
    offered: bool = False
    """The seat's own view proposed just this."""

    @property
    def type(self):
        return self.command["type"]

    def make(self, table):
        """Gives the refusal, if it meets one. Any other exception is a fault, and fails the test."""
        try:
            if self.reading:
                table.session.take_reading(self.reading)
            else:
                table.do(self.seat, **self.command)
        except CompanionError as refusal:
            return refusal
        return None


class Chance:
    def __init__(self, table, random):
        self.table, self.random, self.game = table, random, table.game
        self.keeper = self.game.keeper.name
        self.stale_actions, self.deck = [], []
        name = self.game.rules.info.name
        has_its_own = (Path(__file__).parents[1] / name / "random_moves.py").is_file()
        self.own_moves = import_module(f"tests.rules.{name}.random_moves").moves if has_its_own else None

    def move(self, views):
        """The next move, given every seat's view."""
        self.views, self.game = views, self.table.game
        self.players = [seat.name for seat in self.game.players]
        umpired, state = self.game.keeper.may(Right.JUDGE), self.table.state
        weights = {
            self._action: 12 * any(view["actions"] for view in views.values()),
            self._stale_action: 2 * bool(self.stale_actions),
            self._of_the_game: 10 * bool(self.own_moves),
            self._reading: 3,
            self._confirm: 8 if views[self.keeper]["proposals"] else 0.2,
            self._advance: 2 if umpired else 4,
            self._undo: 2.5,
            self._note: 1,
            self._ready: 1,
            self._out_of_place: 1.5,
            self._place: 6 * umpired,
            self._remove_or_stack: 2 * umpired,
            self._march: 4 * umpired,
            self._edit: 3 * umpired,
            self._staff_work: 8 * umpired,
            self._club_table: 2 * umpired,
            self._rule: (1 if state.pending else 12) * umpired,
            self._answer_or_roll: 25 * bool(state.pending),
            self._cancel: 2 * bool(state.pending),
            self._hold: 1.5 * umpired,
            self._release: (3 if state.held else 0.5) * umpired,
        }
        return self.random.choices(list(weights), list(weights.values()))[0]()

    def point(self, near=None, within_mm=60):
        ground, uniform = self.game.ground, self.random.uniform
        if near is None:
            return {"x_mm": uniform(0, ground.width_mm), "y_mm": uniform(0, ground.height_mm)}
        return {"x_mm": near.x_mm + uniform(-within_mm, within_mm), "y_mm": near.y_mm + uniform(-within_mm, within_mm)}

    def _action(self):
        seat = self.random.choice([name for name, view in self.views.items() if view["actions"]])
        actions = self.views[seat]["actions"]
        # Each type of command has the same chance, however many of its kind are offered.
        kind = self.random.choice(sorted({action["command"]["type"] for action in actions}))
        action = self.random.choice([action for action in actions if action["command"]["type"] == kind])
        if self._sometimes(0.4):
            action = self._boldest(seat, actions) or action
        command = action["command"]
        if action["needs_point"]:
            near = self.table.world.units.get(action["unit"], self._troops()).place
            command = command | self.point(near, self.random.choice((10, 60)))
        self.stale_actions.append(Move(seat, command))
        return Move(
            seat, command, offered=not (action["needs_point"] or self.table.state.held or self.game.seats[seat].revoked)
        )

    def _of_the_game(self):
        """A command that no action offers, from the game's own `random_moves.py`."""
        return self.random.choice(self.own_moves(self) or [self._note()])

    def _boldest(self, seat, actions):
        """The action that comes nearest to an enemy. Without it, the sides would seldom meet."""
        side = self.game.seats[seat].side
        enemies = [unit.place.xy for unit in self.table.world.on_map() if unit.side != side and not unit.secret]

        def gap_mm(action):
            return min((math.dist(xy, (action["at"]["x_mm"], action["at"]["y_mm"])) for xy in enemies), default=0)

        return min((action for action in actions if action["at"]), key=gap_mm, default=None)

    def _stale_action(self):
        """An action that was offered once, perhaps to another seat or for another unit."""
        old = self.random.choice(self.stale_actions)
        seat = self.random.choice([old.seat, *self.game.seats])
        known = [unit["id"] for unit in self.views[seat]["units"]]
        other = {"unit": self.random.choice([*known, self._troops().id])} if "unit" in old.command else {}
        return Move(seat, old.command | (other if self._sometimes(0.5) else {}))

    def _reading(self):
        expected = self.table.session.expected()
        seen, missing = [], []
        for block in self.random.sample(expected, min(len(expected), self.random.choice((1, 1, 1, 3)))):
            if self._sometimes(0.1):
                missing.append(block.id)
                continue
            piece = self._piece() if self._sometimes(0.1) else block.piece
            doubt = "Half in shadow" if self._sometimes(0.1) else None
            seen.append(Seen(block.id, piece, self._set_down(block), 0.9, doubt))
        if self._sometimes(0.15):
            seen.append(Seen(None, self._piece(), Place(**self.point()), 0.9))
        return Move(self.keeper, {"type": "(reading)"}, TableReading(tuple(seen), tuple(missing)))

    def _set_down(self, block):
        """Where a hand might put a block: as a chore or the rules would have it, or just anywhere near."""
        offers = (action for view in self.views.values() for action in view["actions"])
        spots = [Place(**action["at"]) for action in offers if action["at"] and action["unit"] == block.id]
        spots += [block.bound_for] if block.bound_for else []
        if spots and self._sometimes(0.8):
            spot = self.random.choice(spots)
            return spot.but(**self.point(spot, within_mm=1))
        return Place(**self.point(block.place), facing_deg=self.random.uniform(0, 360))

    def _confirm(self):
        proposals = self.views[self.keeper]["proposals"]
        if not proposals or self._sometimes(0.2):
            return self._keeper("confirm")
        one = self.random.choice(proposals)
        if one["doubtful"] and self._sometimes(0.5):
            return self._keeper("dismiss", proposals=[one["id"]])
        units = {one["id"]: self.random.choice(one["candidates"])} if one["candidates"] else {}
        command = {"type": "confirm", "proposals": [one["id"]], "units": units}
        return Move(self.keeper, command, offered=not one["doubtful"])

    def _advance(self):
        phase = self.random.choice(self.game.rules.info.phases)
        return self._keeper("advance", **self.random.choice([{}, {}, {}, {}, {"phase": phase}, {"turns": 1}]))

    def _undo(self):
        return self._keeper("undo")

    def _note(self):
        seat = self.random.choice(list(self.game.seats))
        to = self.random.choice([None, [self.keeper], [self.random.choice(self.players)]])
        return Move(seat, {"type": "note", "text": "Hold fast.", "to": to})

    def _ready(self):
        return Move(self.random.choice(self.players), {"type": "ready", "ready": self._sometimes(0.8)})

    def _out_of_place(self):
        """A command at any moment, from any seat."""
        kinds = [self._place, self._rule, self._answer_or_roll, self._cancel, self._hold, self._release, self._ready]
        return Move(self.random.choice(list(self.game.seats)), self.random.choice(kinds)().command)

    def _place(self):
        unit = self._troops()
        near = self._enemy_of(unit).place if self._sometimes(0.6) else None
        spot = self.point(near, self.random.choice((15, 60)))
        return self._keeper("place", unit=unit.id, **spot, facing_deg=self.random.randrange(0, 360, 15))

    def _remove_or_stack(self):
        unit = self._any_unit()
        kind = self.random.choice(["remove", "stack", "stack", "swap"])
        friend = self.random.choice([one for one in self.table.world.units.values() if one.side == unit.side])
        return self._keeper(kind, unit=unit.id, **({} if kind == "remove" else {"target": friend.id}))

    def _march(self):
        unit = self._any_unit()
        points = [list(self.point(self._enemy_of(unit).place).values()) for _ in range(self.random.randrange(3))]
        return self.random.choice(
            [
                self._keeper("shift", units=[unit.id], dx_mm=self.random.uniform(-30, 30), turn_deg=30),
                self._keeper("route", unit=unit.id, points=points, pace=self.random.choice([None, "trot", 200])),
                self._keeper("route", unit=unit.id, points=points, pace=150),
                self._keeper("run-on", minutes=4),
                self._keeper("turn-length", minutes=self.random.choice([1, 2, 5])),
            ]
        )

    def _edit(self):
        unit, name = self._any_unit(), f"Renamed {self.random.randrange(10**6)}"
        friend = self.random.choice([one for one in self.table.world.units.values() if one.side == unit.side])
        corners = [list(self.point(unit.place, 40).values()) for _ in range(4)]
        return self.random.choice(
            [
                self._keeper("add", units=[{"name": name, "side": unit.side, "piece": self._piece(), **self.point()}]),
                self._keeper("amend", unit=unit.id, name=name, on_table=self._sometimes(0.5)),
                self._keeper("form", units=[unit.id, friend.id], name=name),
                self._keeper(
                    "hand-over", units=[unit.id], body=friend.parent, seat=self.random.choice([None, unit.side])
                ),
                self._keeper("detach", unit=unit.id),
                self._keeper("merge", unit=unit.id, target=friend.id),
                self._keeper("disband", units=[unit.id if self._has_friends(unit) else "nobody"]),
                self._keeper("draw", kind=self.random.choice(["wood", "water", "road"]), points=corners),
                self._keeper("erase", n=self.random.randrange(3)),
                self._keeper("brief", seat=self.random.choice([None, *self.players]), text=f"Idea {len(corners)}"),
            ]
        )

    def _staff_work(self):
        return Move(*self.random.choice(staff.commands(self)))

    def _club_table(self):
        return self._keeper(
            "club-table", name=self.random.choice(["Fire", "Guns"]), text=self.random.choice([*SHEETS, None])
        )

    def _has_friends(self, unit):
        return unit.kind != BODY and sum(one.side == unit.side for one in self.table.world.on_map()) > 2

    def _rule(self):
        """Procedures are dealt like cards, so that each has its turn, and most are tried until they would pass."""
        procedures = self.game.rules.procedures
        self.deck = self.deck or self.random.sample(procedures, len(procedures))
        procedure = self.deck.pop()
        for _ in range(TRIES if self._sometimes(0.8) else 0):
            move = self._ruling(procedure)
            with suppress(CompanionError):
                command, _ = read_command(move.command, self.game.keeper, ())
                if "problem" not in preview(self.game.rules, self.table.state, command):
                    return move
        return self._ruling(procedure)

    def _ruling(self, procedure):
        takes = procedure.takes if self._sometimes(0.8) else self.random.choice(["nothing", "unit", "both"])
        unit = self._any_unit()
        target = self._enemy_of(unit) if self._sometimes(0.9) else self._any_unit()
        named = {"nothing": {}, "unit": {"unit": unit.id}, "both": {"unit": unit.id, "target": target.id}}[takes]
        filled_in = bool(named and procedure.fill) and self._sometimes(0.8)
        args = arguments(self.random, procedure.arguments.form(), filled_in)
        if procedure.reach and self._sometimes(0.4):
            line = {"unit": unit.id, "target": self.random.choice([None, target.id]), "struck": self._sometimes(0.1)}
            named, args = {"lines": self.random.choice(["all", "all", [line]])}, args if self._sometimes(0.2) else {}
        dice = self.random.choice([None, "auto", self._faces()])
        return self._keeper("rule", procedure=procedure.name, **named, args=args, dice=dice)

    def _answer_or_roll(self):
        question = self.table.state.pending and self.table.state.pending.question
        if question and question.options:
            seat = self.random.choice(list(self.game.seats))
            command = {"type": "answer", "choice": self.random.choice(question.options)}
            asked = bool(self.views[seat]["question"]) and not self.game.seats[seat].revoked
            return Move(seat, command, offered=asked and not self.table.state.held)
        if not question and self._sometimes(0.5):
            return self._keeper("answer", choice="yes")
        return self._keeper("roll", values=self.random.choice(["auto", self._faces(), self._faces()]))

    def _cancel(self):
        return self._keeper("cancel")

    def _hold(self):
        return self._keeper("hold")

    def _release(self):
        news = [item["id"] for one in self.views[self.keeper].get("commanders", ()) for item in one["news"]]
        some = [item for item in news if self._sometimes(0.3)]
        return self._keeper("release", **self.random.choice([{}, {}, {"show": some}, {"strike": some}]))

    def _keeper(self, kind, /, **fields):
        return Move(self.keeper, {"type": kind, **fields})

    def _any_unit(self):
        return self.random.choice(list(self.table.world.units.values()))

    def _troops(self):
        return self.random.choice([unit for unit in self.table.world.units.values() if unit.kind != BODY])

    def _enemy_of(self, unit):
        """Often the nearest, so that there is something to fight over."""
        enemies = [one for one in self.table.world.on_map() if one.side != unit.side] or [unit]
        if unit.place and self._sometimes(0.6):
            return min(enemies, key=lambda one: one.place.distance_mm(unit.place))
        return self.random.choice(enemies)

    def _piece(self):
        return self.random.choice(self.game.setup.pieces).name

    def _faces(self):
        return [self.random.randint(1, 6) for _ in range(self.random.randint(1, 3))]

    def _sometimes(self, share):
        return self.random.random() < share
