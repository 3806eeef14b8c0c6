"""Each check of the random games, shown to fail on a fault that is made on purpose."""

from dataclasses import replace

import pytest

from companion.errors import Refused
from companion.game import referee
from companion.game.knowing.fog import masks, vantage
from companion.game.ruleset import Action, Verdict
from companion.game.ruling.desk import Desk
from companion.game.ruling.working import Provenance
from companion.game.truth import state
from companion.game.truth.events import AttributesSet, Sent
from companion.game.viewing import views
from companion.host.session import Session
from companion.rules import free, hellwig, pratt
from companion.rules.pratt.moving.steaming import Steam
from companion.rules.pratt.weapons.mines import MINE, LayMine
from tests.rules.generic.match import play
from tests.rules.generic.test_every_game import MOVES, SEEDS

FAULTS = []


def fault(game, owner, name, caught_by):
    """The function that follows stands in for `owner.name`, and is given the real one as its first argument."""

    def listed(broken):
        FAULTS.append(pytest.param(game, owner, name, broken, caught_by, id=broken.__name__))

    return listed


@fault("free", Session, "submit", "a refused command changed the game")
def a_refusal_leaves_a_trace(submit, session, seat, body):
    try:
        submit(session, seat, body)
    except Refused:
        session.state = replace(session.state, dice_source="keypad")
        raise


@fault("free", Session, "take_reading", "a reading changed the game")
def a_reading_confirms_itself(take_reading, session, reading):
    take_reading(session, reading)
    session.submit(session.game.keeper, {"type": "confirm"})


@fault("hellwig", hellwig.Rules, "actions", "what was offered is refused")
def a_side_is_offered_a_move_out_of_turn(actions, rule_set, world, seat):
    return actions(rule_set, world, seat) or [Action(label="Pass", command={"type": "pass"})] * (seat.side is not None)


@fault("hellwig", hellwig.Rules, "read_table", "what was offered is refused")
def an_illegal_move_is_proposed_as_sure(read_table, *arguments):
    return [replace(one, doubt=None) for one in read_table(*arguments)]


@fault("free", free.Rules, "decide", "the log replays to another state")
def an_event_does_not_survive_json(decide, *arguments):
    return _adding(decide(*arguments), AttributesSet(unit=None, attrs={"pair": (1, 2)}))


@fault("free", views, "player_view", "the log replays to another view")
def a_view_rests_on_more_than_the_log(player_view, game, seat, known):
    return player_view(game, seat, known) | {"stamp": id(known)}


@fault("free", state, "_undone", "undo did not restore the world")
def undo_leaves_the_clock(undone, before):
    return replace(after := undone(before), world=replace(after.world, clock=before.world.clock))


@fault("pratt", state, "_keeping", "undo took back a secret act")
def undo_lifts_a_mine(keeping, steps, events):
    return steps


@fault("free", referee, "_decide", "a change to the world cannot be undone")
def a_move_has_no_label(decide, *arguments):
    return replace(decide(*arguments), label=None)


@fault("free", Session, "view", "view changed in a held turn")
def a_held_turn_shows_the_true_time(view, session, seat):
    return view(session, seat).replace(b"{", b'{"minute":%d,' % session.state.world.clock.minute, 1)


@fault("free", vantage, "as_seen", "reads an enemy's id or name")
def an_enemy_keeps_its_id(as_seen, rule_set, unit, alias, detail):
    return as_seen(rule_set, unit, unit.id, detail)


@fault("hellwig", hellwig.Rules, "decide", "reads an enemy's id or name")
def a_report_names_an_enemy(decide, rule_set, world, seat, command):
    return _adding(decide(rule_set, world, seat, command), Sent(side=None, text=world.on_map()[0].name))


@fault("hellwig", hellwig.Rules, "decide", "reads an enemy's id or name")
def a_refusal_names_an_enemy(decide, rule_set, world, seat, command):
    if (unit := world.units.get(getattr(command, "unit", None))) and unit.side != seat.side:
        raise Refused(f"{unit.name} is not yours.")
    return decide(rule_set, world, seat, command)


@fault("totten", masks, "listed", "is told an unlisted attribute")
def every_attribute_is_told(listed, attrs, info, audiences):
    return dict(attrs)


@fault("hellwig", referee, "_with_true_ids", "can tell an enemy's true id from a false one")
def a_true_id_passes_for_an_alias(with_true_ids, truth, seat, command):
    return command if getattr(command, "unit", None) in truth.world.units else with_true_ids(truth, seat, command)


@fault("free", free.Rules, "describe", "can tell that")
def a_condition_tells_how_far_the_enemy_is(describe, rule_set, world, unit):
    return str([one.position.x_mm for one in world.on_map()])


@fault("pratt", pratt.Rules, "decide", "can tell (red|blue)'s secret")
def the_undo_label_counts_the_mines(decide, rule_set, world, seat, command):
    verdict = decide(rule_set, world, seat, command)
    return replace(verdict, label=f"{verdict.label}, among {len(world.units)} units")


@fault("pratt", pratt.Rules, "decide", "a refusal tells")
def a_refusal_betrays_a_mine(decide, rule_set, world, seat, command):
    if isinstance(command, Steam | LayMine) and world.clock.phase == "fire":
        raise Refused(f"Not now: {sum(unit.kind == MINE for unit in world.units.values())} mines are out.")
    return decide(rule_set, world, seat, command)


@fault("totten", Desk, "note", "passes for history")
def an_invention_is_marked_as_sourced(note, desk, label, text, by, argument=None):
    note(desk, label, text, Provenance(mark="sourced", source=by.source), argument)


@fault("totten", Desk, "note", "shows no working")
def a_ruling_keeps_its_working_to_itself(note, *arguments):
    return None


def _adding(verdict, event):
    return Verdict(verdict.label, [*verdict.events, event])


@pytest.mark.parametrize(("game", "owner", "name", "broken", "caught_by"), FAULTS)
def test_a_fault_is_caught(monkeypatch, game, owner, name, broken, caught_by):
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: broken(real, *arguments))
    with pytest.raises(AssertionError, match=caught_by):
        for seed in SEEDS:
            play(game, seed, MOVES)


def test_a_crash_is_not_taken_for_a_refusal(monkeypatch):
    monkeypatch.setattr(free.Rules, "decide", lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        play("free", seed=0, moves=MOVES)
