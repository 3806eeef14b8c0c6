"""The one exit from the state: each seat's view. A player's is made from her knowledge; the umpire's from the truth."""

from companion.game.commanding.notes import awaits_reply
from companion.game.field.units import BODY, LOST
from companion.game.knowing.fog.overrides import overrides
from companion.game.knowing.fog.stations import STATIONS
from companion.game.knowing.fog.vantage import vantage
from companion.game.knowing.knowledge import Report
from companion.game.knowing.news import news
from companion.game.post.letter import Letter
from companion.game.ruling.rulings import dice_source, offered
from companion.game.seats import Right, Seat
from companion.game.setup import Game
from companion.game.truth.state import State
from companion.game.truth.world import time_of_day
from companion.game.values import Json
from companion.game.viewing.player_view import body_fields, edition, player_view, report_fields, unit_fields
from companion.game.viewing.post_view import dispatches
from companion.game.viewing.spectator_view import spectator_view
from companion.game.viewing.table_view import Sensors, table_view

CHANGES_SHOWN = 30


def view(game: Game, state: State, seat: Seat, sensors: Sensors) -> dict[str, Json]:
    game = game.seated(state.seats)
    if seat.may(Right.JUDGE):
        return _truth(game, state, seat) | _rulings(game, state, sensors) | table_view(state, seat, sensors)
    if seat.role == "spectator":
        return spectator_view(game, game.seats[seat.name], state.knowledge)
    shown = player_view(game, seat, state.knowledge[seat.name])
    return shown | table_view(state, seat, sensors) if seat.may(Right.TABLE) else shown


def _truth(game: Game, state: State, seat: Seat) -> dict[str, Json]:
    world, rules = state.world, game.rules
    watching = [(one.name, one.side, state.knowledge[one.name].in_sight()) for one in game.players]
    seen_from = vantage(rules, world)
    units = [
        unit_fields(unit)
        | {
            "name": unit.name,
            "parent": unit.parent,
            "seat": unit.seat,
            "on_table": unit.on_table,
            "paces": rules.paces(world, unit),
            "condition": seen_from.condition(unit),
            "piece": unit.piece,
            "lost": unit.attrs.get(LOST, 0),
            "known_by": [name for name, side, seen in watching if side != unit.side and unit.id in seen],
        }
        for unit in world.units.values()
        if unit.kind != BODY
    ]
    return {
        "seat": seat.name,
        "rules": rules.info.name,
        "time": time_of_day(world.clock.minute),
        "next_time": time_of_day(world.clock.minute + rules.info.minutes_of(world.clock)),
        "turn_minutes": rules.info.minutes_of(world.clock),
        "turn": world.clock.turn,
        "phase": world.clock.phase,
        "held": state.held,
        "ahead": any(state.knowledge[one.name].situation.clock.minute < world.clock.minute for one in game.briefed),
        "units": units,
        "bodies": [body_fields(unit) | {"attrs": unit.attrs} for unit in world.units.values() if unit.kind == BODY],
        "sightings": [],
        "reports": [report_fields(report) for report in state.knowledge[game.keeper.name].reports],
        "ready": False,
        "edition": edition(
            world.briefings, world.ground.terrain.digest, *(() if game is game.unseated() else game.seats.values())
        ),
        "facts": {key: value for key, value in world.attrs.items() if key in rules.info.known_to},
        "attrs": world.attrs,
        "question": None,
        "actions": rules.actions(world, seat),
        "panels": rules.panels(world, seat),
        "commanders": [_commander(game, state, player) for player in game.players],
        "apart": seen_from.apart,
        "dispatches": dispatches(game, world),
        "changes": [
            {"step": one.seq, "label": one.label, "author": one.author} for one in state.steps[-CHANGES_SHOWN:]
        ],
    }


def _commander(game: Game, state: State, seat: Seat) -> dict[str, Json]:
    known, world = state.knowledge[seat.name], state.world
    now = known.situation.clock.minute
    orders: list[Report | Letter] = [
        *known.reports,
        *(one for one in world.letters.values() if one.paper.by_hand and not one.false),
    ]
    return {
        "seat": seat.name,
        "side": seat.side,
        "title": seat.title,
        "ready": known.ready,
        "waiting": awaits_reply(known, seat),
        "ordered": any(
            one.kind == "order" and one.author == seat.name and now <= one.minute <= max(now, world.clock.minute)
            for one in orders
        ),
        "revoked": seat.revoked,
        "place": vantage(game.rules, world).place(seat),
        "station": world.attrs.get(STATIONS, {}).get(seat.name),
        "shown": overrides(world, seat.name),
        "news": news(game, state, seat),
    }


def _rulings(game: Game, state: State, sensors: Sensors) -> dict[str, Json]:
    pending, titles = state.pending, {procedure.name: procedure.title for procedure in game.rules.procedures}
    return {
        "pending": pending
        and {
            "procedure": pending.procedure,
            "title": titles.get(pending.procedure, pending.procedure),
            "units": pending.units,
            "targets": pending.targets,
            "lines": len(pending.lines),
            "line_by_line": [{"units": one.units, "targets": one.targets, "args": one.args} for one in pending.lines],
            "args": pending.args,
            "working": (*pending.measured, *pending.working),
            "question": pending.question,
            "offered": None if pending.faces else offered(state, pending),
        },
        "rulings": state.world.rulings,
        "rolls": [roll.model_dump(exclude={"device", "number"}) for roll in state.rolls],
        "dice_source": dice_source(state, any(one.kind == "dice" and one.connected for one in sensors.devices)),
    }
