"""Checks that no seat gets a byte that it may not know."""

import json

from companion.game.commanding.commands import Release
from companion.game.field.units import BODY
from companion.game.knowing.fog.vantage import vantage
from companion.game.referee import judge
from companion.game.seats import Right
from companion.rules.free.commands import PlaceUnit, RemoveUnit
from tests.rules.generic.chance import Move
from tests.rules.generic.honesty import view_bytes

OF_AN_ENEMY = {
    "id",
    "side",
    "kind",
    "x_mm",
    "y_mm",
    "facing_deg",
    "size_mm",
    "attrs",
    "time",
    "words",
    "report",
    "source",
}
NOT_FOR_PLAYERS = {"held", "pending", "rulings", "rolls", "commanders", "proposals", "chores", "undo", "devices"}
NOT_FOR_PLAYERS |= {"dispatches", "changes"}
TALK = ("note", "ready", "dispatch", "mark")


def hidden_from(seat, world):
    """The units whose true ids and names the seat must never read."""
    return [unit for unit in world.units.values() if unit.side != seat.side and (seat.role == "player" or unit.secret)]


def check_hold(game, step, tally):
    if not step.after.state.held:
        return
    for name in (seat.name for seat in game.players if seat.name in step.before.views):
        if step.move.type in TALK:
            same = _but_for_talk(step.before.views[name]) == _but_for_talk(step.after.views[name])
        else:
            same = step.before.raw[name] == step.after.raw[name]
        assert same, f"{name}'s view changed in a held turn"
    tally["held change"] += step.after.state.world != step.before.state.world


def _but_for_talk(view):
    """A dispatch from a commander at her side also tells her where he is."""
    reports = [report for report in view["reports"] if report["from"] is None]
    return view | {
        "ready": None,
        "marks": None,
        "reports": reports,
        "units": [one for one in view["units"] if "time" not in one],
    }


def check_masks(game, moment):
    known_to = game.rules.info.known_to
    public = {key for key, audience in known_to.items() if audience == "all"}
    for seat in game.briefed:
        view = moment.views[seat.name]
        # A captured dispatch may name whom it likes.
        reports = [one | {"text": ""} if one.get("seal") == "captured" else one for one in view["reports"]]
        _check_text(json.dumps(view | {"reports": reports}, ensure_ascii=False), seat, moment.state.world)
        assert set(view["facts"]) <= public, f"{seat.name} is told an unlisted attribute of the game"
        for unit in view["units"] + view["sightings"]:
            listed = set(known_to) if unit["side"] == seat.side else public
            assert set(unit["attrs"]) <= listed, f"{seat.name} is told an unlisted attribute: {unit}"
            if seat.role == "player" and unit["side"] != seat.side:
                assert set(unit) <= OF_AN_ENEMY, f"{seat.name} is told too much of an enemy: {unit}"
        if seat.role == "player":
            assert not set(view) & NOT_FOR_PLAYERS, f"{seat.name} is shown the umpire's part of the view"


def _check_text(text, seat, world):
    for unit in hidden_from(seat, world):
        assert unit.id not in text and unit.name not in text, f"{seat.name} reads an enemy's id or name: {unit.id}"


def check_unknown_ids(table, step, tally):
    """A refusal names no enemy, and an enemy's true id fares just as an id that nobody has."""
    seat, command = table.game.seats[step.move.seat], step.move.command
    if seat.may(Right.JUDGE):
        return
    _check_text(str(step.refusal), seat, table.world)
    if "unit" in command and (hidden := hidden_from(seat, table.world)):
        guess = hidden[table.state.seq % len(hidden)].id
        answers = [repr(Move(seat.name, command | {"unit": name}).make(table)) for name in (guess, "nobody")]
        assert answers[0] == answers[1] != "None", f"{seat.name} can tell an enemy's true id from a false one"
        tally["guessed id"] += 1


def check_unseen_moves(game, state, chance, tally):
    """Tries, on the side, a move that one player cannot see. Her bytes must be as if it was never made."""
    if not game.keeper.may(Right.JUDGE):
        return
    seat = chance.random.choice(game.players)
    in_sight = _in_sight(game, state, seat)
    engaged = (*state.pending.units, *state.pending.targets) if state.pending else ()
    unseen = [unit for unit in state.world.units.values() if unit.id not in in_sight and unit.kind != BODY]
    if not unseen:
        return
    unit = chance.random.choice(unseen)
    command = chance.random.choice([RemoveUnit(unit=unit.id), *[PlaceUnit(unit=unit.id, **chance.point())] * 3])
    moved = _after(game, state, command)
    # A fight of hers is called off if its other party moves, and she may rightly notice that.
    if _in_sight(game, moved, seat) != in_sight or any(
        moved.world.units[one] != state.world.units[one] for one in engaged
    ):
        return
    if state.held:
        state, moved = _after(game, state, Release()), _after(game, moved, Release())
    as_it_is, as_it_was = view_bytes(game, moved, seat), view_bytes(game, state, seat)
    assert as_it_is == as_it_was, f"{seat.name} can tell that {command!r}, by {_changed(as_it_was, as_it_is)}"
    tally["unseen move"] += 1
    tally["unseen move of her own side"] += unit.side == seat.side


def _changed(*raw_views):
    one, other = map(json.loads, raw_views)
    return [
        (key, [item for item in other[key] if item not in one[key]] if isinstance(one[key], list) else other[key])
        for key in one
        if one[key] != other[key]
    ]


def _in_sight(game, state, seat):
    """With how well she sees each, since one of her side that moves may come to see better."""
    seen = vantage(game.rules, state.world).in_sight(seat)
    return {key: (state.world.units[key].place, how) for key, how in seen.others.items()} | {
        unit.id: unit.place for unit in seen.own
    }


def check_the_post(game, step, tally):
    """Whatever the umpire does to a dispatch, nobody but its reader or its captor can tell."""
    if step.move.type not in ("tamper", "post", "dispatch") or step.refusal:
        return
    before, after = step.before.state.world.letters, step.after.state.world.letters
    concerned = {one.reader for key, one in after.items() if one is not before.get(key)} | {step.move.seat}
    for name in (seat.name for seat in game.players if seat.name not in concerned):
        assert step.before.raw[name] == step.after.raw[name], f"{name} can tell what became of a dispatch"
    tally["dispatch kept secret"] += 1


def _after(game, state, command):
    return judge(game, state, game.keeper, command, (), die=None)[1]
